"""Turn a caller's input into a `Problem`, or say what is wrong with it."""

import math
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.model.arrays import Flags, Floats, Indices
from svmviz.model.errors import BeyondPrecision, OneClass
from svmviz.model.kernels import Kernel, is_number
from svmviz.model.problem import Problem
from svmviz.text import number, tr

ClassWeight = Mapping[Any, float] | Literal["balanced"] | None

MAX_CLASSES = 100

_COST_RANGE = 1e-100, 1e100  # their squares must stay inside float64
_SIGNS = np.array([-1.0, 1.0])


def checked_problem(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float | None, class_weight: ClassWeight = None
) -> Problem:
    """The problem holds its own copies, so the caller may go on changing X and y."""
    points, labels = checked_labelled(X, y, kernel, C)
    classes, positive = _two_classes(labels)
    C = None if C is None else float(C)
    costs = checked_costs(C, class_weight, classes, positive).take(positive)
    return Problem(points, _SIGNS.take(positive), classes, kernel, C, costs)


def check_kernel(kernel: Kernel) -> None:
    if not isinstance(kernel, Kernel):
        raise ValueError(tr("kernel must be a svmviz.Kernel, not {value}.", value=repr(kernel)))


def check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        message = tr(
            "{name} must be one of {names}, not {value}.",
            name=name,
            names=", ".join(choices),
            value=repr(value),
        )
        raise ValueError(message)


def checked_labelled(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float | None
) -> tuple[Floats, NDArray[Any]]:
    """Check what every classifier needs. Return a copy of X, and one label for each row."""
    check_kernel(kernel)
    if not (C is None or (is_number(C) and C > 0)):
        message = tr(
            "C must be a finite number above 0, or None for a hard margin, not {value}.",
            value=repr(C),
        )
        raise ValueError(message)
    points, labels = _floats(X, "X"), np.asarray(y)
    if points.shape[:1] == labels.shape == (0,):
        raise OneClass(tr("There are no points yet. An SVM needs at least one of each class."))
    points = checked_points(points).copy()
    if labels.shape != (len(points),):
        message = tr(
            "y must have one label for each of the {rows} rows of X, not shape {shape}.",
            rows=len(points),
            shape=labels.shape,
        )
        raise ValueError(message)
    return points, labels


def checked_costs(
    C: float | None, class_weight: ClassWeight, classes: NDArray[Any], codes: Indices | Flags
) -> Floats:
    """C times each class's weight. `codes` holds each row's index into `classes`."""
    weights = _class_weights(class_weight, classes, codes)
    if C is None:
        return np.full(len(classes), math.inf)
    if not _COST_RANGE[0] <= C * min(weights) <= C * max(weights) <= _COST_RANGE[1]:
        raise BeyondPrecision(tr("C = {C} is too extreme for float64.", C=number(C)))
    return np.array([C * weight for weight in weights])


def checked_classes(labels: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The labels in sorted order, and each row's index among them."""
    try:
        _refuse_missing(labels)
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise _mixed_labels() from None
    if len(classes) == 1:
        raise _one_label()
    if len(classes) > MAX_CLASSES:
        message = tr(
            "y has {count} different labels, and the limit is {most}.",
            count=len(classes),
            most=MAX_CLASSES,
        )
        raise ValueError(message)
    return classes, codes


def checked_training_points(X: ArrayLike) -> Floats:
    """A copy of X, for a task that needs no classes."""
    points = _floats(X, "X")
    if points.shape[:1] == (0,):
        raise OneClass(tr("There are no points yet."))
    return checked_points(points).copy()


def checked_targets(y: ArrayLike, rows: int) -> Floats:
    """A copy of y, as one finite number per row."""
    targets = np.array(_floats(y, "y"))
    if targets.shape != (rows,):
        message = tr(
            "y must have one number for each of the {rows} rows of X, not shape {shape}.",
            rows=rows,
            shape=targets.shape,
        )
        raise ValueError(message)
    if not (finite := np.isfinite(targets)).all():
        row = finite.argmin()
        raise ValueError(
            tr("y[{row}] is {value}; every value must be finite.", row=row, value=targets[row])
        )
    return targets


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
    if finite.size and not finite.item(finite.argmin()):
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
    except TypeError, ValueError, OverflowError:
        pass
    raise ValueError(tr("{name} must be a dense array of real numbers.", name=name))


def _two_classes(labels: NDArray[Any]) -> tuple[NDArray[Any], Flags]:
    """The two labels in sorted order, and which rows have the second."""
    try:
        _refuse_missing(labels)
        first = labels == labels[0]
        other = int(first.argmin())
        if other == 0:
            raise _one_label()
        second = labels == labels[other]
        if np.count_nonzero(first) + np.count_nonzero(second) != len(labels):
            count = len(np.unique(labels))
            raise ValueError(tr("y has {count} different labels; fit needs two.", count=count))
        if labels[0] < labels[other]:
            return labels[: other + 1 : other].copy(), second
        return labels[other::-other].copy(), first
    except TypeError:
        raise _mixed_labels() from None


def _refuse_missing(labels: NDArray[Any]) -> None:
    if labels.dtype.kind not in "biuSU":  # those kinds have no missing value
        missing = labels != labels
        if labels.dtype == object:
            missing |= np.array([label is None for label in labels])
        if missing.any():
            raise ValueError(tr("The label of row {row} is missing.", row=missing.argmax()))


def _one_label() -> OneClass:
    return OneClass(tr("Every point has the same label. An SVM needs two classes."))


def _mixed_labels() -> ValueError:
    return ValueError(tr("The labels must be of one kind, with none missing."))


def _class_weights(
    given: ClassWeight, classes: NDArray[Any], codes: Indices | Flags
) -> list[float]:
    if given is None:
        return [1.0] * len(classes)
    if isinstance(given, str) and given == "balanced":
        return [len(codes) / (len(classes) * count) for count in np.bincount(codes).tolist()]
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
