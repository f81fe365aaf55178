import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_moons

from svmviz import Kernel, fit
from svmviz.model.errors import Cancelled
from svmviz.model.events import Start
from svmviz.solvers.run import Cancel, Run
from svmviz.solvers.sgd import HARD_MARGIN_C, SCHEDULES, SgdOptions, solve, stable_step
from svmviz.solvers.sgd_stream import SgdStream

pytestmark = pytest.mark.filterwarnings("error")

LINEAR = Kernel("linear")
X, Y = make_moons(200, noise=0.3, random_state=0)


def sgd(X=X, y=Y, kernel=LINEAR, C=1.0, trace=False, **options):
    return fit(X, y, kernel=kernel, C=C, solver="sgd", trace=trace, sgd=SgdOptions(**options))


def excess(classifier, exact):
    return classifier.primal_objective / exact.primal_objective - 1


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("poly", 1.0, 3, 1.0), Kernel("rbf", 1.0)])
@pytest.mark.parametrize("C", [1e-3, 1.0, 10.0])
@pytest.mark.parametrize("class_weight", [None, {0: 3.0, 1: 0.5}])
def test_defaults_come_within_one_percent(kernel, C, class_weight):
    settings = {"kernel": kernel, "C": C, "class_weight": class_weight}
    solution = fit(X, Y, solver="sgd", **settings)
    assert -1e-9 < excess(solution, fit(X, Y, **settings)) < 0.01
    assert solution.alpha is None


@pytest.mark.parametrize("units", [[1e-3, 1e-3], [1e3, 1e3], [1e3, 1e-1]])
def test_the_adaptive_schedule_needs_no_scaling(units):
    scaled = X * units + 1e4
    assert excess(sgd(scaled), fit(scaled, Y, kernel=LINEAR, solver="primal")) < 0.01


@pytest.mark.parametrize("options", [{"schedule": "pegasos"}, {"schedule": "constant"}])
def test_the_other_schedules_converge_on_scaled_data(options):
    assert excess(sgd(**options), fit(X, Y, kernel=LINEAR)) < 0.05


def test_two_full_batch_steps_by_hand():
    # λ = 1/2. Both rows pull w by 1 at first; then y·f = 1.5 and only the shrinking is left.
    options = {"schedule": "constant", "step": 1.5, "batch_size": 2, "epochs": 2}
    _, first, second, _ = sgd([[-1.0], [1.0]], [-1, 1], trace=True, **options).trace
    assert (first.w[0], first.b, first.event.length) == (1.5, 0, 1.5)
    assert sorted(first.event.violators) == [0, 1]
    assert (second.w[0], second.event.violators, second.event.epoch) == (0.375, (), 2)


def test_a_hard_margin_uses_the_stated_c():
    apart = X + 3 * Y[:, None]
    hard = sgd(apart, C=None)
    assert_array_equal(hard.w, sgd(apart, C=HARD_MARGIN_C).w)
    assert (hard.margins > 0).all()


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("rbf", 1.0)])
def test_a_large_step_diverges_in_finite_numbers(kernel):
    limit = stable_step(sgd(epochs=1).problem)
    below = sgd(kernel=kernel, schedule="constant", step=0.9 * limit, epochs=20)
    above = sgd(kernel=kernel, schedule="constant", step=1.5 * limit, epochs=20, trace=True)
    assert below.iterations == 20 * len(X) > above.iterations
    assert below.primal_objective < 1e20 < above.primal_objective < np.inf
    assert above.status == "stopped"
    assert all(np.isfinite(step.scores).all() for step in above.trace)


def test_the_seed_decides_the_answer():
    assert_array_equal(sgd(seed=1).w, sgd(seed=1).w)
    assert (sgd(seed=1).w != sgd(seed=2).w).any()


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize(("kernel", "batch_size"), [(LINEAR, 1), (Kernel("rbf", 1.0), 7)])
def test_a_trace_is_the_real_steps_and_changes_nothing(schedule, kernel, batch_size):
    options = {"kernel": kernel, "schedule": schedule, "batch_size": batch_size, "epochs": 1300}
    traced = sgd(trace=True, **options)
    assert_array_equal(traced.scores, sgd(**options).scores)
    trace, per_epoch = traced.trace, -(-len(X) // batch_size)
    assert isinstance(trace[0].event, Start) and not trace[0].scores.any()
    assert sorted(row for step in trace[1 : per_epoch + 1] for row in step.event.rows) == [
        *range(200)
    ]
    assert all(step.event.epoch == -(-step.step // per_epoch) for step in trace[1:-1])
    for before, after in pairwise(trace[:51]):
        assert after.event.violators == tuple(i for i in after.event.rows if before.margins[i] < 1)
        assert_allclose(after.decision_function(X), after.scores, atol=1e-6)
        if kernel == LINEAR:
            moved = np.linalg.norm([*(after.w - before.w), after.b - before.b])
            assert after.event.length == pytest.approx(moved)


@pytest.mark.parametrize(
    "bad",
    [
        {"epochs": 0},
        {"epochs": 2.5},
        {"epochs": 10**9},
        {"batch_size": 0},
        {"batch_size": True},
        {"seed": -1},
        {"schedule": "adam"},
        {"step": 0},
        {"step": float("nan")},
        {"step": "1"},
    ],
)
def test_bad_options_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        SgdOptions(**bad)


def test_it_can_be_cancelled():
    cancel = Cancel()
    cancel.set()
    with pytest.raises(Cancelled):
        solve(sgd(epochs=1).problem, Run(cancel))


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("rbf", 1.0)])
def test_a_stream_keeps_up_at_a_steady_cost(kernel):
    stream = SgdStream(fit(X, Y, kernel=kernel).problem)
    for seen in range(50, 201, 50):
        arrival = stream.take(50)
        assert arrival.steps == 50 * SgdOptions().epochs_for(200)
        assert -1e-9 < excess(arrival.classifier, fit(X[:seen], Y[:seen], kernel=kernel)) < 0.02
    with pytest.raises(ValueError, match="no rows"):
        stream.take(1)


def test_a_stream_never_sees_a_label_early():
    problem = sgd(epochs=1).problem
    flipped = replace(problem, y=np.concatenate([problem.y[:50], -problem.y[50:]]))
    first, second = (SgdStream(each).take(50).classifier for each in (problem, flipped))
    assert_array_equal(first.scores, second.scores)


def test_importing_it_leaves_cvxopt_alone():
    code = "import sys, svmviz.solvers.sgd; sys.exit('cvxopt' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
