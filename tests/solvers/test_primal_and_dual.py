"""The two QPs promise the same things, so each test runs on both."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_moons
from sklearn.svm import SVC

import svmviz
from svmviz import Kernel
from svmviz.model.errors import BeyondPrecision, Cancelled, TooLarge
from svmviz.model.events import InteriorStep, Start
from svmviz.solvers import interior_system
from svmviz.solvers.dual import Dual
from svmviz.solvers.features import features_of
from svmviz.solvers.interior import call_cvxopt
from svmviz.solvers.primal import Primal
from svmviz.solvers.run import Cancel

LINEAR = Kernel("linear")
KERNELS = [LINEAR, Kernel("poly", 0.5, 3, 1.0), Kernel("rbf", 0.1), Kernel("rbf", 30.0)]
MOONS = make_moons(120, noise=0.25, random_state=0)


@pytest.fixture(params=["primal", "dual"])
def fit(request):
    return partial(svmviz.fit, solver=request.param)


def assert_kkt(solution, tolerance=1e-6):
    alpha, problem, margins = solution.alpha, solution.problem, solution.margins
    assert solution.status == "optimal"
    assert ((alpha >= 0) & (alpha <= problem.costs)).all()
    assert abs(alpha @ problem.y) <= 1e-9 * alpha.sum()
    assert (margins[alpha < problem.costs] >= 1 - tolerance).all()
    assert (margins[alpha > 0] <= 1 + tolerance).all()


def test_two_points(fit):
    solution = fit([[0, 0], [2, 0]], [-1, 1], kernel=LINEAR, C=None)
    assert_allclose([*solution.w, solution.b], [1, 0, -1], atol=1e-9)
    assert_allclose(solution.alpha, [0.5, 0.5])


def test_xor_with_a_quadratic_kernel(fit):
    X = [[1, 1], [-1, -1], [1, -1], [-1, 1]]
    solution = fit(X, [1, 1, -1, -1], kernel=Kernel("poly", 1.0, 2, 1.0), C=None)
    assert_allclose(solution.alpha, 1 / 8)


def test_the_bias_ignores_points_at_the_ceiling(fit):
    solution = fit([[0, 1], [0, -1], [1, 0]], [-1, -1, 1], kernel=LINEAR, C=1.0)
    assert solution.b == pytest.approx(-1)
    assert solution.alpha[2] == 1


def test_a_point_on_the_margin_can_have_no_alpha(fit):
    solution = fit([[0, 0], [2, 0], [2, 1]], [-1, 1, 1], kernel=LINEAR, C=None)
    assert solution.status == "optimal"
    assert list(solution.support) == [0, 1]


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("rbf")])
def test_points_that_all_coincide(fit, kernel):
    solution = fit(np.ones((3, 2)), [1, 1, -1], kernel=kernel, C=2.0)
    assert_kkt(solution)
    assert solution.primal_objective == pytest.approx(4)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [1e-6, 1e-3, 1.0, 1e4])
def test_support_vectors_are_those_of_the_exact_solver(fit, kernel, C):
    solution, exact = fit(*MOONS, kernel=kernel, C=C), svmviz.fit(*MOONS, kernel=kernel, C=C)
    assert_kkt(solution, 1e-4)
    assert_array_equal(solution.support, exact.support)
    assert_array_equal(solution.alpha == C, exact.alpha == C)


@pytest.mark.parametrize("kernel", KERNELS)
def test_class_weights_agree_with_scikit_learn(fit, kernel):
    weights = {0: 4.0, 1: 0.5}
    settings = {"gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0}
    peer = SVC(kernel=kernel.name, class_weight=weights, tol=1e-8, **settings).fit(*MOONS)
    solution = fit(*MOONS, kernel=kernel, C=1.0, class_weight=weights)
    probes = MOONS[0][:30] + 0.1
    assert_allclose(solution.decision_function(probes), peer.decision_function(probes), atol=1e-3)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_a_hard_margin_does_not_depend_on_the_units(fit, unit):
    X, y = MOONS[0] + 3 * MOONS[1][:, None], MOONS[1]
    plain, scaled = fit(X, y, kernel=LINEAR, C=None), fit(X * unit, y, kernel=LINEAR, C=None)
    assert_kkt(scaled)
    assert_allclose(scaled.alpha * unit**2, plain.alpha, rtol=1e-6)


def test_more_features_than_points(fit):
    X = np.random.default_rng(0).normal(size=(20, 3000))
    assert_kkt(fit(X, np.arange(20) % 2, kernel=LINEAR, C=None))


@pytest.mark.parametrize("seed", range(60))
def test_random_problems_meet_the_kkt_conditions(fit, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(2, 80), rng.choice([1, 2, 5])))
    X = X.round() if seed % 3 == 0 else X
    y = X[:, 0] + rng.normal(size=len(X)) > 0
    y[:2] = True, False
    name = str(rng.choice(["linear", "poly", "rbf"]))
    kernel = Kernel(name, 10 ** rng.uniform(-1.5, 2 if name == "rbf" else -0.3), 2, 1.0)
    assert_kkt(fit(X, y, kernel=kernel, C=10 ** rng.uniform(-3, 3)), 1e-4)


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("rbf", 5.0)])
def test_a_trace_has_every_step_and_changes_nothing(fit, kernel):
    plain, traced = fit(*MOONS, kernel=kernel), fit(*MOONS, kernel=kernel, trace=True)
    assert_array_equal(plain.alpha, traced.alpha)
    assert_array_equal(plain.scores, traced.scores)
    start, *steps, _ = traced.trace
    assert isinstance(start.event, Start)
    assert [step.step for step in steps] == list(range(1, traced.iterations + 1))
    for step in steps:
        assert isinstance(step.event, InteriorStep)
        assert (step.alpha > 0).all()
        assert_allclose(step.decision_function(MOONS[0]), step.scores, atol=1e-8)
        assert step.primal_objective >= traced.dual_objective - 1e-8
        if step.event.dual_feasible:
            assert step.dual_objective <= traced.primal_objective + 1e-8


@pytest.mark.parametrize(("solver", "Form"), [("primal", Primal), ("dual", Dual)])
@pytest.mark.parametrize(("kernel", "C"), [(LINEAR, 1.0), (Kernel("rbf", 30.0), None)])
def test_recorded_iterates_are_what_cvxopt_returns_after_k_steps(solver, Form, kernel, C):
    solution = svmviz.fit(*MOONS, kernel=kernel, C=C, solver=solver, trace=True)
    features = features_of(solution.problem, Cancel(), interior_system.fits)
    for recorded in solution.trace[1:-1]:
        form = Form(solution.problem, features)
        result = call_cvxopt(form, lambda point: None, maxiters=recorded.step)
        x, nu, z = (np.ravel(result[name]) for name in "xyz")
        if solver == "primal":
            alpha, w, offset = z[: len(features.Z)], x[1 : 1 + features.Z.shape[1]], x[0]
        else:
            alpha, w, offset = x, (x * solution.problem.y).dot(features.Z), nu[0]
        assert_array_equal(recorded.alpha, alpha)
        assert_array_equal(recorded.scores, features.Z @ w + offset)
        assert recorded.event.complementarity == pytest.approx(result["gap"], rel=1e-3)


@pytest.mark.parametrize("working_steps", [0, 3])
def test_a_breakdown_gives_a_stopped_answer(fit, monkeypatch, working_steps):
    factor, left = interior_system.NewtonSystem.factor, iter(range(working_steps))

    def failing(system, D):
        if next(left, None) is None:
            raise ArithmeticError
        return factor(system, D)

    monkeypatch.setattr(interior_system.NewtonSystem, "factor", failing)
    solution = fit(*MOONS, kernel=LINEAR)
    assert solution.status == "stopped"
    assert np.isfinite(solution.scores).all()


def test_a_hard_margin_beyond_float64(fit):
    with pytest.raises(BeyondPrecision):
        fit(np.linspace(0, 1, 16)[:, None], np.arange(16) % 2, kernel=Kernel("rbf"), C=None)


def test_a_cancel_is_seen_between_steps(fit, monkeypatch):
    cancel, factor = Cancel(), interior_system.NewtonSystem.factor
    monkeypatch.setattr(
        interior_system.NewtonSystem, "factor", lambda *args: cancel.set() or factor(*args)
    )
    with pytest.raises(Cancelled):
        fit(*MOONS, kernel=LINEAR, cancel=cancel)


def test_a_problem_that_would_not_fit_is_refused(fit):
    X = np.random.default_rng(0).normal(size=(700_000, 1))
    with pytest.raises(TooLarge, match="700000 points"):
        fit(X, np.arange(len(X)) % 2, kernel=LINEAR)
