"""A decision function's values on a grid that covers the view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from pydantic import Field

from svmviz.experiment.schema import Value
from svmviz.experiment.training import Scaling
from svmviz.experiment.view import Box
from svmviz.model.arrays import Floats
from svmviz.model.functions import DecisionFunction, Expansion

_CELL_PIXELS = 6.0
_FINEST_CELL_PIXELS = 1.5
_WIDEST_CELL_PIXELS = 10.0
_MOST_CELLS_PER_SIDE = 700
_PADDING = np.array([[-4.0], [4.0]])  # pixels
# Smaller factors would multiply to subnormal numbers, which are slow.
_LEAST_EXPONENT = -300.0


class Window(Value):
    """The view and its size in CSS pixels."""

    box: Box
    width: float = Field(ge=1, le=20_000)
    height: float = Field(ge=1, le=20_000)

    @classmethod
    def around(
        cls, X: Floats, width: float, height: float, unit: Floats | None = None, rim: float = 0.08
    ) -> Self:
        """A window with all of X in sight, in which both axes' `unit` are equally long."""
        unit = np.ones(2) if unit is None else unit
        X = X if len(X) else np.zeros((1, 2))
        size = np.array([width, height])
        reach = (0.5 + rim) * ((np.ptp(X, axis=0) / unit / size).max() or 4 / height) * size * unit
        middle = (X.min(axis=0) + X.max(axis=0)) / 2
        reach = np.maximum(reach, np.maximum(1e-9 * np.abs(middle), 1e-20))
        (xmin, ymin), (xmax, ymax) = middle - reach, middle + reach
        return cls(box=Box(xmin=xmin, xmax=xmax, ymin=ymin, ymax=ymax), width=width, height=height)

    @property
    def corners(self) -> Floats:
        return np.array([[self.box.xmin, self.box.ymin], [self.box.xmax, self.box.ymax]])

    @property
    def padded_corners(self) -> Floats:
        """A little past the window, so that a line's end is never in sight."""
        return self.corners + _PADDING * self.pixel

    @property
    def pixel(self) -> Floats:
        """The size of one pixel along each axis, in the data's units."""
        box = self.box
        return np.array([(box.xmax - box.xmin) / self.width, (box.ymax - box.ymin) / self.height])


@dataclass(frozen=True, eq=False)
class Grid:
    xs: Floats
    ys: Floats
    values: Floats  # values[i, j] = f(xs[j], ys[i])


def _at_nodes(function: DecisionFunction, xs: Floats, ys: Floats) -> Floats:
    nodes = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
    return function(nodes).reshape(len(ys), len(xs))


def _gaussian(function: Expansion, xs: Floats, ys: Floats) -> Floats:
    """exp(−γ(Δx² + Δy²)) is a product of one factor per axis, so the grid is a matrix product."""

    def factors(axis: Floats, centres: Floats) -> Floats:
        exponents = np.subtract.outer(axis, centres)
        exponents *= exponents
        exponents *= -function.kernel.gamma
        return np.exp(np.maximum(exponents, _LEAST_EXPONENT, out=exponents), out=exponents)

    across, up = factors(xs, function.vectors[:, 0]), factors(ys, function.vectors[:, 1])
    return (up * function.coefficients) @ across.T + function.b


def _polynomial(function: Expansion, xs: Floats, ys: Floats) -> Floats:
    """A polynomial of degree d is fixed, exactly, by its values on (d + 1)² Chebyshev nodes."""
    degree = function.kernel.degree
    nodes = chebpts1(degree + 1)
    to_series = np.linalg.inv(chebvander(nodes, degree))
    known = _at_nodes(function, *(np.interp(nodes, [-1, 1], axis[[0, -1]]) for axis in (xs, ys)))
    across, up = (
        chebvander(np.linspace(-1, 1, len(axis)), degree) @ to_series for axis in (xs, ys)
    )
    return up @ known @ across.T


def _cells(function: DecisionFunction, window: Window, scaling: Scaling) -> list[int]:
    cell = np.full(2, _CELL_PIXELS)
    if isinstance(function, Expansion) and function.kernel.name == "rbf":
        # A narrow bump needs a finer grid, or its point is drawn on the wrong side.
        bump = scaling.unit / np.sqrt(2 * function.kernel.gamma) / window.pixel
        cell = np.minimum(np.maximum(bump / 2.5, _FINEST_CELL_PIXELS), _CELL_PIXELS)
        # A wide one bends so gently that larger cells do not show.
        cell = np.minimum(np.maximum(bump / 12, cell), _WIDEST_CELL_PIXELS)
    counts = (window.width / cell[0], window.height / cell[1])
    return [min(max(math.ceil(count), 8), _MOST_CELLS_PER_SIDE) for count in counts]


def _values(function: DecisionFunction, xs: Floats, ys: Floats) -> Floats:
    if not isinstance(function, Expansion):
        (w1, w2), (c1, c2) = function.w, function.centre
        return np.add.outer(w2 * (ys - c2) + function.offset, w1 * (xs - c1))
    if function.kernel.name == "rbf":
        return _gaussian(function, xs, ys)
    return (_polynomial if function.kernel.name == "poly" else _at_nodes)(function, xs, ys)


def sample_all(
    functions: Sequence[DecisionFunction],
    window: Window,
    scaling: Scaling,
    cells: Sequence[int] = (),
) -> list[Grid]:
    """Functions of one kernel, on one grid."""
    cells = cells or _cells(functions[0], window, scaling)
    xs, ys = (
        low + (high - low) / count * np.arange(count + 1)
        for (low, high), count in zip(window.padded_corners.T, cells, strict=True)
    )
    axes = [(axis - scaling.centre[k]) / scaling.unit[k] for k, axis in enumerate((xs, ys))]
    with np.errstate(over="ignore", invalid="ignore"):
        return [Grid(xs, ys, _values(function, *axes)) for function in functions]


def sample(function: DecisionFunction, window: Window, scaling: Scaling) -> Grid:
    """One cell holds a plane exactly."""
    cells = () if isinstance(function, Expansion) else (1, 1)
    return sample_all([function], window, scaling, cells)[0]
