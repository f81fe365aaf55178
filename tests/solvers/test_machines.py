"""Regression and outlier detection, against a gap computed from scratch and scikit-learn."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.svm import SVR, OneClassSVM

import svmviz
from svmviz import Kernel, fit_novelty, fit_regression
from svmviz.data.presets import PRESETS
from svmviz.model.events import Finish, PairStep, Start
from svmviz.model.machine_certificate import measure

LINEAR = Kernel("linear")
CONVEX = [LINEAR, Kernel("poly", 0.5, 3, 1.0), Kernel("poly", 0.5, 2, 0.0), Kernel("rbf", 0.7)]
SOLVERS = ["auto", "smo"]


def sine(m=60, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (m, 1))
    return X, np.sin(2 * X[:, 0]) + 0.2 * rng.normal(size=m)


def cloud(m=60, seed=0):
    return np.random.default_rng(seed).normal(size=(m, 2))


def peer_settings(kernel):
    return {"kernel": kernel.name, "gamma": kernel.gamma, "degree": kernel.degree} | {
        "coef0": kernel.coef0,
        "tol": 1e-7,
    }


def random_case(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([1, 2, 3, 20, 100, 400]), rng.choice([1, 2, 2, 5])))
    X = (X.round() if seed % 3 == 0 else X) + rng.choice([0, 2])  # rounding makes duplicates
    name = rng.choice(["linear", "poly", "rbf"])
    gamma = 10 ** rng.uniform(-2, 3 if name == "rbf" else -0.5)
    return rng, X, Kernel(name, gamma, rng.integers(1, 4), rng.choice([0.0, 1.0]))


def assert_optimal(machine):
    """Weak duality, on the whole kernel matrix and with none of the package's own measuring."""
    task, beta = machine.problem, machine.beta
    K = task.kernel(task.X, task.X)
    f, quadratic = K @ beta + machine.b, beta @ K @ beta
    noise = 1e-13 * (abs(K) @ abs(beta)).max() + 1e-13 * abs(f).max()
    if isinstance(machine, svmviz.Regression):
        slack, total = np.maximum(0, abs(task.y - f) - task.epsilon), 0
        primal = quadratic / 2 + machine.ceiling * slack.sum()
        dual = task.y @ beta - task.epsilon * abs(beta).sum() - quadratic / 2
    else:
        slack, total = np.maximum(0, -f), task.nu * len(f)
        primal, dual = quadratic / 2 + slack.sum() - total * machine.rho, -quadratic / 2
        assert beta.min() >= 0
        assert len(machine.outliers) <= total + 1e-9 <= len(machine.support) + 2e-9
        np.testing.assert_array_equal(np.flatnonzero(machine.predict(task.X) < 0), machine.outliers)
    assert machine.status == "optimal"
    assert abs(beta).max() <= machine.ceiling
    assert abs(beta.sum() - total) <= 1e-9 * abs(beta).sum()
    close = {"rel": 1e-6, "abs": noise * len(f) * machine.ceiling}
    for value in (dual, machine.primal_objective, machine.dual_objective):
        assert value == pytest.approx(primal, **close)
    assert machine.norm_squared == pytest.approx(quadratic, **close)
    for ours, theirs in [
        (machine.scores, f),
        (machine.function(task.X), f),
        (machine.slack, slack),
    ]:
        np.testing.assert_allclose(ours, theirs, atol=100 * noise + 1e-10)


@pytest.mark.parametrize("seed", range(120))
def test_random_regressions_from_cold_and_from_any_warm_start(seed):
    rng, X, kernel = random_case(seed)
    y = np.sin(X[:, 0]) + rng.choice([0, 0.3]) * rng.normal(size=len(X))
    C, epsilon = 10 ** rng.uniform(-3, 3), rng.choice([0, 0.01, 0.2, 5])
    cold = fit_regression(X, y, kernel=kernel, C=C, epsilon=epsilon)
    assert_optimal(cold)
    nearby = fit_regression(X + 0.01, y, kernel=kernel, C=C * rng.choice([0.1, 1, 3])).beta
    for guess in (nearby, cold.beta, rng.normal(size=len(y)) * C, 0 * y):
        assert_optimal(fit_regression(X, y, kernel=kernel, C=C, epsilon=epsilon, warm_start=guess))


@pytest.mark.parametrize("seed", range(120))
def test_random_regions_from_cold_and_from_any_warm_start(seed):
    rng, X, kernel = random_case(seed)
    nu = rng.choice([0.001, 0.05, 0.1, 0.5, rng.random(), 1.0])
    cold = fit_novelty(X, kernel=kernel, nu=nu)
    assert_optimal(cold)
    nearby = fit_novelty(X + 0.01, kernel=kernel, nu=0.3).beta
    for guess in (nearby, cold.beta, rng.normal(size=len(X)), np.zeros(len(X))):
        assert_optimal(fit_novelty(X, kernel=kernel, nu=nu, warm_start=guess))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("epsilon", [0, 0.2, 5])
@pytest.mark.parametrize("kernel", CONVEX)
def test_svr_agrees(kernel, epsilon, solver):
    X, y = sine()
    X, y = np.r_[X, X[:9]], np.r_[y, y[:5], -y[5:9]]
    ours = fit_regression(X, y, kernel=kernel, C=3, epsilon=epsilon, solver=solver)
    peer = SVR(C=3, epsilon=epsilon, **peer_settings(kernel)).fit(X, y)
    assert_optimal(ours)
    np.testing.assert_allclose(ours.predict(X + 0.1), peer.predict(X + 0.1), atol=2e-3)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("nu", [0.01, 0.27, 0.9])
@pytest.mark.parametrize("kernel", CONVEX)
def test_one_class_svm_agrees(kernel, nu, solver):
    X, probes = np.r_[cloud(), cloud()[:9]] + 2, cloud(200, seed=1) + 2
    ours = fit_novelty(X, kernel=kernel, nu=nu, solver=solver)
    peer = OneClassSVM(nu=nu, **peer_settings(kernel)).fit(X)
    theirs = peer.decision_function(probes)
    assert_optimal(ours)
    np.testing.assert_allclose(ours.decision_function(probes), theirs, atol=1e-4 * np.ptp(theirs))
    np.testing.assert_array_equal(ours.predict(probes), peer.predict(probes))
    assert ours.rho == pytest.approx(peer.offset_[0], rel=1e-3)


@pytest.mark.parametrize("kernel", CONVEX)
def test_a_tube_that_holds_every_point_is_level(kernel):
    X, y = sine()
    tube = fit_regression(X, y, kernel=kernel, epsilon=2)
    assert (tube.status, tube.primal_objective, len(tube.support)) == ("optimal", 0, 0)
    assert tube.b_interval == pytest.approx((y.max() - 2, y.min() + 2))
    assert tube.b == pytest.approx((y.max() + y.min()) / 2)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(("scale", "offset"), [(1e-30, 0), (1e30, 0), (1, 1e9), (1e-6, -1)])
@pytest.mark.parametrize("kernel", CONVEX)
def test_targets_of_any_scale_and_offset(kernel, scale, offset, solver):
    X, y = sine()
    settings = {"kernel": kernel, "C": scale, "epsilon": 0.1 * scale, "solver": solver}
    moved = fit_regression(X, scale * y + offset, **settings)
    assert moved.status == "optimal"
    plain = fit_regression(X, y, kernel=kernel)
    np.testing.assert_allclose((moved.predict(X) - offset) / scale, plain.scores, atol=1e-4)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_points_on_a_line_are_fitted_exactly(scale):
    X = sine()[0]
    line = fit_regression(X, scale * (3 * X[:, 0] + 1), kernel=LINEAR, C=1e6, epsilon=0)
    assert (line.status, line.penalty) == ("optimal", 0)
    assert (line.w[0], line.b) == pytest.approx((3 * scale, scale))


def test_a_curve_through_every_point_is_certified_at_large_C():
    for seed in range(20):
        assert_optimal(fit_regression(*sine(3, seed), kernel=Kernel(gamma=64), C=1e6, epsilon=0))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_w_is_zero_when_the_data_surrounds_the_origin(scale, solver):
    X = scale * cloud()
    around = fit_novelty(X, kernel=LINEAR, nu=0.3, solver=solver)
    assert (around.status, around.norm_squared, around.rho) == ("optimal", 0, 0)
    assert not around.w.any() and len(around.outliers) == 0
    aside = fit_novelty(X + 3 * scale, kernel=LINEAR, nu=0.3, solver=solver)
    assert aside.status == "optimal" and (aside.w > 0).all() and len(aside.outliers) > 10


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", CONVEX)
def test_nu_of_one_takes_the_finite_end(kernel, solver):
    region = fit_novelty(cloud(), kernel=kernel, nu=1, solver=solver)
    assert_optimal(region)
    assert (region.beta == 1).all() and region.b_interval == (-np.inf, region.b)
    assert region.scores.max() == pytest.approx(0, abs=1e-12) and len(region.outliers) == 59


def test_an_indefinite_kernel_is_only_stationary():
    kernel = Kernel("sigmoid", 2.0, coef0=-1.0)
    assert fit_regression(*sine(), kernel=kernel).status == "stationary"
    assert fit_novelty(cloud(), kernel=kernel).status == "stationary"


def test_the_certificate_refuses_a_wrong_or_infeasible_beta():
    for answer in (fit_regression(*sine()), fit_novelty(cloud())):
        task = answer.problem
        betas = answer.beta, np.roll(answer.beta, 1), 2 * answer.beta
        gaps = [measure(type(answer), task, task.by_variable(b / task.unit)).gap for b in betas]
        assert gaps[0] < 1e-9 and 1e-2 < gaps[1] < gaps[2] == np.inf


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("fit", "data"), [(fit_regression, (sine()[0], 8 * sine()[1])), (fit_novelty, (cloud(),))]
)
def test_a_trace_runs_from_the_start_to_the_answer(fit, data, solver):
    answer = fit(*data, solver=solver, trace=True)
    first, *_, last = answer.trace
    assert (first.event, first.iterations, last.event) == (Start(), 0, Finish())
    assert {type(step) for step in answer.trace} == {type(answer)}
    assert {step.status for step in answer.trace[:-1]} == {"stopped"} and last.status == "optimal"
    np.testing.assert_array_equal(last.beta, fit(*data, solver=solver).beta)
    for before, after in pairwise(answer.trace):
        assert after.dual_objective <= answer.primal_objective + 1e-9
        assert after.primal_objective >= answer.dual_objective - 1e-9
        if solver == "smo" and after.iterations < 50 and isinstance(step := after.event, PairStep):
            change = np.zeros(60)
            np.add.at(change, [step.first, step.second], [step.amount, -step.amount])
            np.testing.assert_allclose(after.beta - before.beta, change, atol=1e-12)


@pytest.mark.parametrize(
    ("fit", "change", "cause"),
    [
        (fit_regression, {"C": None}, "C must"),
        (fit_regression, {"epsilon": -1}, "epsilon must"),
        (fit_regression, {"y": [0, np.nan]}, r"y\[1\] is nan"),
        (fit_regression, {"y": ["a", "b"]}, "real numbers"),
        (fit_regression, {"y": [1]}, "one number for each"),
        (fit_regression, {"solver": "sgd"}, "auto, smo"),
        (fit_novelty, {"nu": 0}, "nu must"),
        (fit_novelty, {"nu": 1.1}, "nu must"),
        (fit_novelty, {"kernel": "rbf"}, "svmviz.Kernel"),
        (fit_novelty, {"X": [1, 2]}, "a row per point"),
        (fit_novelty, {"warm_start": [1]}, "warm_start"),
    ],
)
def test_bad_input_names_its_cause(fit, change, cause):
    good = {"X": [[0], [1]]} | ({"y": [0, 1]} if fit is fit_regression else {})
    with pytest.raises(ValueError, match=cause):
        fit(**good | change)


def test_valid_input_without_an_answer():
    with pytest.raises(svmviz.OneClass):
        fit_regression([], [])
    with pytest.raises(svmviz.OneClass):
        fit_novelty(np.empty((0, 2)))
    with pytest.raises(svmviz.BeyondPrecision):
        fit_regression([[0], [1]], [-1e308, 1e308])
    cancel = svmviz.Cancel()
    cancel.set()
    with pytest.raises(svmviz.Cancelled):
        fit_novelty(cloud(), cancel=cancel)


@pytest.mark.parametrize("name", ["xor", "circles"])
def test_repeated_points_do_not_break_the_bound_on_outliers(name):
    rng = np.random.default_rng(1)
    for seed in range(40):
        X = PRESETS[name].generate(900, 0, seed)[0].round(1 if seed % 3 == 0 else 16)
        nu, kernel = rng.uniform(0.02, 1), Kernel(gamma=10 ** rng.uniform(-4, 0.7))
        found = fit_novelty(X, kernel=kernel, nu=nu)
        assert found.status == "optimal"
        assert max(len(found.outliers), np.count_nonzero(found.predict(X) < 0)) <= nu * len(X)
