import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel, sigmoid_kernel
from sklearn.preprocessing import PolynomialFeatures

from svmviz import Kernel
from svmviz.analysis.feature_maps import SQUARE, feature_count, finite_features, gaussian_features
from svmviz.analysis.similarity import MOST_GRAM_ROWS, SortedGram

X, CLASSES = make_moons(40, noise=0.2, random_state=0)
Y = 2.0 * CLASSES - 1


def test_the_textbook_pairs():
    x, z = finite_features(SQUARE, np.array([[1.0, 2], [3, 4]]))
    assert x @ z == pytest.approx(121)
    x, z = gaussian_features(0.1, np.array([[1.0, 2], [4, 6]]), 16)
    assert round(x @ z, 3) == 0.082


@pytest.mark.parametrize("degree", [1, 2, 5, 10])
@pytest.mark.parametrize("coef0", [0, 1.5])
def test_polynomial_features_give_the_kernel(degree, coef0):
    features = finite_features(Kernel("poly", 0.7, degree, coef0), X)
    wanted = polynomial_kernel(X, degree=degree, gamma=0.7, coef0=coef0)
    assert features @ features.T == pytest.approx(wanted, rel=1e-9, abs=1e-9)


def test_gaussian_features_converge_and_never_overflow():
    points = np.vstack([X, [0, 0]])
    features = gaussian_features(0.5, points, 30)
    assert features @ features.T == pytest.approx(rbf_kernel(points, gamma=0.5), abs=1e-9)
    assert not gaussian_features(1e6, np.full((1, 2), 1000.0), 16).any()


def test_the_size_of_phi():
    assert feature_count(7, 4) == PolynomialFeatures(4).fit(np.ones((1, 7))).n_output_features_


def test_the_gram_matrix_becomes_the_identity():
    wide, narrow = (SortedGram.of(Kernel("rbf", gamma), X, Y) for gamma in (1e-6, 1e6))
    assert (np.diff(Y[wide.rows]) >= 0).all()
    assert wide.smallest == 0
    assert (narrow.smallest, narrow.from_identity) == pytest.approx((1, 0))


def test_the_sigmoid_has_a_negative_eigenvalue():
    wanted = np.linalg.eigvalsh(sigmoid_kernel(X, gamma=1, coef0=-1))[0]
    assert SortedGram.of(Kernel("sigmoid", 1, coef0=-1), X, Y).smallest == pytest.approx(wanted)
    assert wanted < -1


def test_a_sample_keeps_a_class_of_one():
    y = np.append(-np.ones(4999), 1)
    gram = SortedGram.of(Kernel("linear"), np.random.default_rng(0).normal(size=(5000, 2)), y)
    assert gram.rows[-1] == 4999
    assert len(set(gram.rows)) == len(gram.rows) <= MOST_GRAM_ROWS + 1
