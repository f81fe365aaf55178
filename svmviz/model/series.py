"""A sum of many wide RBF bumps in the plane, at a cost for each point instead of each pair.

Measure a source (s, t) and a point (u, v) from the middle of the points, in units of 1/√(2γ). Then

    K = exp(−½(s² + t²)) · exp(−½(u² + v²)) · Σ (su)ᵃ(tv)ᵇ / (a!·b!),

so all the sources together make one polynomial in u and v. The terms in a are at most those of a
Poisson distribution with mean |su|, which says how many reach the last digit of K(x, x) = 1.
"""

import math

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.model.bits import decay
from svmviz.model.compiled import inlined, inner
from svmviz.model.lanes import WIDTH, load, spread, store

_MOST_POWERS = 128
ROOM = _MOST_POWERS * (_MOST_POWERS + 1) + 3 * WIDTH

_LAST_TERM = 1e-17
_FURTHEST = 12.0  # in those units, so that no power overflows
_TERMS_PER_PAIR = 28  # that take as long as one kernel value
# A term has more rounding error than a kernel value. Over this many sources of like weight it
# averages out, and the sum is as accurate as one taken pair by pair.
_FEWEST_SOURCES = 50

Frame = tuple[float, float, float, float]  # the middle, and the scale of each axis
Powers = tuple[int, int, int]  # a, b and a + b stay below these


@inner
def add_series(
    columns: Floats,
    gamma: float,
    sources: Floats,
    weights: Floats,
    total: Floats,
    scratch: Floats,
    stop: NDArray[np.uint8],
) -> bool:
    """total += Σⱼ weights[j]·K(sources[:, j], x), unless going pair by pair is the better way."""
    used, mass, squares = 0, 0.0, 0.0
    for j in range(len(weights)):
        used += weights[j] != 0
        mass += abs(weights[j])
        squares += weights[j] * weights[j]
    if not mass * mass > _FEWEST_SOURCES * squares > 0:
        return False
    scale = math.sqrt(2 * gamma)
    frame = _middle(columns[0]), _middle(columns[-1]), scale, scale * (len(columns) - 1)
    u, v, radius = _extent(columns, frame, weights[:0])
    s, t, reach = _extent(sources, frame, weights)
    if not max(radius, reach) < _FURTHEST:
        return False
    powers = across, up, both = _needed(s * u), _needed(t * v), _needed(radius * reach)
    padded = -(-up // WIDTH) * WIDTH
    terms = across * up - max(0, across + up - both) ** 2 // 2
    cost = len(total) * (terms + 200) + used * 4 * across * padded
    if both > _MOST_POWERS or (across + 1) * padded + 3 * WIDTH > len(scratch):
        return False
    if cost > _TERMS_PER_PAIR * len(total) * min(used, len(total) // 2):
        return False
    table, spare = scratch[: across * padded].reshape(across, padded), scratch[across * padded :]
    _gather(sources, weights, frame, powers, table, spare, stop)
    _scatter(columns, table, frame, powers, total, spare, stop)
    return True


@inner
def _middle(xs: Floats) -> float:
    least, most = math.inf, -math.inf
    for t in range(len(xs)):
        least, most = min(least, xs[t]), max(most, xs[t])
    return (least + most) / 2


@inlined
def _placed(x: float, y: float, frame: Frame) -> tuple[float, float]:
    return (x - frame[0]) * frame[2], (y - frame[1]) * frame[3]


@inner
def _extent(columns: Floats, frame: Frame, weights: Floats) -> tuple[float, float, float]:
    """The largest |u|, |v| and √(u² + v²) of the points that have a weight, or of all."""
    xs, ys, across, up, square = columns[0], columns[-1], 0.0, 0.0, 0.0
    for t in range(len(xs)):
        if len(weights) == 0 or weights[t] != 0:
            u, v = _placed(xs[t], ys[t], frame)
            across, up, square = max(across, abs(u)), max(up, abs(v)), max(square, u * u + v * v)
    return across, up, math.sqrt(square)


@inner
def _needed(mean: float) -> int:
    count, term = 0, math.exp(-mean)
    while count <= mean or term > _LAST_TERM:
        count += 1
        term *= mean / count
    return count


@inner
def _gather(
    sources: Floats,
    weights: Floats,
    frame: Frame,
    powers: Powers,
    table: Floats,
    spare: Floats,
    stop: NDArray[np.uint8],
) -> None:
    """table[a, b] = the coefficient of uᵃvᵇ."""
    (across, up, both), padded = powers, table.shape[1]
    for a in range(across):
        for b in range(padded):
            table[a, b] = spare[b] = 0.0
    for j in range(len(weights)):
        if weights[j] == 0 or stop[0]:
            continue
        s, t = _placed(sources[0, j], sources[-1, j], frame)
        power = weights[j] * decay((s * s + t * t) / 2, 700.0)
        for b in range(up):
            spare[b], power = power, power * t
        for b in range(0, padded, WIDTH):
            lanes, power = load(spare, b), 1.0
            for a in range(min(across, both - b)):
                store(table[a], b, load(table[a], b) + spread(power) * lanes)
                power *= s
    factorial = 1.0
    for b in range(up):
        spare[b], factorial = 1 / factorial, factorial * (b + 1)
    factorial = 1.0
    for a in range(across):
        for b in range(up):
            table[a, b] *= spare[b] / factorial
        factorial *= a + 1


@inner
def _scatter(
    columns: Floats,
    table: Floats,
    frame: Frame,
    powers: Powers,
    total: Floats,
    spare: Floats,
    stop: NDArray[np.uint8],
) -> None:
    """Evaluate the polynomial by Horner's rule, at `WIDTH` points at a time."""
    across, up, both = powers
    for start in range(0, len(total), WIDTH):
        if stop[0]:
            return
        xs, ys = columns[0][start : start + WIDTH], columns[-1][start : start + WIDTH]
        us, vs, bells = spare[: len(xs)], spare[WIDTH:][: len(xs)], spare[2 * WIDTH :][: len(xs)]
        for k in range(len(xs)):
            x, y = _placed(xs[k], ys[k], frame)
            us[k], vs[k], bells[k] = x, y, decay((x * x + y * y) / 2, 700.0)
        u, v, outer = load(us, 0), load(vs, 0), spread(0.0)
        for a in range(across - 1, -1, -1):
            row, lanes = table[a], spread(0.0)
            for b in range(min(up, both - a) - 1, -1, -1):
                lanes = lanes * v + spread(row[np.uint64(b)])
            outer = outer * u + lanes
        store(total, start, load(total, start) + outer * load(bells, 0))
