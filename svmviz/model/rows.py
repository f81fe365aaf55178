"""Compiled rows of the kernel matrix, and weighted sums of them."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.model.bits import decay, tanh
from svmviz.model.compiled import compiled, inlined, inner
from svmviz.model.kernels import KERNELS, Kernel
from svmviz.model.lanes import WIDTH, load, spread, store
from svmviz.model.series import ROOM, add_series

LINEAR, POLY, RBF, SIGMOID = map(KERNELS.index, ("linear", "poly", "rbf", "sigmoid"))
UNDERFLOW = 650.0  # exp(−650) times a coefficient is about the least that float64 holds
NEVER = np.zeros(1, np.uint8)  # a stop flag that nobody sets

_TILE = 256

Pair = tuple[int, int]
Rows = tuple[Floats, Floats]


class Points(NamedTuple):
    """Points and their kernel, in the form that compiled loops take."""

    columns: Floats  # (n, m): one contiguous row per feature
    kind: int
    gamma: float
    degree: int
    coef0: float
    cutoff: float  # an RBF value is 0 from γ‖x − z‖² = cutoff on
    reach: float  # if finite, feature 0 is sorted, and K = 0 between points further apart in it


def columns_of(X: Floats) -> Floats:
    """A fresh transposed copy, so that no layout of the caller's needs its own compilation."""
    return X.T.astype(np.float64, order="C")


def points_of(
    kernel: Kernel, columns: Floats, cutoff: float = UNDERFLOW, reach: float = math.inf
) -> Points:
    kind = KERNELS.index(kernel.name)
    return Points(columns, kind, kernel.gamma, kernel.degree, kernel.coef0, cutoff, reach)


def weighted_rows(
    points: Points, sources: Floats, weights: Floats, stop: NDArray[np.uint8] = NEVER
) -> Floats:
    """Σⱼ weights[j]·K(sources[:, j], x) at each point x. It ends early once `stop` is set."""
    total, own = np.zeros(points.columns.shape[1]), sources is points.columns
    _add_rows_to(tuple(points), sources, weights, own, total, np.empty(ROOM), stop)
    return total


@compiled
def _add_rows_to(points: tuple[Any, ...], *arguments: Any) -> None:
    """numba takes a plain tuple from Python much faster than a named one."""
    add_rows(Points(*points), *arguments)


@inner
def add_rows(
    points: Points,
    sources: Floats,
    weights: Floats,
    own: bool,
    total: Floats,
    scratch: Floats,
    stop: NDArray[np.uint8],
) -> None:
    """Add `weighted_rows` to `total`. `own` says that the sources are the points themselves.

    `scratch` has room for two rows. With more, it may serve a series.
    """
    if points.kind == LINEAR:
        for k in range(len(sources)):
            add_multiple(total, dot(weights, sources[k]), points.columns[k])
        return
    # A series loses the digits of tiny values, so it is for callers that cut those off anyway.
    rough = is_plane(points) and points.cutoff < UNDERFLOW
    if rough and add_series(points.columns, points.gamma, sources, weights, total, scratch, stop):
        return
    # K is symmetric, so with most weights in use it pays to compute only half of it.
    used = 0
    for j in range(len(weights)):
        used += weights[j] != 0
    mirror, tile = own and 2 * used > len(weights) + _TILE, tile_length(points)
    for start in range(0, len(total), tile):
        if stop[0]:
            return
        xs = points.columns[0][start : start + tile]
        left, right = xs[0] - points.reach, xs[-1] + points.reach
        rows = scratch[: len(xs)], scratch[len(xs) : 2 * len(xs)]
        # A source before `mirrored` takes this tile's pull as well as giving its own.
        end, mirrored = (start + len(xs), start) if mirror else (len(weights), 0)
        waiting = -1  # a source that has no partner yet
        for j in range(end):
            if not ((weights[j] != 0 or j < mirrored) and left <= sources[0, j] <= right):
                continue
            if is_plane(points):
                _add_bumps(points, sources, j, start, weights, total, len(xs), j < mirrored)
            elif waiting < 0:
                waiting = j
            else:
                fill_rows(points, sources, (waiting, j), start, rows)
                _add_row(rows[0], waiting, start, weights, total, waiting < mirrored)
                _add_row(rows[1], j, start, weights, total, j < mirrored)
                waiting = -1
        if waiting >= 0:
            fill_rows(points, sources, (waiting, waiting), start, (rows[0], rows[0]))
            _add_row(rows[0], waiting, start, weights, total, waiting < mirrored)


@inlined
def _add_row(row: Floats, j: int, start: int, weights: Floats, total: Floats, back: bool) -> None:
    """Add source j's pull on the points from `start` on, and with `back` their pull on it."""
    add_multiple(total[start:], weights[j], row)
    if back:
        total[j] += dot(row, weights[start:])


@inner
def _add_bumps(
    points: Points,
    sources: Floats,
    j: int,
    start: int,
    weights: Floats,
    total: Floats,
    count: int,
    back: bool,
) -> None:
    """`fill_rows` and `_add_row` in one pass, for the plane."""
    xs, ys, x, y = (
        points.columns[0][start:],
        points.columns[-1][start:],
        sources[0, j],
        sources[-1, j],
    )
    part, theirs, weight, pull = total[start:], weights[start:], weights[j], 0.0
    if back:
        for t in range(count):
            value = _bump(points, xs[t] - x, ys[t] - y)
            part[t] += weight * value
            pull += theirs[t] * value
        total[j] += pull
    else:
        for t in range(count):
            part[t] += weight * _bump(points, xs[t] - x, ys[t] - y)


@inlined
def tile_length(points: Points) -> int:
    """As many points as stay in the processor's nearest cache while every source visits them."""
    return min(_TILE, max(2, 4096 // WIDTH // len(points.columns)) * WIDTH)


@inlined
def is_plane(points: Points) -> bool:
    """RBF on one or two features is the commonest case, and has loops with the fewest passes."""
    return points.kind == RBF and len(points.columns) <= 2


@inlined
def _bump(points: Points, dx: float, dy: float) -> float:
    return decay(points.gamma * _square(points, dx, dy), points.cutoff)


@inlined
def _square(points: Points, dx: float, dy: float) -> float:
    return (dx * dx + dy * dy) * (len(points.columns) / 2)  # a lone feature is both dx and dy


@inner
def fill_rows(points: Points, sources: Floats, pair: Pair, start: int, rows: Rows) -> None:
    """rows[k][t] = K(sources[:, pair[k]], point number start + t). For one row, name it twice."""
    if not is_plane(points):
        compare(points.columns, sources, pair, start, rows, points.kind == RBF)
    gamma, coef0, cutoff = points.gamma, points.coef0, points.cutoff
    for k in range(1 + (pair[0] != pair[1])):
        row = rows[k]
        if is_plane(points):  # two short loops overlap better in the processor than one long one
            xs, ys = points.columns[0][start:], points.columns[-1][start:]
            x, y = sources[0, pair[k]], sources[-1, pair[k]]
            for t in range(len(row)):
                row[t] = _square(points, xs[t] - x, ys[t] - y)
        if points.kind == RBF:
            for t in range(len(row)):
                row[t] = decay(gamma * row[t], cutoff)
        elif points.kind == SIGMOID:
            for t in range(len(row)):
                row[t] = tanh(gamma * row[t] + coef0)
        elif points.kind == POLY:
            for t in range(0, len(row), WIDTH):
                base = power = spread(gamma) * load(row, t) + spread(coef0)
                for _ in range(points.degree - 1):
                    power = power * base
                store(row, t, power)


@inner
def compare(
    columns: Floats, sources: Floats, pair: Pair, start: int, rows: Rows, apart: bool
) -> None:
    """rows[k][t] = ‖x − z‖² if `apart`, or else x·z, for x = sources[:, pair[k]], z = start + t.

    Reading z takes longer than the arithmetic, so a second row comes free.
    """
    i, j = pair
    for t in range(0, len(rows[0]), WIDTH):
        first = second = spread(0.0)
        if apart:  # differences, because ‖x‖² − 2x·z + ‖z‖² cancels far from 0
            for k in range(len(columns)):
                z = load(columns[k], start + t)
                a, b = spread(sources[k, i]) - z, spread(sources[k, j]) - z
                first, second = first + a * a, second + b * b
        else:
            for k in range(len(columns)):
                z = load(columns[k], start + t)
                first, second = (
                    first + spread(sources[k, i]) * z,
                    second + spread(sources[k, j]) * z,
                )
        store(rows[0], t, first)
        store(rows[1], t, second)


@inner
def add_multiple(total: Floats, weight: float, row: Floats) -> None:
    """total[:len(row)] += weight·row."""
    for t in range(len(row)):
        total[t] += weight * row[t]


@inner
def dot(a: Floats, b: Floats) -> float:
    """a·b[:len(a)]."""
    total = 0.0
    for t in range(len(a)):
        total += a[t] * b[t]
    return total


@inner
def band(points: Points, j: int) -> tuple[int, int]:
    """The range of points outside which row j is 0."""
    xs = points.columns[0]
    if points.reach == math.inf:
        return 0, len(xs)
    start = _count_up_to(xs, xs[j] - points.reach, j)
    stop = _count_up_to(xs, xs[j] + points.reach, len(xs))
    return start // WIDTH * WIDTH, min(-(-stop // WIDTH) * WIDTH, len(xs))  # whole vectors


@inner
def _count_up_to(xs: Floats, x: float, most: int) -> int:
    """How many of the first `most` sorted values are at most x."""
    least = 0
    while least < most:
        middle = (least + most) // 2
        if xs[middle] <= x:
            least = middle + 1
        else:
            most = middle
    return least
