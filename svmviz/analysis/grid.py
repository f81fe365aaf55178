"""Cross-validate every pair of C and γ.

Neighbouring values of C have nearly the same α, so each fit starts from the one before it.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmviz.analysis.validation import FOLDS, Fold, accuracy_of, finished_fit, split, standard_error
from svmviz.model.arrays import Flags, Floats
from svmviz.model.certificate import function_of
from svmviz.model.errors import NoSolution
from svmviz.model.functions import DecisionFunction
from svmviz.model.kernels import Kernel, is_number
from svmviz.model.validation import ClassWeight, checked_problem
from svmviz.solvers.exact import solve_dual
from svmviz.solvers.run import Cancel
from svmviz.solvers.search import Dual
from svmviz.text import tr

MAX_CELLS = 10_000

Cell = tuple[int, int]


@dataclass(frozen=True, eq=False)
class GridResult:
    """Cell [i, j] is for C[i] and gamma[j]. A cell with no score holds NaN."""

    C: tuple[float | None, ...]
    gamma: tuple[float, ...]
    accuracies: Floats  # (C, γ, fold), on the rows that the fit did not see
    training: Floats  # the same on the rows that it did see, if that was asked for
    support: Floats  # the number of support vectors
    faults: dict[Cell, str]  # why a cell has no score
    progress: float = 1.0

    @property
    def scores(self) -> Floats:
        return self.accuracies.mean(axis=-1)

    @property
    def errors(self) -> Floats:
        return standard_error(self.accuracies)

    @property
    def best(self) -> Cell | None:
        """Among equals, the first."""
        scores = self.scores.round(12)
        if np.isnan(scores).all():
            return None
        return divmod(int(np.nanargmax(scores)), len(self.gamma))

    @property
    def near_best(self) -> Flags:
        """The cells within one standard error of the best."""
        if (best := self.best) is None:
            return np.zeros(self.scores.shape, bool)
        return self.scores >= self.scores[best] - self.errors[best] - 1e-12

    @property
    def edge(self) -> Cell:
        """For C and for γ: −1 or +1 if the best is the first or the last of several, else 0."""
        if (best := self.best) is None:
            return 0, 0
        i, j = best
        return (i == len(self.C) - 1) - (i == 0), (j == len(self.gamma) - 1) - (j == 0)


@dataclass(frozen=True)
class Plan:
    C: tuple[float | None, ...]  # None is a hard margin
    gamma: tuple[float, ...]
    kernel: Kernel  # its own γ is not used
    standardise: bool
    class_weight: ClassWeight = None
    folds: int = FOLDS
    on_training: bool = False  # also score the rows that each fit saw


class _Path:
    """The fits of one fold and one kernel, as C changes."""

    def __init__(self, fold: Fold, kernel: Kernel, weights: ClassWeight, cancel: Cancel) -> None:
        self._unit = checked_problem(fold.Z[~fold.held], fold.y[~fold.held], kernel, 1.0, weights)
        self._fold, self._weights, self._cancel = fold, weights, cancel
        self._beta: Floats | None = None

    def solve(self, C: float | None) -> tuple[DecisionFunction, int]:
        """The decision function and its number of support vectors."""
        unit, guess = self._unit, self._beta
        if C is not None and unit.kernel.name == "rbf":
            # RBF values lie in [0, 1], so a search that settles needs no certificate.
            lo, hi = unit.box
            found = solve_dual(Dual(unit.gram, unit.y, C * lo, C * hi), guess, self._cancel)
            if found.ending == "settled":
                self._beta = found.beta
                support = int(np.count_nonzero(found.beta))
                return function_of(unit, found.beta, None, found.b), support
        start = None if guess is None else abs(guess)
        solution = finished_fit(self._fold, unit.kernel, C, self._weights, start, self._cancel)
        assert solution.alpha is not None
        self._beta = solution.alpha * unit.y
        return solution.function, len(solution.support)


def search(
    X: Floats, y: Floats, plan: Plan, cancel: Cancel, bystanders: Floats | None = None
) -> Iterator[GridResult]:
    """The grid so far, after each fold of each γ. y is ±1."""
    folds = list(split(X, y, plan.standardise, plan.folds, bystanders))
    accuracies, training, support = np.full((3, len(plan.C), len(plan.gamma), plan.folds), np.nan)
    faults: dict[Cell, str] = {}
    ascending = np.argsort([C or np.inf for C in plan.C]).tolist()
    for step, (j, k) in enumerate(np.ndindex(len(plan.gamma), plan.folds), 1):
        fold, held = folds[k], folds[k].held
        path = _Path(fold, replace(plan.kernel, gamma=plan.gamma[j]), plan.class_weight, cancel)
        for i in (i for i in ascending if (i, j) not in faults):
            try:
                function, support[i, j, k] = path.solve(plan.C[i])
            except NoSolution as failure:
                faults[i, j] = str(failure)
                continue
            accuracies[i, j, k] = accuracy_of(function(fold.Z[held]), y[held])
            if plan.on_training:
                training[i, j, k] = accuracy_of(function(fold.Z[~held]), y[~held])
        so_far = accuracies.copy(), training.copy(), support.copy()
        progress = step / (len(plan.gamma) * plan.folds)
        yield GridResult(plan.C, plan.gamma, *so_far, dict(faults), progress)


def _checked_values(values: Any, name: str) -> tuple[float, ...]:
    listed = list(np.atleast_1d(np.asarray(values, object)))
    if not listed or not all(is_number(value) and 1e-100 < value < 1e100 for value in listed):
        raise ValueError(tr("{name} must be a list of finite numbers above 0.", name=name))
    return tuple(map(float, listed))


def grid_search(
    X: ArrayLike,
    y: ArrayLike,
    C: Sequence[float] | Floats = (0.1, 1, 10, 100),
    gamma: Sequence[float] | Floats = (0.01, 0.1, 1, 10),
    folds: int = FOLDS,
    standardise: bool = True,
    cancel: Cancel | None = None,
) -> GridResult:
    """`scores[i, j]` is the RBF accuracy for C[i] and gamma[j], on `GridSearchCV`'s folds.

    Each fold is standardised by its own training rows. A cell that does not converge is NaN, and
    `faults` says why. Raises `ValueError` for bad input, or a class with fewer rows than `folds`.
    """
    costs, gammas = _checked_values(C, "C"), _checked_values(gamma, "gamma")
    if len(costs) * len(gammas) > MAX_CELLS:
        raise ValueError(tr("A grid can have at most {most} cells.", most=MAX_CELLS))
    if not isinstance(folds, Integral) or folds < 2:
        raise ValueError(tr("folds must be a whole number, at least 2."))
    problem = checked_problem(X, y, Kernel(), 1.0)
    plan = Plan(costs, gammas, problem.kernel, standardise, folds=int(folds))
    return deque(search(problem.X, problem.y, plan, cancel or Cancel()), maxlen=1).pop()
