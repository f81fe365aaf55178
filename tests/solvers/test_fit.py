"""The edge of `fit`: what it accepts, refuses and hands back."""

import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from numba.core import event
from sklearn.datasets import make_moons

import svmviz
from svmviz import Kernel, fit
from svmviz.model.events import Finish, NewtonStep, PairStep, Start
from svmviz.model.kernels import KERNELS
from svmviz.solvers.fit import SOLVERS
from svmviz.solvers.warmup import warm_up

X, Y = make_moons(60, noise=0.25, random_state=0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": X[:, 0]}, "shape"),
        ({"X": np.where(X > 1.9, np.nan, X)}, "finite"),
        ({"X": [["a", "b"]] * 60}, "real numbers"),
        ({"X": X * 1j}, "real numbers"),
        ({"y": Y[1:]}, "one label"),
        ({"y": np.arange(60) % 3}, "3 different"),
        ({"y": np.where(Y, 1.0, np.nan)}, "missing"),
        ({"y": [None, "a"] * 30}, "missing"),
        ({"C": 0}, "C must"),
        ({"C": np.inf}, "C must"),
        ({"kernel": "rbf"}, "kernel must"),
        ({"solver": "newton"}, "solver must"),
        ({"class_weight": {7: 1.0}}, "not in y"),
        ({"class_weight": {0: -1.0}}, "weight of class"),
        ({"warm_start": [1.0]}, "warm_start"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**{"X": X, "y": Y} | change)


@pytest.mark.parametrize(("points", "labels"), [([], []), (X, np.ones(60))])
def test_two_classes_are_needed(points, labels):
    with pytest.raises(svmviz.OneClass):
        fit(points, labels)


@pytest.mark.parametrize("name", ["linear", "poly", "sigmoid"])
def test_overflow_is_beyond_precision(name):
    with pytest.raises(svmviz.BeyondPrecision):
        fit(X * 1e200, Y, kernel=Kernel(name))


def test_the_label_that_sorts_last_is_positive_and_wins_a_tie():
    solution = fit([[1.0], [-1.0]], ["dog", "cat"], kernel=Kernel("linear"))
    assert solution.predict([[-2.0], [0.0], [2.0]]).tolist() == ["cat", "dog", "dog"]
    with pytest.raises(ValueError, match="features"):
        solution.predict([[1.0, 2.0]])


def test_a_solution_is_frozen_and_leaves_the_input_alone():
    solution = fit(X, Y)
    assert X.flags.writeable and not np.shares_memory(X, solution.problem.X)
    assert not (solution.alpha.flags.writeable or solution.scores.flags.writeable)
    assert "optimal" in repr(solution) and len(repr(solution)) < 120


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_trace_ends_at_the_answer_and_does_not_change_it(solver):
    plain, traced = (fit(X, Y, C=50, solver=solver, trace=trace) for trace in (False, True))
    assert plain.trace is None and plain.iterations == traced.iterations
    assert (plain.scores == traced.scores).all() and (traced.trace[-1].scores == plain.scores).all()
    assert (traced.trace[0].event, traced.trace[-1].event) == (Start(), Finish())
    assert all(a.step <= b.step and a.seconds <= b.seconds for a, b in pairwise(traced.trace))


def test_smo_moves_the_pair_that_it_names_and_never_loses_ground():
    points, labels = make_moons(300, noise=0.25, random_state=0)
    trace = fit(points, labels, kernel=Kernel(gamma=100), solver="smo", trace=True).trace
    for before, after in pairwise(trace):
        assert after.dual_objective >= before.dual_objective - 1e-10
        if after.step == before.step + 1 and isinstance(after.event, PairStep):
            moved = set(np.flatnonzero(after.alpha != before.alpha))
            assert moved == {after.event.first, after.event.second}


def test_auto_reports_the_stages_of_c():
    events = [iterate.event for iterate in fit(X, Y, C=100, trace=True).trace]
    stages = [event.C for event in events if isinstance(event, NewtonStep)]
    assert stages == sorted(stages) and stages[0] < stages[-1] == 100


@pytest.mark.parametrize("solver", SOLVERS)
def test_cancel(solver):
    cancel = svmviz.Cancel()
    cancel.set()
    with pytest.raises(svmviz.Cancelled):
        fit(X, Y, solver=solver, cancel=cancel)


def test_nothing_compiles_after_the_warm_up():
    warm_up()
    points, labels = make_moons(500, noise=0.2, random_state=0)
    frozen = points.copy()
    frozen.setflags(write=False)
    inputs = [frozen, np.asfortranarray(points), points.astype(np.float32), points[:, :1]]
    with event.install_recorder("numba:compile") as compilations:
        for data in inputs:
            for kernel in [*map(Kernel, KERNELS), Kernel(gamma=100), Kernel("poly", coef0=-1)]:
                alpha = fit(data, labels, kernel=kernel, C=10, trace=data is frozen).alpha
                fit(data, labels, kernel=kernel, warm_start=alpha).decision_function(data[::2])
                fit(data[::25], labels[::25], kernel=kernel, solver="smo")
            fit(data, labels, kernel=Kernel("linear"), solver="sgd")
    assert not compilations.buffer


def test_importing_the_library_stays_light():
    heavy = "{'sklearn', 'streamlit', 'pandas', 'cvxopt', 'scipy.optimize'}"
    code = f"import sys, svmviz; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
