"""From an experiment to the problem that a solver sees, and to its outcome."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from svmviz.experiment.experiment import Experiment
from svmviz.model.arrays import Flags, Floats, Indices
from svmviz.model.errors import NoSolution, TooLarge
from svmviz.model.solution import Solution
from svmviz.model.validation import ClassWeight
from svmviz.solvers.fit import fit
from svmviz.solvers.run import Cancel

Method = Literal["auto", "primal", "dual", "smo", "sgd"]
Failure = NoSolution | TooLarge

_TWO_CLASS_ONLY = {"holdout": 0.0, "balanced": False, "probability": False}
_GOLDEN = (5**0.5 - 1) / 2


def held_out(experiment: Experiment) -> Flags:
    """The points that are kept for testing. Each id decides for itself, so no edit reshuffles them.

    Multiples of the golden ratio fill [0, 1) evenly, so even a few points get close to the share.
    One point may be overruled in each class: it must keep a point to train on, and must give one
    for testing if its share comes to a whole point.
    """
    points, share = experiment.points, experiment.holdout
    if not share or experiment.task != "binary":
        return np.zeros(len(points), bool)
    lots, classes = (np.array(points.ids) + 1) * _GOLDEN % 1, np.array(points.classes)
    held = lots < share
    for number in set(points.classes):
        rows = np.flatnonzero(classes == number)
        held[rows[lots[rows].argmax()]] = False
        if share * len(rows) >= 1:
            held[rows[lots[rows].argmin()]] = True
    return held


@dataclass(frozen=True, eq=False)
class Scaling:
    """The map between the data's own units and the solver's: z = (x − centre) / unit."""

    centre: Floats
    unit: Floats

    @classmethod
    def of(cls, X: Floats, standardise: bool) -> Self:
        if not standardise or not len(X):
            return cls(np.zeros(X.shape[1]), np.ones(X.shape[1]))
        # A constant column can still have a tiny deviation, made of rounding errors.
        deviation = X.std(axis=0)
        varies = (np.ptp(X, axis=0) > 0) & (deviation > 0)
        return cls(X.mean(axis=0), np.where(varies, deviation, 1.0))

    def to_model(self, X: Floats) -> Floats:
        return (X - self.centre) / self.unit

    def to_data(self, Z: Floats) -> Floats:
        return Z * self.unit + self.centre


@dataclass(frozen=True, eq=False)
class Training:
    """The points that a solver learns from, as arrays."""

    experiment: Experiment
    rows: Indices  # where each one is among the experiment's points
    ids: Indices
    X: Floats  # (m, 2), in the data's own units
    Z: Floats  # the same points as the solver sees them
    y: Floats  # ±1
    scaling: Scaling

    @classmethod
    def whole(cls, experiment: Experiment) -> Self:
        """Every point, with y = 0 outside the two sides. Held-out points do not set the scale."""
        if experiment.task != "binary":
            experiment = experiment.model_copy(update=_TWO_CLASS_ONLY)
        points, (positive, negative) = experiment.points, experiment.sides
        X = np.empty((len(points), 2))
        X[:, 0], X[:, 1] = points.x1, points.x2
        ids, classes = np.array(points.ids, np.intp), np.array(points.classes, np.intp)
        y = np.where(
            classes == positive, 1.0, -1.0 if negative is None else 0.0 - (classes == negative)
        )
        seen = X[~held_out(experiment)] if experiment.holdout else X
        scaling = Scaling.of(seen, experiment.standardise)
        if experiment.task == "novelty":
            # A one-class SVM cuts the points off from the origin, so the origin must stay put.
            scaling = replace(scaling, centre=np.zeros(2))
        return cls(experiment, np.arange(len(ids)), ids, X, scaling.to_model(X), y, scaling)

    @classmethod
    def of(cls, experiment: Experiment) -> Self:
        """The two-class problem: the points of its two sides that are not held out."""
        whole = cls.whole(experiment)
        used = (whole.y != 0) & ~held_out(experiment)
        return whole if used.all() else whole.subset(np.flatnonzero(used))

    def with_every_point(self) -> Training:
        """All of the experiment's points, used or not, on this scale."""
        whole = Training.whole(self.experiment)
        return replace(whole, Z=self.scaling.to_model(whole.X), scaling=self.scaling)

    @cached_property
    def test_set(self) -> Training:
        """The held-out points, on this scale."""
        if not self.experiment.holdout:
            return self.subset(self.rows[:0])
        whole = self.with_every_point()
        return whole.subset(np.flatnonzero(held_out(self.experiment) & (whole.y != 0)))

    @property
    def bystanders(self) -> Floats:
        """The X of the points on neither side that help to set the scale."""
        whole = Training.whole(self.experiment)
        return whole.X[(whole.y == 0) & ~held_out(self.experiment)]

    def subset(self, chosen: Indices) -> Self:
        """Some of the points, on the same scale."""
        columns = ("rows", "ids", "X", "Z", "y")
        return replace(self, **{name: getattr(self, name)[chosen] for name in columns})

    def spread(self, values: NDArray[Any], elsewhere: float) -> NDArray[Any]:
        """One value per training point -> one per point of the experiment."""
        everywhere = np.full(len(self.experiment.points), elsewhere, values.dtype)
        everywhere[self.rows] = values
        return everywhere


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one method made of one experiment: a solution, or the reason that there is none."""

    training: Training
    method: Method
    result: Solution | Failure

    @property
    def solution(self) -> Solution | None:
        return self.result if isinstance(self.result, Solution) else None


def carried(values: Floats, old_ids: Indices, ids: Indices) -> Floats:
    """A row of values for each old point, matched to today's points by id; new ones get 0."""
    old = old_ids.searchsorted(ids)  # ids rise
    matched = values.take(old, axis=0, mode="clip")
    matched[old_ids.take(old, mode="clip") != ids] = 0
    return matched


def _carried_alpha(previous: Outcome | None, training: Training) -> Floats | None:
    if previous is None or previous.solution is None or previous.solution.alpha is None:
        return None
    before = previous.training
    if before.experiment.source != training.experiment.source:
        return None
    return carried(previous.solution.alpha, before.ids, training.ids)


def train(
    training: Training,
    method: Method = "auto",
    warm_start: Floats | None = None,
    cancel: Cancel | None = None,
    trace: bool = False,
    class_weight: ClassWeight = None,  # in place of the experiment's
) -> Outcome:
    experiment = training.experiment
    try:
        solution = fit(
            training.Z,
            training.y,
            kernel=experiment.kernel_function,
            C=experiment.cost,
            class_weight=class_weight or experiment.class_weight,
            solver=method,
            trace=trace,
            sgd=experiment.sgd_options,
            warm_start=warm_start,
            cancel=cancel,
        )
    except (NoSolution, TooLarge) as failure:
        # The traceback would keep the solver's buffers alive.
        return Outcome(training, method, failure.with_traceback(None))
    return Outcome(training, method, solution)


def solve(
    experiment: Experiment,
    method: Method = "auto",
    previous: Outcome | None = None,
    cancel: Cancel | None = None,
) -> Outcome:
    """`previous` only saves time: it is reused if nothing changed, and warm-starts `auto`."""
    if previous and previous.method == method and previous.training.experiment == experiment:
        return previous
    training = Training.of(experiment)
    warm_start = _carried_alpha(previous, training) if method == "auto" else None
    return train(training, method, warm_start, cancel)
