import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels

from svmviz import Kernel
from svmviz.model.functions import Expansion
from svmviz.model.gram import Gram
from svmviz.model.monomials import feature_map

KERNELS = [
    Kernel("linear"),
    Kernel("poly", 0.5, 3, 2.0),
    Kernel("poly", 0.5, 4, 0.0),
    Kernel("poly", 0.7, 5, -1.0),
    Kernel("rbf", 0.3),
    Kernel("rbf", 300),
    Kernel("sigmoid", 1e-9),
    Kernel("sigmoid", 9.0, coef0=-1.0),
]


@pytest.mark.parametrize("n", [1, 2, 5, 21])
@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_compiled_rows_match_scikit_learn(kernel, n):
    rng = np.random.default_rng(n)
    X, beta = rng.normal(size=(700, n)), rng.normal(size=700)
    settings = {"gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0}
    K = pairwise_kernels(X, metric=kernel.name, filter_params=True, **settings)
    scale = abs(K).max()
    np.testing.assert_allclose(kernel(X, X), K, atol=1e-11 * scale)

    beta -= beta.mean()
    want = kernel(X, X) @ beta
    np.testing.assert_allclose(Expansion(kernel, X, beta, 0.0)(X), want, atol=1e-12 * scale)
    gram = Gram(kernel, X)
    got = gram.restore(gram.times(gram.arrange(beta)))
    assert np.ptp(got - want) <= 1e-12 * scale  # centring may add a constant


def test_monomials_are_the_polynomial_kernel():
    X, kernel = np.random.default_rng(0).normal(size=(9, 3)), Kernel("poly", 0.5, 3, 2.0)
    features = feature_map(kernel, X.T)
    np.testing.assert_allclose(features.T @ features + 2.0**3, kernel(X, X), atol=1e-12)


@pytest.mark.parametrize(
    "settings",
    [{"name": "cubic"}, {"gamma": 0}, {"gamma": "scale"}, {"degree": 2.5}, {"coef0": np.nan}],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings)).replace("name", "kernel")):
        Kernel(**settings)
