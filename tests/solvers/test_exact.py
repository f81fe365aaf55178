"""The exact path, against known answers, the KKT conditions and scikit-learn."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.svm import SVC, SVR, OneClassSVM

import svmviz
from svmviz import Kernel, fit
from svmviz.model.gram import Gram
from svmviz.solvers import cholesky, working_set
from svmviz.solvers.exact import solve_dual
from svmviz.solvers.search import Dual

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
REFUSALS = {"one_class": svmviz.OneClass, "not_separable": svmviz.NotSeparable}


def assert_kkt(solution, tolerance=1e-6):
    problem, alpha = solution.problem, solution.alpha
    assert solution.status == "optimal"
    assert alpha.min() >= 0 and (alpha <= problem.costs).all()
    assert abs(alpha @ problem.y) <= 1e-9 * alpha.sum()
    margins = problem.y * (problem.kernel(problem.X, problem.X) @ (alpha * problem.y) + solution.b)
    assert (margins[alpha > 0] <= 1 + tolerance).all()
    assert (margins[alpha < problem.costs] >= 1 - tolerance).all()
    np.testing.assert_allclose(solution.margins, margins, atol=tolerance)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_answers(case):
    want, settings = case["expect"], {"kernel": Kernel(**case["kernel"]), "C": case["C"]}
    error = svmviz.BeyondPrecision if case.get("beyond_float64") else REFUSALS.get(want["status"])
    if error:
        with pytest.raises(error):
            fit(case["X"], case["y"], **settings)
        return
    solution = fit(case["X"], case["y"], **settings)
    assert solution.status == {"non_convex": "stationary"}.get(want["status"], "optimal")
    if "objective" in want:
        assert solution.primal_objective == pytest.approx(want["objective"], rel=want["rtol"])
        error = abs(solution.decision_function(want["probes"]) - want["f"]).max()
        assert error <= want["rtol"] * max(1, np.abs(want["f"]).max())
        assert (solution.b_interval is None) == ("b_interval" not in want)


@pytest.mark.parametrize("seed", range(150))
def test_random_problems_from_cold_and_from_any_warm_start(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([3, 20, 100, 600]), rng.choice([1, 2, 2, 5])))
    X = X.round() if seed % 3 == 0 else X
    y = X[:, 0] + rng.normal(size=len(X)) > rng.normal()
    y[:2] = True, False
    name = rng.choice(["linear", "poly", "rbf"])
    kernel = Kernel(name, 10 ** rng.uniform(-2, 3 if name == "rbf" else -0.3), 3, 1.0)
    settings = {"kernel": kernel, "class_weight": [None, "balanced"][seed % 2]}
    C = 10 ** rng.uniform(-3, 3)
    cold = fit(X, y, C=C, **settings)
    assert_kkt(cold)
    flipped = y ^ (np.arange(len(y)) == 2)
    nearby = fit(X + 0.01, flipped, C=C * rng.choice([0.01, 0.9, 1, 1.1, 30]), **settings).alpha
    for guess in (nearby, cold.alpha, rng.normal(size=len(y)) * C, np.zeros(len(y))):
        warm = fit(X, y, C=C, warm_start=guess, **settings)
        assert_kkt(warm)
        np.testing.assert_allclose(warm.scores, cold.scores, atol=1e-5)


@pytest.mark.parametrize("solver", ["auto", "smo"])
@pytest.mark.parametrize("weights", [None, "balanced", {1: 5.0}])
@pytest.mark.parametrize("name", ["linear", "poly", "rbf"])
def test_scikit_learn_agrees(name, weights, solver):
    X, y = make_moons((120, 40), noise=0.3, random_state=1)
    peer = SVC(kernel=name, gamma=0.7, coef0=1, C=3, tol=1e-8, class_weight=weights).fit(X, y)
    ours = fit(X, y, kernel=Kernel(name, 0.7, 3, 1), C=3, solver=solver, class_weight=weights)
    assert ours.status == "optimal"
    np.testing.assert_allclose(ours.decision_function(X), peer.decision_function(X), atol=2e-3)


def test_a_small_cache_and_factor_change_only_the_speed(monkeypatch):
    monkeypatch.setattr(working_set, "MAX_CACHED", 1)
    monkeypatch.setattr(cholesky, "MAX_ENTRIES", 200)
    assert_kkt(fit(*make_moons(500, noise=0.25, random_state=0), kernel=Kernel(gamma=100), C=5))


def test_the_general_dual_covers_regression():
    X = np.linspace(0, 5, 50)[:, None]
    target, rows, C = np.sin(X[:, 0]), np.tile(np.arange(50), 2), np.full(50, 10.0)
    p, lo, hi = np.r_[target - 0.1, target + 0.1], np.r_[0 * C, -C], np.r_[C, 0 * C]
    result = solve_dual(Dual(Gram(Kernel(), X, rows), p, lo, hi))
    peer = SVR(gamma=1, C=10, epsilon=0.1, tol=1e-8).fit(X, target)
    scores = Kernel()(X, X[rows]) @ result.beta + result.b
    np.testing.assert_allclose(scores, peer.predict(X), atol=1e-4)


def test_the_general_dual_covers_one_class():
    X, zeros = make_moons(80, noise=0.2, random_state=0)[0], np.zeros(80)
    result = solve_dual(Dual(Gram(Kernel(), X, centred=False), zeros, zeros, zeros + 1, s=0.3 * 80))
    peer = OneClassSVM(gamma=1, nu=0.3, tol=1e-8).fit(X)
    scores = Kernel()(X, X) @ result.beta + result.b
    np.testing.assert_allclose(scores, peer.decision_function(X), atol=1e-4)


def crowded(m):
    """Overlapping classes, on which a narrow kernel leaves hundreds of variables free."""
    y = np.arange(m) % 2
    return np.random.default_rng(0).normal(size=(m, 2)) + 0.7 * y[:, None], y


def test_local_rounds_keep_every_iterate_feasible_and_tracing_changes_nothing():
    settings = {"kernel": Kernel(gamma=10), "C": 1000}
    plain, traced = (fit(*crowded(1600), trace=trace, **settings) for trace in (False, True))
    assert_kkt(plain)
    assert plain.iterations == traced.iterations > 10_000
    np.testing.assert_array_equal(plain.alpha, traced.alpha)
    for iterate in traced.trace:
        assert 0 <= iterate.alpha.min() <= iterate.alpha.max() <= 1000
        assert abs(iterate.alpha @ plain.problem.y) <= 1e-10 * iterate.alpha.sum()


@pytest.mark.parametrize("nu", [0.05, 0.5])
def test_a_narrow_one_class_fit_closes_its_gap(nu):
    X, kernel = crowded(1000)[0], Kernel(gamma=10)
    region = svmviz.fit_novelty(X, kernel=kernel, nu=nu)
    products = kernel(X, X) @ region.beta
    gap = region.beta @ products + np.maximum(0, region.rho - products).sum()
    gap -= nu * len(X) * region.rho
    assert region.status == "optimal"
    assert abs(gap) <= 1e-6 * abs(region.primal_objective)
    assert len(region.outliers) <= nu * len(X) <= len(region.support)


@pytest.mark.parametrize("gamma", [1, 100])
def test_variables_that_share_a_point_have_the_same_products(gamma):
    rng, kernel = np.random.default_rng(0), Kernel(gamma=gamma)
    X, rows, beta = rng.normal(size=(600, 1)), rng.integers(590, size=1000), rng.normal(size=1000)
    gram = Gram(kernel, X, rows)
    products = gram.restore(gram.times(gram.arrange(beta)))
    np.testing.assert_allclose(products, kernel(X[rows], X[rows]) @ beta, atol=1e-11)


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
@pytest.mark.parametrize(("name", "n"), [("linear", 2), ("linear", 21), ("poly", 3)])
def test_many_points_with_few_explicit_features_need_few_steps(name, n, C):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(1500, n))
    solution = fit(X, X[:, 0] + rng.normal(size=1500) > 0, kernel=Kernel(name, 0.3, 3, 1), C=C)
    assert_kkt(solution)
    assert solution.iterations < len(solution.support) / 3


def test_a_linear_fit_is_optimal_on_a_hundred_thousand_rows():
    X, y = crowded(100_000)
    solution = fit(X, y, kernel=Kernel("linear"))
    signs, alpha = 2 * y - 1, solution.alpha
    w = (alpha * signs) @ X
    primal = solution.w @ solution.w / 2
    primal += np.maximum(0, 1 - signs * (X @ solution.w + solution.b)).sum()
    assert solution.status == "optimal"
    assert primal == pytest.approx(alpha.sum() - w @ w / 2, rel=1e-6)


@pytest.mark.parametrize("C", [1, None])
@pytest.mark.parametrize("name", ["rbf", "poly"])
def test_many_features(name, C):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1601, 25))
    assert_kkt(fit(X, X[:, 0] * X[:, 1] + X[:, 2] > 0, kernel=Kernel(name, 1 / 25, 3, 1), C=C))


def test_a_factor_skips_repeated_points_and_follows_a_drag():
    X, y = crowded(500)
    X, y, kernel = np.repeat(X, 2, axis=0), np.repeat(y, 2), Kernel(gamma=200)
    before = fit(X, y, kernel=kernel, C=10)
    X[before.support[0]] += 0.05
    assert_kkt(fit(X, y, kernel=kernel, C=10, warm_start=before.alpha))


def test_lone_points_with_equal_multipliers_are_not_taken_for_a_bound():
    X, y = crowded(600)
    X, settings = X + 6 * y[:, None], {"kernel": Kernel(gamma=130), "C": 2000}
    cold = fit(X, y, **settings)
    assert fit(X, y, warm_start=cold.alpha, **settings).iterations <= 2
