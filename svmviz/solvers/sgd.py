"""Stochastic gradient descent on the hinge objective."""

import math
import time
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real

import numpy as np

from svmviz.model.arrays import Floats, Indices
from svmviz.model.errors import BeyondPrecision
from svmviz.model.events import SampleStep, Start
from svmviz.model.problem import Problem
from svmviz.model.solution import Classifier
from svmviz.solvers.features import MAX_BYTES, features_of
from svmviz.solvers.run import Answer, Cancel, Run
from svmviz.solvers.sgd_steps import take_steps
from svmviz.solvers.trace import Recorder
from svmviz.text import tr

SCHEDULES = ("adaptive", "pegasos", "constant")  # numbered in this order by the compiled loop
HARD_MARGIN_C = 1000.0  # a hard margin has no hinge form, so SGD solves this soft one instead
MAX_EPOCHS = 10_000
MAX_STEP = 1e6

_MAX_WORK = 5e10  # rows visited × features
_MAX_ROTATED = 600  # principal axes cost r³; wider features keep the axes that they came with
_SHUFFLED = 250_000  # rows to shuffle for one call of the compiled loop


@dataclass(frozen=True)
class SgdOptions:
    epochs: int | None = None  # passes over the rows; None suits them to the size
    batch_size: int = 1
    seed: int = 0
    schedule: str = "adaptive"
    step: float = 0.01  # used by the constant schedule only

    def __post_init__(self) -> None:
        if self.epochs is not None:
            _check_whole("epochs", self.epochs, 1, MAX_EPOCHS)
        _check_whole("batch_size", self.batch_size, 1, 2**31 - 1)
        _check_whole("seed", self.seed, 0, 2**32 - 1)
        if self.schedule not in SCHEDULES:
            raise ValueError(tr("schedule must be one of {names}.", names=", ".join(SCHEDULES)))
        if not (isinstance(self.step, Real) and 0 < self.step <= MAX_STEP):
            raise ValueError(tr("step must be above 0 and at most {most}.", most=int(MAX_STEP)))

    def epochs_for(self, m: int) -> int:
        """The error falls with the number of steps, so a large set needs few passes."""
        return int(self.epochs or min(500, math.ceil(100_000 / m)))


def _check_whole(name: str, value: object, least: int, most: int) -> None:
    if isinstance(value, bool) or not (isinstance(value, Integral) and least <= int(value) <= most):
        raise ValueError(
            tr(
                "{name} must be a whole number from {least} to {most}.",
                name=name,
                least=least,
                most=most,
            )
        )


DEFAULTS = SgdOptions()


def solve(problem: Problem, run: Run, options: SgdOptions = DEFAULTS) -> Answer:
    """Minimise J(w, b) = ½‖w‖² + C·Σ max(0, 1 − y·(w·z + b)), a few rows at a time.

    Z is (m, r): the points, or their kernel features. With λ = 1/(Cm), J is a multiple of the mean
    of ½λ‖w‖² + hinge over the rows, and step t follows one row's share of that downhill:

        w ← w + η·(y·z − λw),  b ← b + η·y      if y·f < 1
        w ← w − η·λw                            otherwise

    constant   η = `step`. Above 2/λ each step overshoots more than the last, and w diverges.
    pegasos    η = 1/(λt).
    adaptive   η = 1/(λt + s·√(1 + v)) along a principal axis of variance s, and 1/√(1 + v) for b,
               after v violations. The answer is a running average of the iterates.
    """
    m = len(problem.y)
    descent = Descent(problem, options, run.cancel, run.recorder)
    for epochs in in_groups(options.epochs_for(m), m):
        rows = np.tile(np.arange(m), (epochs, 1))
        descent.visit(descent.random.permuted(rows, axis=1, out=rows), seen=m)
    w, offset = descent.answer()
    return Answer(
        alpha=None,
        function=descent.features.function(w, offset),
        norm_squared=float(w @ w),
        iterations=descent.steps,
        variables=1 + len(w),
        constraints=0,
    )


def in_groups(epochs: int, rows: int) -> list[int]:
    """Split the epochs into groups that are worth one call of the compiled loop."""
    together = max(1, _SHUFFLED // rows)
    return [min(together, epochs - done) for done in range(0, epochs, together)]


def hinge_costs(problem: Problem) -> Floats:
    """What SGD charges each row for one unit of hinge loss."""
    return np.full(len(problem.y), HARD_MARGIN_C) if problem.C is None else problem.costs


def stable_step(problem: Problem) -> float:
    """2/λ. Above it, a constant step multiplies w by 1 − ηλ < −1 every time."""
    return 2 * float(hinge_costs(problem).sum())


class Descent:
    """SGD's state between steps."""

    def __init__(
        self, problem: Problem, options: SgdOptions, cancel: Cancel, recorder: Recorder | None
    ) -> None:
        def fits(m: int, r: int) -> bool:
            floats = m * (2 * r + 4) + min(m, r) ** 2
            return 8 * floats <= MAX_BYTES and options.epochs_for(m) * m * r <= _MAX_WORK

        self._problem, self._options = problem, options
        self._cancel, self._recorder = cancel, recorder
        self.features = features_of(problem, cancel, fits)
        self.random = np.random.default_rng(options.seed)
        self._axes, self._Z, self._variances = _principal_axes(self.features.Z)
        costs = hinge_costs(problem)
        self._typical_cost = float(costs.mean())
        self._signed_weights = problem.y * (costs / self._typical_cost)
        self._p = np.zeros(1 + self._Z.shape[1])  # [b, w], with w along the axes
        self._average = self._p.copy()
        self._counts = np.zeros(2, np.intp)
        self._epoch = self._wanted = 0
        if recorder:
            self._record(recorder, Start())

    @property
    def steps(self) -> int:
        return int(self._counts[0])

    def answer(self) -> tuple[Floats, float]:
        """w and the offset, on the features."""
        p = self._average if self._options.schedule == "adaptive" else self._p
        if not abs(p).max() < 1e150:
            raise BeyondPrecision(tr("SGD's steps on these numbers are too large for float64."))
        return self._unrotated(p)

    def visit(self, orders: Indices, seen: int) -> None:
        """Step through `orders`, an epoch of rows per line, on the objective of `seen` rows."""
        options, recorder = self._options, self._recorder
        size = options.batch_size
        per_epoch = math.ceil(orders.shape[1] / size)
        total = len(orders) * per_epoch

        def advance(first: int, last: int) -> bool:
            reached = take_steps(
                self._Z,
                self._signed_weights,
                self._variances,
                1 / (self._typical_cost * seen),
                SCHEDULES.index(options.schedule),
                float(options.step),
                orders,
                size,
                first,
                last,
                self._p,
                self._average,
                self._counts,
                self._cancel.flag,
            )
            self._cancel.check()
            return reached == last

        done = 0
        while recorder and (batch := done + self._wanted - self.steps - 1) < total:
            advance(done, batch)
            before = self._p.copy()
            if not advance(batch, batch + 1):
                return
            done = batch + 1
            epoch, index = divmod(batch, per_epoch)
            rows = orders[epoch, index * size : (index + 1) * size]
            paused = time.perf_counter()
            event = self._event(self._epoch + epoch + 1, rows, before)
            recorder.overhead += time.perf_counter() - paused
            self._record(recorder, event)
        advance(done, total)
        self._epoch += len(orders)

    def _event(self, epoch: int, rows: Indices, before: Floats) -> SampleStep:
        margins = self._problem.y[rows] * (self._Z[rows] @ before[1:] + before[0])
        w, offset = self._unrotated(self._p - before)
        length = math.hypot(math.sqrt(w @ w), offset - w @ self.features.centre)
        numbers = self._row_numbers[rows]
        return SampleStep(epoch, tuple(numbers), tuple(numbers[margins < 1]), length)

    @cached_property
    def _row_numbers(self) -> np.ndarray:
        """Python ints that all the events share, which keeps a trace of large batches small."""
        return np.arange(len(self._Z)).astype(object)

    def _record(self, recorder: Recorder, event: Start | SampleStep) -> None:
        def measure() -> Classifier:
            return self.features.classifier(self._problem, *self._unrotated(self._p))

        recorder.record(self.steps, event, measure)
        self._wanted = recorder.next_wanted(self.steps)

    def _unrotated(self, p: Floats) -> tuple[Floats, float]:
        return (p[1:].copy() if self._axes is None else self._axes @ p[1:]), float(p[0])


def _principal_axes(Z: Floats) -> tuple[Floats | None, Floats, Floats]:
    """The axes as columns, Z along them, and its variance along each."""
    m, r = Z.shape
    axes = np.linalg.eigh(Z.T @ Z)[1] if r <= _MAX_ROTATED else None
    rotated = np.ascontiguousarray(Z if axes is None else Z @ axes)
    return axes, rotated, np.einsum("ij,ij->j", rotated, rotated) / m
