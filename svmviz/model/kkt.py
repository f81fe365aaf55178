"""How far a point is from the optimality (KKT) conditions of the dual.

With g = p − Kβ, β is optimal exactly when one number b has g ≤ b wherever β can rise and g ≥ b
wherever β can fall. That number is the classifier's offset.
"""

import math
from typing import NamedTuple

from svmviz.model.arrays import EPSILON, Floats
from svmviz.model.bits import UNRANKED, index_mask, rank, ranked_index
from svmviz.model.compiled import compiled, inlined


class Conditions(NamedTuple):
    top: float  # the largest g that can rise, so the least b
    bottom: float  # the smallest g that can fall, so the greatest b
    level: float  # the best b: the mean g of the free variables, or else the middle of that range
    free: int  # variables strictly between their bounds
    mass: float  # Σ|β|
    size: float  # of the terms in Kβ, before they cancel
    violation: float  # top − bottom
    noise: float  # the rounding error to expect in g


def conditions(
    beta: Floats, g: Floats, lo: Floats, hi: Floats, diagonal: Floats, typical: float
) -> Conditions:
    """`diagonal` is K's, and `typical` its usual size."""
    return Conditions(*survey(beta, g, lo, hi, diagonal, typical))


@compiled
def survey(
    beta: Floats, g: Floats, lo: Floats, hi: Floats, diagonal: Floats, typical: float
) -> tuple[float, float, float, int, float, float, float, float]:
    """The fields of `Conditions`."""
    i, j = extremes(beta, g, lo, hi)
    top, bottom = g[i] if i >= 0 else -math.inf, g[j] if j >= 0 else math.inf
    free, total, mass, weighted = 0, 0.0, 0.0, 0.0
    for t in range(len(beta)):
        is_free = (beta[t] > lo[t]) & (beta[t] < hi[t])
        free += is_free
        total += g[t] * is_free
        mass += abs(beta[t])
        weighted += abs(beta[t]) * math.sqrt(max(abs(diagonal[t]), typical) * typical)
    if free:
        level = total / free
    elif i >= 0 and j >= 0:
        level = (top + bottom) / 2
    else:
        level = g[max(i, j)]
    return top, bottom, level, free, mass, weighted, top - bottom, EPSILON * (1 + weighted)


@inlined
def extremes(beta: Floats, g: Floats, lo: Floats, hi: Floats) -> tuple[int, int]:
    """The variables that most want to rise and to fall, or −1 where none can."""
    mask = index_mask(len(g))
    rising, falling = UNRANKED, UNRANKED
    for t in range(len(g)):
        up = rank(g[t], t, mask)
        down = up ^ ~mask  # the rank of −g[t]
        rising = max(rising, up if beta[t] < hi[t] else UNRANKED)
        falling = max(falling, down if beta[t] > lo[t] else UNRANKED)
    return ranked_index(rising, mask), ranked_index(falling, mask)
