import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmviz import Kernel
from svmviz.model.errors import Cancelled, TooLarge
from svmviz.model.problem import Problem
from svmviz.solvers.features import features_of
from svmviz.solvers.run import Cancel

POINTS = np.random.default_rng(0).normal(size=(300, 2)) + 1
KERNELS = [
    Kernel("linear"),
    Kernel("poly", 0.5, 3, 1.0),
    Kernel("poly", 1.0, 1, -5.0),  # K is indefinite, but the centred matrix is not
    Kernel("rbf", 0.01),
    Kernel("rbf", 1.0),
    Kernel("rbf", 1000.0),
]


def features(X, kernel, fits=lambda m, r: True, cancel=None):
    y = np.resize([1.0, -1.0], len(X))
    problem = Problem(X, y, np.array([-1, 1]), kernel, 1.0, np.ones(len(X)))
    return features_of(problem, cancel or Cancel(), fits)


@pytest.mark.parametrize("kernel", KERNELS)
def test_dot_products_are_the_centred_kernel(kernel):
    Z, K = features(POINTS, kernel).Z, kernel(POINTS, POINTS)
    centred = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
    assert_allclose(Z @ Z.T, centred, rtol=0, atol=1e-12 * abs(K).max())


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_function_is_the_kernel_expansion_at_new_points_too(kernel):
    rng = np.random.default_rng(1)
    beta = rng.normal(size=len(POINTS))
    beta -= beta.mean()
    found = features(POINTS, kernel)
    function = found.function(beta @ found.Z, 0.7)
    assert_allclose(function(POINTS), found.Z @ (beta @ found.Z) + 0.7, atol=1e-8)
    probes = rng.normal(size=(20, 2)) / 2 + 1
    assert_allclose(function(probes), kernel(probes, POINTS) @ beta + function.b, atol=1e-6)


def test_a_polynomial_kernel_has_one_feature_for_each_monomial():
    assert features(POINTS, Kernel("poly", 1.0, 2, 0.0)).Z.shape == (300, 3)
    assert features(POINTS, Kernel("poly", 1.0, 3, 1.0)).Z.shape == (300, 9)


def test_points_that_coincide_leave_a_constant_function():
    found = features(np.ones((4, 2)), Kernel("rbf"))
    assert not found.Z.any()
    assert_allclose(found.function(np.zeros(1), 0.5)(POINTS), 0.5)


@pytest.mark.parametrize("kernel", [Kernel("linear"), Kernel("rbf", 100.0)])
def test_a_refusal_names_the_size(kernel):
    with pytest.raises(TooLarge, match="300 points with 2 or more"):
        features(POINTS, kernel, fits=lambda m, r: r < 2)


def test_factoring_can_be_cancelled():
    cancel = Cancel()
    cancel.set()
    with pytest.raises(Cancelled):
        features(POINTS, Kernel("rbf"), cancel=cancel)
