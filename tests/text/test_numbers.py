import pytest

from svmviz.text import number, percent


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (-1.23456, "−1.235"), (9999.7, "10000"), (2.5e-7, "2.5×10⁻⁷"), (3e9, "3×10⁹")],
)
def test_number(value, text):
    assert number(value) == text


def test_almost_all_is_not_a_hundred_percent():
    assert [percent(4999 / 5000), percent(1), percent(0.936)] == ["99.9%", "100%", "93.6%"]
