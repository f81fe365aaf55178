"""Stratified cross-validation: score each point with a model that never saw it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from svmviz.experiment.training import Scaling, Training
from svmviz.model.arrays import Flags, Floats, Indices
from svmviz.model.errors import BeyondPrecision
from svmviz.model.kernels import Kernel
from svmviz.model.solution import Solution
from svmviz.model.validation import ClassWeight
from svmviz.solvers.fit import fit
from svmviz.solvers.run import Cancel
from svmviz.text import tr

FOLDS = 5


class TooFewPoints(ValueError):
    """Some fold would have no point of one class."""


def fold_numbers(y: Floats, folds: int = FOLDS) -> Indices:
    """The fold that validates each row, as in scikit-learn's `StratifiedKFold`. y is ±1."""
    fewest = min(np.count_nonzero(y > 0), np.count_nonzero(y < 0))
    if fewest < folds:
        message = tr(
            "Cross-validation with {folds} folds needs at least {folds} training points of each "
            "class, and the smaller class has {count}.",
            folds=folds,
            count=fewest,
        )
        raise TooFewPoints(message)
    # Deal the places round like cards, class by class; each class fills its places in row order.
    first = y == y[0]
    dealt, count = np.arange(len(y)) % folds, np.count_nonzero(first)
    numbers = np.empty(len(y), np.intp)
    numbers[first], numbers[~first] = np.sort(dealt[:count]), np.sort(dealt[count:])
    return numbers


@dataclass(frozen=True, eq=False)
class Fold:
    """Every row on the scale of the rows that are learnt from."""

    Z: Floats
    y: Floats
    held: Flags  # the rows that validate


def split(
    X: Floats, y: Floats, standardise: bool, folds: int = FOLDS, bystanders: Floats | None = None
) -> Iterator[Fold]:
    """`bystanders` are rows of other classes. As on the board, they count in the scale alone."""
    numbers = fold_numbers(y, folds)
    for fold in range(folds):
        held = numbers == fold
        seen = X[~held] if bystanders is None else np.vstack([X[~held], bystanders])
        yield Fold(Scaling.of(seen, standardise).to_model(X), y, held)


def finished_fit(
    fold: Fold,
    kernel: Kernel,
    C: float | None,
    class_weight: ClassWeight,
    warm_start: Floats | None,
    cancel: Cancel,
) -> Solution:
    """Fit the rows that are not held, or raise a `NoSolution` that says why there is no score."""
    # Where the problem may not be convex, the start would decide the answer.
    convex = kernel.name in ("linear", "rbf") or (kernel.name == "poly" and kernel.coef0 >= 0)
    solution = fit(
        fold.Z[~fold.held],
        fold.y[~fold.held],
        kernel=kernel,
        C=C,
        class_weight=class_weight,
        warm_start=warm_start if convex else None,
        cancel=cancel,
    )
    if solution.status == "stopped":
        raise BeyondPrecision(
            tr("A fold did not converge, so there is no score. Standardise, or lower C.")
        )
    return solution


def accuracy_of(scores: Floats, y: Floats) -> float:
    return np.count_nonzero((scores >= 0) == (y > 0)) / len(y)


def standard_error(accuracies: Floats) -> Floats:
    """Of the mean over the last axis, which runs over the folds."""
    return accuracies.std(axis=-1, ddof=1) / np.sqrt(accuracies.shape[-1])


@dataclass(frozen=True, eq=False)
class CrossValidation:
    scores: Floats  # each row's f, from the model that did not see it
    accuracies: Floats  # one per fold

    @property
    def accuracy(self) -> float:
        return float(self.accuracies.mean())

    @property
    def error(self) -> float:
        """The standard error of `accuracy`."""
        return float(standard_error(self.accuracies))


def cross_validate(
    training: Training, cancel: Cancel, warm_start: Floats | None = None
) -> CrossValidation:
    """Validate the experiment's own settings. `warm_start`, one α per point, only saves time.

    Raises `TooFewPoints`, or a `NoSolution` if any fold has no finished answer.
    """
    experiment, y = training.experiment, training.y
    settings = experiment.kernel_function, experiment.cost, experiment.class_weight
    scores, accuracies = np.empty(len(y)), []
    for fold in split(training.X, y, experiment.standardise, bystanders=training.bystanders):
        start = None if warm_start is None else warm_start[~fold.held]
        solution = finished_fit(fold, *settings, start, cancel)
        scores[fold.held] = solution.function(fold.Z[fold.held])
        accuracies.append(accuracy_of(scores[fold.held], y[fold.held]))
    return CrossValidation(scores, np.array(accuracies))
