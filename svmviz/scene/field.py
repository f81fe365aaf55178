"""A decision function's values on a grid that covers the view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.polynomial.chebyshev import chebpts1, chebvander
from pydantic import Field

from svmviz.experiment.schema import Value
from svmviz.experiment.training import Scaling
from svmviz.experiment.view import Box
from svmviz.model.arrays import Floats
from svmviz.model.bits import decay
from svmviz.model.functions import DecisionFunction, Expansion

_CELL_PIXELS = 6.0
_FINEST_CELL_PIXELS = 1.5
_WIDEST_CELL_PIXELS = 10.0
_MOST_CELLS_PER_SIDE = 700
_PADDING = 4.0  # pixels
_NEGLIGIBLE = 1e-12  # of a score
_MANY_TERMS = {"rbf": 200, "sigmoid": 20}  # from here on a series is quicker
_SERIES_DEGREE = 32
_CONVERGED = 1e-5  # of a score, left in the last terms of a series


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
        box = self.box
        across = _PADDING * (box.xmax - box.xmin) / self.width
        up = _PADDING * (box.ymax - box.ymin) / self.height
        return np.array([[box.xmin - across, box.ymin - up], [box.xmax + across, box.ymax + up]])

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


@register_jitable(fastmath={"contract"})
def _bell(axis: Floats, centre: float, gamma: float, reach: float, out: Floats) -> tuple[int, int]:
    """The first node within `reach` of the centre, and how many are. `out` gets their exp(−γΔ²)."""
    first = int(np.searchsorted(axis, centre - reach))
    near = axis[first : np.searchsorted(axis, centre + reach)]
    for j in range(len(near)):
        out[j] = decay(gamma * (near[j] - centre) ** 2, 700.0)
    return first, len(near)


@njit(cache=True, nogil=True)
def _bumps(
    xs: Floats, ys: Floats, centres: Floats, heights: Floats, gamma: float, b: float
) -> Floats:
    """exp(−γ(Δx² + Δy²)) is one factor per axis, and matters only near its centre."""
    values, across, up = np.full((len(ys), len(xs)), b), np.empty(len(xs)), np.empty(len(ys))
    for k in range(len(heights)):
        reach = math.sqrt(max(0.0, math.log(abs(heights[k]) / _NEGLIGIBLE + 1e-300)) / gamma)
        left, columns = _bell(xs, centres[k, 0], gamma, reach, across)
        bottom, rows = _bell(ys, centres[k, 1], gamma, reach, up)
        for i in range(rows):
            height, row = heights[k] * up[i], values[bottom + i, left : left + columns]
            for j in range(columns):
                row[j] += height * across[j]
    return values


def _gaussian(function: Expansion, xs: Floats, ys: Floats) -> Floats:
    # Copies, so that read-only or strided arrays do not need compiling for.
    centres, heights = np.array(function.vectors, order="C"), np.array(function.coefficients)
    return _bumps(xs, ys, centres, heights, float(function.kernel.gamma), float(function.b))


def _direct(function: Expansion, xs: Floats, ys: Floats) -> Floats:
    return (_gaussian if function.kernel.name == "rbf" else _at_nodes)(function, xs, ys)


@cache
def _to_series(degree: int) -> Floats:
    return np.asarray(np.linalg.inv(chebvander(chebpts1(degree + 1), degree)), float)


def _series(function: Expansion, xs: Floats, ys: Floats, degree: int) -> Floats:
    """The Chebyshev coefficients of the polynomial that equals f on (degree + 1)² nodes."""
    nodes = (np.interp(chebpts1(degree + 1), [-1, 1], axis[[0, -1]]) for axis in (xs, ys))
    return _to_series(degree) @ _direct(function, *nodes) @ _to_series(degree).T


def _from_series(series: Floats, xs: Floats, ys: Floats) -> Floats:
    across, up = (chebvander(np.linspace(-1, 1, len(axis)), len(series) - 1) for axis in (xs, ys))
    return up @ series @ across.T


def _is_gentle(function: Expansion, xs: Floats, ys: Floats) -> bool:
    """Whether every term bends so little across the view that none can hide between nodes."""
    gamma, spans = function.kernel.gamma, np.array([xs[-1] - xs[0], ys[-1] - ys[0]])
    if function.kernel.name == "rbf":
        return bool(gamma * spans.max() ** 2 < 60)
    return bool(gamma * np.abs(function.vectors * spans).max(initial=0) < 8)


def detail(function: DecisionFunction, window: Window, scaling: Scaling) -> float | None:
    """An RBF bump's standard deviation, in pixels."""
    if not isinstance(function, Expansion) or function.kernel.name != "rbf":
        return None
    return float(min((scaling.unit / window.pixel).tolist())) / math.sqrt(2 * function.kernel.gamma)


def _finest_cell(functions: Sequence[DecisionFunction]) -> float:
    """Several functions share the time, and thousands of points cover the finest lines anyway."""
    terms = max(len(f.vectors) if isinstance(f, Expansion) else 0 for f in functions)
    return float(_FINEST_CELL_PIXELS * max(len(functions), terms / 1200) ** 0.3)


def _cells(functions: Sequence[DecisionFunction], window: Window, scaling: Scaling) -> list[int]:
    cell, finest = _CELL_PIXELS, _finest_cell(functions)
    if bump := detail(functions[0], window, scaling):
        # A narrow bump needs a finer grid, or its point is drawn on the wrong side. A wide one
        # bends so gently that larger cells do not show.
        cell = min(max(bump / 2.5, finest), _CELL_PIXELS)
        cell = min(max(bump / 12, cell), _WIDEST_CELL_PIXELS)
    counts = (window.width / cell, window.height / cell)
    return [min(max(math.ceil(count), 8), _MOST_CELLS_PER_SIDE) for count in counts]


def _values(function: DecisionFunction, xs: Floats, ys: Floats) -> Floats:
    if not isinstance(function, Expansion):
        (w1, w2), (c1, c2) = function.w, function.centre
        return np.add.outer(w2 * (ys - c2) + function.offset, w1 * (xs - c1))
    if function.kernel.name == "poly":  # which its series equals exactly
        return _from_series(_series(function, xs, ys, function.kernel.degree), xs, ys)
    if len(function.vectors) > _MANY_TERMS[function.kernel.name] and _is_gentle(function, xs, ys):
        series = _series(function, xs, ys, _SERIES_DEGREE)
        if np.abs([series[-2:], series.T[-2:]]).sum() < _CONVERGED:
            return _from_series(series, xs, ys)
    return _direct(function, xs, ys)


@njit(cache=True, nogil=True)
def _axis(low: float, high: float, cells: int, centre: float, unit: float) -> tuple[Floats, Floats]:
    """The nodes in the data's units, and as the solver sees them."""
    nodes, scaled = np.empty(cells + 1), np.empty(cells + 1)
    for k in range(cells + 1):
        nodes[k] = low + (high - low) / cells * k
        scaled[k] = (nodes[k] - centre) / unit
    return nodes, scaled


def sample_all(
    functions: Sequence[DecisionFunction],
    window: Window,
    scaling: Scaling,
    cells: Sequence[int] = (),
) -> list[Grid]:
    """Functions of one kernel, on one grid."""
    cells = cells or _cells(functions, window, scaling)
    ends = window.padded_corners.tolist()
    (xs, across), (ys, up) = map(
        _axis, *ends, cells, scaling.centre.tolist(), scaling.unit.tolist(), strict=True
    )
    with np.errstate(over="ignore", invalid="ignore"):
        return [Grid(xs, ys, _values(function, across, up)) for function in functions]


def sample(function: DecisionFunction, window: Window, scaling: Scaling) -> Grid:
    """One cell holds a plane exactly."""
    cells = () if isinstance(function, Expansion) else (1, 1)
    return sample_all([function], window, scaling, cells)[0]
