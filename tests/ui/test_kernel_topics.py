import pytest
from sklearn.datasets import make_moons
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC
from streamlit.testing.v1 import AppTest

from svmviz.experiment.links import from_fields, link_fields
from svmviz.solvers.run import Cancel
from svmviz.ui.kernels.four import contest


def last_report(link):
    return list(contest(from_fields(link_fields(link)), Cancel()))[-1]


def test_the_accuracies_are_scikit_learns():
    results, (X, y) = last_report("n=100&C=1"), make_moons(100, noise=0.2, random_state=0)
    for kernel in ("linear", "poly", "rbf"):
        wanted = cross_val_score(SVC(kernel=kernel, gamma=1, coef0=1, tol=1e-8), X, y).mean()
        assert results.scores[kernel].accuracy == pytest.approx(wanted)


def test_too_few_points_get_a_reason_and_no_score():
    assert all("fold" in reason for reason in last_report("data=paper").scores.values())


def both_ways(settings):
    import numpy as np

    from svmviz import Kernel
    from svmviz.ui.kernels import trick

    for way in (trick._long_way, trick._short_way):
        way(Kernel(*settings), np.array([[1.0, -2], [0.5, 4]]))


@pytest.mark.parametrize(
    ("settings", "answers"),
    [(("linear",), 2), (("poly", 0.5, 3, 1), 2), (("poly", 1, 2, -1), 1), (("sigmoid",), 1)],
)
def test_both_ways_agree_or_there_is_no_long_way(settings, answers):
    app = AppTest.from_function(both_ways, args=(settings,), default_timeout=60).run()
    boxed = [formula.value.partition("boxed")[2] for formula in app.latex]
    assert boxed == [boxed[-1]] * answers
    assert len(app.info) == 2 - answers
