"""Run cvxopt's interior-point method on a QP, and watch its iterates.

The method keeps a slack s > 0 and a multiplier z > 0 for each row of Ap + s = b_qp, and takes
Newton steps on the KKT conditions that drive every product s·z towards 0 together.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from cvxopt import matrix, solvers

from svmviz.model.arrays import Floats
from svmviz.model.errors import BeyondPrecision
from svmviz.model.events import InteriorStep, Start
from svmviz.model.problem import Problem
from svmviz.model.qp import QP
from svmviz.solvers.features import Features
from svmviz.solvers.run import Run
from svmviz.text import tr

MAX_STEPS = 100

_TARGET = 1e-11  # the relative gap to stop at: far below `optimal`, so that α's zeros stand out
_PATIENCE = 3  # steps without a better gap, once rounding error is all that is left
_USELESS = 0.5
_BALANCED = 1e-9  # |Σαy| as a share of Σα

# Turns the right-hand sides for (p, equality, inequalities) into the steps of (p, ν, z).
NewtonStep = Callable[[Floats, Floats, Floats], tuple[Floats, Floats, Floats]]


@dataclass(frozen=True, eq=False)
class Point:
    """An iterate in the QP's letters."""

    p: Floats
    nu: Floats  # multipliers of the equality
    z: Floats  # multipliers of the inequalities
    s: Floats  # their slacks


@dataclass(frozen=True, eq=False)
class Estimate:
    """An iterate in the SVM's letters: f = Z·w + offset."""

    w: Floats
    offset: float
    alpha: Floats


class Formulation(Protocol):
    """One way to state the SVM as a QP."""

    problem: Problem
    features: Features
    qp: QP

    def start(self) -> Point: ...

    def newton(self, ratio: Floats) -> NewtonStep:
        """Factor [H, A_eqᵀ, Aᵀ; A_eq, 0, 0; A, 0, −diag(ratio)], where ratio = s/z."""

    def estimate(self, point: Point) -> Estimate: ...


def minimise(form: Formulation, run: Run) -> tuple[Estimate, int]:
    """The iterate with the smallest duality gap, and its step number."""
    judge = _Judge(form, run)
    # cvxopt reports a breakdown as either error. The best iterate before it still stands.
    with np.errstate(all="ignore"), suppress(_Enough, ArithmeticError, ValueError):
        call_cvxopt(form, judge.watch)
    # Any (w, b) is a soft-margin classifier, but one that does not separate is no hard margin.
    if judge.best is None or (form.problem.C is None and judge.best_gap > _USELESS):
        raise BeyondPrecision(tr("The interior-point method ran out of digits on this problem."))
    return judge.best, judge.best_step


def call_cvxopt(
    form: Formulation, watch: Callable[[Point], None], maxiters: int = MAX_STEPS
) -> dict[str, Any]:
    """`cvxopt.solvers.coneqp`, with the matrices as functions, showing `watch` each iterate.

    cvxopt has no callback. But each of its iterations begins by multiplying the iterate by H,
    A_eqᵀ, Aᵀ and A, in that order, and these are its only products with alpha = 1.
    """
    qp = form.qp
    seen: dict[str, Floats] = {}

    def operator(forward: Any, backward: Any, name: str) -> Callable[..., None]:
        def multiply(x: Any, y: Any, alpha: float = 1, beta: float = 0, trans: str = "N") -> None:
            """y ← alpha·Mx + beta·y."""
            v, out = _view(x), _view(y)
            if alpha == 1 and name + trans == "AN":  # here y holds s − b_qp
                watch(Point(v.copy(), seen["A_eq"], seen["A"], out + qp.b_qp))
            elif alpha == 1 and trans == "T":
                seen[name] = v.copy()
            if beta != 1:
                out *= beta
            out += alpha * (forward(v) if trans == "N" else backward(v))

        return multiply

    def kktsolver(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        root = _view(scaling["d"])  # √(s/z)
        step = form.newton(root * root)

        def solve(x: Any, y: Any, z: Any) -> None:
            p, nu, scaled = _view(x), _view(y), _view(z)
            p[:], nu[:], dz = step(p, nu, scaled)
            scaled[:] = root * dz

        return solve

    start = form.start()
    return solvers.coneqp(
        P=operator(qp.H.times, qp.H.times, "H"),
        q=_column(qp.f),
        G=operator(qp.A.times, qp.A.transposed_times, "A"),
        h=_column(qp.b_qp),
        A=operator(qp.A_eq.dot, qp.A_eq.T.dot, "A_eq"),
        b=_column(qp.b_eq),
        initvals={
            "x": _column(start.p),
            "y": _column(start.nu),
            "z": _column(start.z),
            "s": _column(start.s),
        },
        kktsolver=kktsolver,
        # Its own stopping test depends on the data's units, so `watch` decides instead.
        options={
            "show_progress": False,
            "maxiters": maxiters,
            "abstol": 0.0,
            "reltol": 1e-300,
            "refinement": 1,
        },
    )


def typical_alpha(problem: Problem, Z: Floats) -> Floats:
    """A starting α, inside its bounds, with Σαy = 0 and in the units of the problem."""
    spread = float(np.einsum("ij,ij->", Z, Z)) / len(Z)
    alpha = problem.costs / 2 if problem.C is not None else np.full(len(Z), 1 / (spread or 1.0))
    return feasible(problem, alpha)


def feasible(problem: Problem, alpha: Floats) -> Floats:
    """Clip α to its bounds, then shrink the heavier class's until Σαy = 0."""
    alpha, y = np.clip(alpha, 0, problem.costs), problem.y
    plus, minus = alpha[y > 0].sum(), alpha[y < 0].sum()
    if plus == minus:
        return alpha
    return np.where(y * (plus - minus) > 0, alpha * (min(plus, minus) / max(plus, minus)), alpha)


def dual_value(problem: Problem, Z: Floats, alpha: Floats) -> float:
    """W(α) = Σα − ½‖Σαy·z‖²."""
    w = (alpha * problem.y).dot(Z)
    return float(alpha.sum() - w.dot(w) / 2)


def relative_gap(problem: Problem, Z: Floats, estimate: Estimate) -> float:
    """How far the estimate is from proving itself optimal, whatever the data's units."""
    w, alpha = estimate.w, estimate.alpha
    slack = np.maximum(0.0, 1 - problem.y * (Z.dot(w) + estimate.offset))
    penalty, infeasibility = (0, slack.max()) if problem.C is None else (problem.costs @ slack, 0)
    primal, dual = w.dot(w) / 2 + penalty, dual_value(problem, Z, alpha)
    gap = abs(primal - dual) / (max(primal, abs(dual)) or 1.0)
    return float(gap + infeasibility + abs(alpha @ problem.y) / alpha.sum())


class _Enough(Exception):
    """Leaves cvxopt's loop."""


class _Judge:
    """Records the iterates, keeps the best and decides when to stop."""

    def __init__(self, form: Formulation, run: Run) -> None:
        self._form, self._run = form, run
        self._step = self._wanted = self._stalled = 0
        self.best_gap = math.inf
        self.best: Estimate | None = None
        self.best_step = 0

    def watch(self, point: Point) -> None:
        self._run.cancel.check()
        form = self._form
        estimate = form.estimate(point)
        gap = relative_gap(form.problem, form.features.Z, estimate)
        if not math.isfinite(gap):
            raise _Enough
        complementarity = float(abs(point.s) @ point.z)
        self._record(estimate, complementarity)
        if gap < self.best_gap:
            self.best, self.best_step, self.best_gap = estimate, self._step, gap
            self._stalled = 0
        elif complementarity < 1e-3 * gap * estimate.alpha.sum():  # the rest is rounding error
            self._stalled += 1
        if gap <= _TARGET or self._stalled >= _PATIENCE:
            raise _Enough
        self._step += 1

    def _record(self, estimate: Estimate, complementarity: float) -> None:
        recorder, problem, features = self._run.recorder, self._form.problem, self._form.features
        if recorder is None or self._step < self._wanted:
            return
        alpha = estimate.alpha
        is_bound = bool(
            ((alpha >= 0) & (alpha <= problem.costs * (1 + _BALANCED))).all()
            and abs(alpha @ problem.y) <= _BALANCED * alpha.sum()
        )
        recorder.record(
            self._step,
            InteriorStep(complementarity, is_bound) if self._step else Start(),
            lambda: features.classifier(
                problem, estimate.w, estimate.offset, alpha, dual_value(problem, features.Z, alpha)
            ),
        )
        self._wanted = recorder.next_wanted(self._step)


def _column(values: Floats) -> Any:
    return matrix(values, (len(values), 1), "d") if len(values) else matrix(0.0, (0, 1))


def _view(column: Any) -> Floats:
    """A cvxopt column as an array on the same memory."""
    return np.frombuffer(column) if len(column) else np.zeros(0)
