"""Compiled rows of the kernel matrix, and weighted sums of them."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.model.bits import decay, tanh
from svmviz.model.compiled import compiled, inlined, inner
from svmviz.model.kernels import KERNELS, Kernel

LINEAR, POLY, RBF, SIGMOID = map(KERNELS.index, ("linear", "poly", "rbf", "sigmoid"))
UNDERFLOW = 650.0  # exp(−650) times a coefficient is about the least that float64 holds
NEVER = np.zeros(1, np.uint8)  # a stop flag that nobody sets

_TILE = 256  # points that stay in the processor's cache while every source visits them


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
    _add_rows_to(tuple(points), sources, weights, own, total, np.empty(_TILE), stop)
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
    """Add `weighted_rows` to `total`. `own` says that the sources are the points themselves."""
    if points.kind == LINEAR:
        for k in range(len(sources)):
            add_multiple(total, dot(weights, sources[k]), points.columns[k])
        return
    # K is symmetric, so with most weights in use it pays to compute only half of it.
    used = 0
    for j in range(len(weights)):
        used += weights[j] != 0
    mirror = own and 2 * used > len(weights) + _TILE
    gamma, cutoff, plane = points.gamma, points.cutoff, points.kind == RBF and len(sources) == 2
    for start in range(0, len(total), _TILE):
        if stop[0]:
            return
        part = total[start : start + _TILE]
        row = scratch[: len(part)]
        xs, ys = points.columns[0][start:], points.columns[len(sources) - 1][start:]
        left, right = xs[0] - points.reach, xs[len(part) - 1] + points.reach
        for j in range(start + len(part) if mirror else len(weights)):
            weight, both_ways = weights[j], mirror and j < start
            if not ((weight != 0 or both_ways) and left <= sources[0, j] <= right):
                continue
            if plane and not both_ways:  # in one pass
                x, y = sources[0, j], sources[1, j]
                for t in range(len(part)):
                    part[t] += weight * _bump(xs[t] - x, ys[t] - y, gamma, cutoff)
            else:
                fill_row(points, sources, j, start, row)
                add_multiple(part, weight, row)
                if both_ways:
                    total[j] += dot(row, weights[start:])


@inlined
def _bump(dx: float, dy: float, gamma: float, cutoff: float) -> float:
    return decay(gamma * (dx * dx + dy * dy), cutoff)


@inner
def fill_row(points: Points, sources: Floats, j: int, start: int, row: Floats) -> None:
    """row[t] = K(sources[:, j], point number start + t)."""
    columns, gamma, cutoff, size = points.columns, points.gamma, points.cutoff, len(row)
    if points.kind == RBF and len(columns) == 1:
        xs, x = columns[0][start:], sources[0, j]
        for t in range(size):
            row[t] = decay(gamma * (xs[t] - x) ** 2, cutoff)
        return
    if points.kind == RBF and len(columns) == 2:  # the plane, with the fewest passes
        xs, ys, x, y = columns[0][start:], columns[1][start:], sources[0, j], sources[1, j]
        for t in range(size):
            row[t] = _bump(xs[t] - x, ys[t] - y, gamma, cutoff)
        return

    for t in range(size):
        row[t] = 0.0
    for k in range(0, len(columns), 2):  # two features a pass; an odd last one gets no partner
        other = min(k + 1, len(columns) - 1)
        xs, ys, x, y = columns[k][start:], columns[other][start:], sources[k, j], sources[other, j]
        paired = 1.0 if other > k else 0.0
        if points.kind == RBF:  # differences, because ‖x‖² − 2x·z + ‖z‖² cancels far from 0
            for t in range(size):
                dx, dy = xs[t] - x, ys[t] - y
                row[t] += dx * dx + (dy * dy if paired else 0.0)
        else:
            for t in range(size):
                row[t] += xs[t] * x + ys[t] * (paired * y)

    if points.kind == RBF:
        for t in range(size):
            row[t] = decay(gamma * row[t], cutoff)
    elif points.kind == SIGMOID:
        for t in range(size):
            row[t] = tanh(gamma * row[t] + points.coef0)
    elif points.kind == POLY:
        for t in range(size):
            base, power = gamma * row[t] + points.coef0, 1.0
            for bit in range(7):  # square and multiply; the degree is below 2⁷
                power *= base if points.degree >> bit & 1 else 1.0
                base *= base
            row[t] = power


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
    return _count_up_to(xs, xs[j] - points.reach, j), _count_up_to(
        xs, xs[j] + points.reach, len(xs)
    )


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
