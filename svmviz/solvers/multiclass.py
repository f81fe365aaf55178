"""Split several classes into two-class problems, and solve each exactly."""

import time
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.model.arrays import Floats, Indices
from svmviz.model.errors import NoSolution, NotSeparable
from svmviz.model.kernels import Kernel
from svmviz.model.multiclass import Multiclass, Part, Strategy
from svmviz.model.problem import Problem
from svmviz.model.validation import (
    ClassWeight,
    check_choice,
    checked_classes,
    checked_costs,
    checked_labelled,
    checked_warm_start,
)
from svmviz.solvers.fit import RBF, solve_problem
from svmviz.solvers.run import Cancel
from svmviz.text import tr

WarmStarts = Mapping[tuple[Any, Any], ArrayLike]

STRATEGIES = ("ovo", "ovr")

_REST_OR_NOT = np.array([False, True])


def fit_multiclass(
    X: ArrayLike,
    y: ArrayLike,
    *,
    kernel: Kernel = RBF,
    C: float | None = 1.0,
    strategy: Strategy = "ovo",
    class_weight: ClassWeight = None,
    warm_start: WarmStarts | None = None,
    cancel: Cancel | None = None,
) -> Multiclass:
    """Train one SVM for each pair of classes ("ovo"), or for each against the rest ("ovr").

    `warm_start` maps a part's (positive label, negative label or None) to one α per row of X. A
    part's `NoSolution` has that pair as its `part`. The rest is as for `fit`.
    """
    check_choice("strategy", strategy, STRATEGIES)
    if not (warm_start is None or isinstance(warm_start, Mapping)):
        raise ValueError(tr("warm_start must map each pair of labels to one number per row."))
    points, labels = checked_labelled(X, y, kernel, C)
    classes, codes = checked_classes(labels)
    C = None if C is None else float(C)
    costs = checked_costs(C, class_weight, classes, codes).take(codes)
    names, cancel = classes.tolist(), cancel or Cancel()

    started, parts = time.perf_counter(), []
    for positive, negative, rows in _splits(strategy, codes, len(classes)):
        key = names[positive], None if negative is None else names[negative]
        inside, own_costs = codes.take(rows) == positive, costs.take(rows)
        sides: NDArray[Any] = _REST_OR_NOT
        if negative is not None:
            sides = classes.take((negative, positive))
        elif class_weight == "balanced":  # a class against the rest has an imbalance of its own
            own_costs = checked_costs(C, class_weight, sides, inside).take(inside)
        problem = Problem(points.take(rows, axis=0), 2.0 * inside - 1, sides, kernel, C, own_costs)
        guess = warm_start.get(key) if warm_start else None
        start = None if guess is None else checked_warm_start(guess, len(points)).take(rows)
        try:
            solution = solve_problem(problem, start=start, cancel=cancel)
        except NoSolution as failure:
            failure.part = key
            if isinstance(failure, NotSeparable):
                failure.witness = _spread(failure.witness, rows, len(points))
            raise
        parts.append(Part(positive, negative, rows, solution))
    return Multiclass(classes, strategy, tuple(parts), time.perf_counter() - started)


def _splits(
    strategy: Strategy, codes: Indices, count: int
) -> Iterator[tuple[int, int | None, Indices]]:
    if strategy == "ovr":
        yield from ((positive, None, np.arange(len(codes))) for positive in range(count))
        return
    members = [codes == code for code in range(count)]
    for negative, positive in combinations(range(count), 2):
        yield positive, negative, (members[negative] | members[positive]).nonzero()[0]


def _spread(values: Floats, rows: Indices, m: int) -> Floats:
    whole = np.zeros(m)
    whole[rows] = values
    return whole
