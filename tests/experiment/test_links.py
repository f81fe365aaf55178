import numpy as np
import pytest
from sklearn.datasets import make_moons

from svmviz.experiment.links import from_fields, from_link, link_fields
from svmviz.experiment.snapshot import CannotOpen
from svmviz.experiment.training import Training


def test_the_documented_link_is_make_moons():
    query = "?data=moons&n=200&noise=0.2&seed=0&kernel=rbf&C=1&gamma=1&lang=vi&fbclid=x"
    training = Training.of(from_fields(link_fields(query)))
    X, y = make_moons(200, noise=0.2, random_state=0)
    assert np.array_equal(training.Z, X)
    assert np.array_equal(training.y, 2 * y - 1)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("C=0", "“C” must be at least"),
        ("C=nan", "“C” must be"),
        ("n=5001", "“n” must be at most 5000"),
        ("seed=1.5", "“seed” must be a whole number"),
        ("kernel=cubic", "“kernel” must be one of"),
        ("data=stars", "“data” must be one of"),
        ("gama=2", "“gama” is not a known setting"),
    ],
)
def test_a_bad_link_names_the_field(query, words):
    with pytest.raises(CannotOpen, match=words):
        from_link(query)
