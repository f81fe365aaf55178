"""Which variables a round moves. Each rule lists them in `state.indices` and returns how many."""

import math

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import inner
from svmviz.model.kkt import Conditions, extremes
from svmviz.model.rows import compare, is_plane
from svmviz.solvers.state import BETA, CHOSEN, HI, LO, SPARE, G, State, place

_SCATTER = 2654435769  # 2³² over the golden ratio: its multiples follow no period in the rows
_POINTS_PER_BUMP = 800  # for each unit of γ × variance


@inner
def near_margin(state: State, kkt: Conditions) -> int:
    """The free variables, the violators, and those nearest to violating."""
    table, m = state.table, state.table.shape[1]
    if m <= 400 or (kkt.mass == 0 and not _sample_will_do(state)):
        return m
    safety, level = table[SPARE], kkt.level  # below 0 for a violator
    if kkt.mass == 0:  # every variable violates, and a sample shows roughly where the margin is
        for t in range(m):
            safety[t] = (t * _SCATTER & 0xFFFFFFFF) / 2.0**32
        return _list_up_to(safety, 5 / math.sqrt(m), state.indices)
    for t in range(m):
        safety[t] = place(table[BETA, t], table[LO, t], table[HI, t]) * (table[G, t] - level)
    wanted = _count_up_to(safety, 0.0) + 100 + kkt.free // 3
    if wanted > 0.8 * m:
        return m
    return _list_up_to(safety, _quantile(safety, wanted), state.indices)


@inner
def _sample_will_do(state: State) -> bool:
    """For a first round, if each RBF bump in the plane covers many points."""
    points, spread = state.points, 0.0
    n, m = points.columns.shape
    if state.plan.rounds > 1 or not is_plane(points):
        return False
    for k in range(n):
        xs, mean = points.columns[k], 0.0
        for t in range(m):
            mean += xs[t] / m
        for t in range(m):
            spread += (xs[t] - mean) ** 2 / m
    return bool(m > _POINTS_PER_BUMP * points.gamma * spread)


@inner
def near_worst(state: State, kkt: Conditions) -> int:
    """The neighbours of the two worst violators, except those that rest firmly on a bound.

    With an RBF kernel it is close points that make the valley flat, so a Newton round on a
    neighbourhood does the work of very many SMO steps, without the cost of a large factor.
    """
    table, columns, gamma = state.table, state.points.columns, state.points.gamma
    beta, g, lo, hi = table[BETA], table[G], table[LO], table[HI]
    distance, other = table[SPARE], table[CHOSEN]
    top, bottom = extremes(beta, g, lo, hi)
    compare(columns, columns, (top, bottom), 0, (distance, other), True)
    level, firmly = kkt.level, kkt.violation * 0.15
    for t in range(len(g)):
        side, nearer = place(beta[t], lo[t], hi[t]), gamma * min(distance[t], other[t])
        distance[t] = nearer if side * (g[t] - level) <= firmly else math.inf
        other[t] = nearer if side == 0 else math.inf
    distance[top] = distance[bottom] = 0.0
    radius = _quantile(other, 70 + kkt.free // 25)  # around that many free variables
    return _list_up_to(distance, radius, state.indices)


@inner
def _quantile(values: Floats, wanted: int) -> float:
    """A limit above 0 with just over `wanted` values up to it, by bisection."""
    low, high = 0.0, math.inf
    for _ in range(60):
        middle = (low + high) / 2 if high < math.inf else 8 * low + 0.5
        count = _count_up_to(values, middle)
        if count <= wanted:
            low = middle
        else:
            high = middle
            if count <= 1.03 * wanted + 10:
                break
    return high


@inner
def _count_up_to(values: Floats, limit: float) -> int:
    count = 0
    for t in range(len(values)):
        count += values[t] <= limit
    return count


@inner
def _list_up_to(values: Floats, limit: float, chosen: Indices) -> int:
    count = 0
    for t in range(len(values)):
        chosen[count] = t
        count += values[t] <= limit
    return count
