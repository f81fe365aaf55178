"""Turn a caller's input into a `Problem`, or say what is wrong with it."""

import math
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.model.arrays import Flags, Floats
from svmviz.model.errors import BeyondPrecision, OneClass
from svmviz.model.kernels import Kernel, is_number
from svmviz.model.problem import Problem
from svmviz.text import number, tr

ClassWeight = Mapping[Any, float] | Literal["balanced"] | None

_COST_RANGE = 1e-100, 1e100  # their squares must stay inside float64


def checked_problem(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float | None, class_weight: ClassWeight = None
) -> Problem:
    """The problem holds its own copies, so the caller may go on changing X and y."""
    if not isinstance(kernel, Kernel):
        raise ValueError(tr("kernel must be a svmviz.Kernel, not {value}.", value=repr(kernel)))
    if not (C is None or (is_number(C) and C > 0)):
        message = tr(
            "C must be a finite number above 0, or None for a hard margin, not {value}.",
            value=repr(C),
        )
        raise ValueError(message)
    points, labels = _floats(X, "X"), np.asarray(y)
    if points.shape[:1] == labels.shape == (0,):
        raise OneClass(tr("There are no points yet. An SVM needs at least one of each class."))
    points = np.array(checked_points(points), order="C")
    if labels.shape != (len(points),):
        message = tr(
            "y must have one label for each of the {rows} rows of X, not shape {shape}.",
            rows=len(points),
            shape=labels.shape,
        )
        raise ValueError(message)
    classes, positive = _two_classes(labels)
    weights = _class_weights(class_weight, classes, positive)
    C = None if C is None else float(C)
    low, high = (math.inf if C is None else C * weight for weight in weights)
    if C is not None and not _COST_RANGE[0] <= min(low, high) <= max(low, high) <= _COST_RANGE[1]:
        raise BeyondPrecision(tr("C = {C} is too extreme for float64.", C=number(C)))
    signs, costs = np.array([[-1.0, 1.0], [low, high]]).take(positive, axis=1)
    return Problem(points, signs, classes, kernel, C, costs)


def checked_points(X: ArrayLike, features: int | None = None) -> Floats:
    """X as a finite (m, n) array, where n must be `features` if that is given."""
    points = _floats(X, "X")
    if points.ndim != 2 or points.shape[1] == 0:
        message = tr(
            "X must have a row per point and a column per feature, not shape {shape}.",
            shape=points.shape,
        )
        raise ValueError(message)
    if features not in (None, points.shape[1]):
        message = tr(
            "X has {given} features, but the model was fitted on {wanted}.",
            given=points.shape[1],
            wanted=features,
        )
        raise ValueError(message)
    finite = np.isfinite(points)
    if np.count_nonzero(finite) < finite.size:
        row, column = np.argwhere(~finite)[0]
        message = tr(
            "X[{row}, {column}] is {value}; every value must be finite.",
            row=row,
            column=column,
            value=points[row, column],
        )
        raise ValueError(message)
    return points


def checked_warm_start(alpha: ArrayLike, rows: int) -> Floats:
    start = _floats(alpha, "warm_start")
    if start.shape != (rows,) or not np.isfinite(start).all():
        raise ValueError(tr("warm_start must hold {rows} finite numbers, one per row.", rows=rows))
    return start


def _floats(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype.kind != "c":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(tr("{name} must be a dense array of real numbers.", name=name))


def _two_classes(labels: NDArray[Any]) -> tuple[NDArray[Any], Flags]:
    """The two labels in sorted order, and which rows have the second."""
    try:
        if labels.dtype.kind not in "biuSU":  # those kinds have no missing value
            missing = labels != labels
            if labels.dtype == object:
                missing |= np.array([label is None for label in labels])
            if missing.any():
                raise ValueError(tr("The label of row {row} is missing.", row=missing.argmax()))
        differs = labels != labels[0]
        other = int(differs.argmax())
        if other == 0:
            raise OneClass(tr("Every point has the same label. An SVM needs two classes."))
        if np.count_nonzero(labels == labels[other]) != np.count_nonzero(differs):
            count = len(np.unique(labels))
            raise ValueError(tr("y has {count} different labels; fit needs two.", count=count))
        if labels[0] < labels[other]:
            return labels.take((0, other)), differs
        return labels.take((other, 0)), ~differs
    except TypeError:
        raise ValueError(tr("The labels must be of one kind, with none missing.")) from None


def _class_weights(given: ClassWeight, classes: NDArray[Any], positive: Flags) -> list[float]:
    if given is None:
        return [1.0, 1.0]
    if isinstance(given, str) and given == "balanced":
        m, count = len(positive), int(np.count_nonzero(positive))
        return [m / (2 * (m - count)), m / (2 * count)]
    if not isinstance(given, Mapping):
        raise ValueError(tr('class_weight must be None, "balanced" or a weight for each label.'))
    labels = classes.tolist()
    for label, weight in given.items():
        if label not in labels:
            raise ValueError(
                tr("class_weight names {label}, which is not in y.", label=repr(label))
            )
        if not (is_number(weight) and weight > 0):
            raise ValueError(
                tr(
                    "The weight of class {label} must be a finite number above 0.",
                    label=repr(label),
                )
            )
    return [float(given.get(label, 1.0)) for label in labels]
