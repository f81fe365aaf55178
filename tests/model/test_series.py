import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from svmviz import Kernel, fit
from svmviz.model.arrays import EPSILON
from svmviz.model.compiled import compiled
from svmviz.model.gram import Gram
from svmviz.model.rows import NEVER, columns_of
from svmviz.model.series import ROOM, add_series


@compiled
def series(columns, gamma, weights, total, scratch, stop):
    return add_series(columns, gamma, columns, weights, total, scratch, stop)


def by_series(X, gamma, weights, room=ROOM):
    total, scratch = np.zeros(len(X)), np.full(room + 64, np.nan)
    taken = series(columns_of(X), gamma, weights, total, scratch[:room], NEVER)
    assert np.isnan(scratch[room:]).all()
    assert taken or not total.any()
    return total if taken else None


def pair_by_pair(X, gamma, weights):
    return np.exp(-gamma * cdist(X, X, "sqeuclidean")) @ weights


@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize("offset", [0, 1e6])
@pytest.mark.parametrize("size", [1e-90, 1, 1e90])
@pytest.mark.parametrize("gamma", [1e-12, 0.1, 1.0, 8.0])
def test_the_series_is_right_to_rounding_error(gamma, size, offset, features):
    rng = np.random.default_rng(0)
    X, weights = rng.uniform(-1, 1, (1001, features)) + offset, size * rng.normal(size=1001)
    weights[::3] = 0
    error = by_series(X, gamma, weights) - pair_by_pair(X, gamma, weights)
    assert abs(error).max() < 4 * EPSILON * abs(weights).sum()


@pytest.mark.parametrize("far", [3, 8, 1e3, 1e15])
def test_a_far_point_does_not_spoil_a_product(far):
    rng = np.random.default_rng(1)
    X, beta = rng.normal(size=(1500, 2)) / 2, rng.normal(size=1500)
    X[0], X[1], beta[0] = (far, 0), (-far, 1), 0
    gram = Gram(Kernel(gamma=1), X)
    error = gram.restore(gram.times(gram.arrange(beta))) - pair_by_pair(X, 1, beta)
    assert abs(error).max() < 4 * EPSILON * abs(beta).sum()


def test_the_series_declines_where_it_would_be_slow_rough_or_short_of_room():
    X, weights = np.random.default_rng(2).uniform(-1, 1, (1000, 2)), np.ones(1000)
    assert by_series(X, 1.0, weights) is not None
    assert by_series(X, 100.0, weights) is None
    assert by_series(X, 1.0, weights, room=500) is None
    assert by_series(X, 1.0, np.append(weights[1:], 1e6)) is None


@pytest.mark.parametrize("rare", [1, 1000])
def test_a_fit_that_starts_on_a_sample_is_the_optimum(rare):
    X, y = make_moons((2000, rare), noise=0.25, shuffle=False, random_state=0)
    solution = fit(X, y, kernel=Kernel(gamma=0.5))
    beta = solution.alpha * solution.problem.y
    assert solution.status == "optimal"
    assert solution.scores == pytest.approx(pair_by_pair(X, 0.5, beta) + solution.b, abs=1e-11)
    peer = SVC(gamma=0.5, tol=1e-8).fit(X, y)
    assert solution.scores == pytest.approx(peer.decision_function(X), abs=1e-3)
