"""A nearly optimal β for many points with few explicit features, found from the primal side.

SMO and the active set move one or two variables at a time, so m points cost them about m² visits.
The primal has only n + 1 unknowns, v = (w, b). With z = (x, 1) and e = p − v·z, it is

    minimise ½‖w‖² + s·b + Σ max(lo·e, hi·e).

Round off the corner of each max, so that its slope is β = clip(anchor + c·e, lo, hi). Newton's
method minimises that in a few passes over the points. Then anchor at this β, sharpen the corners
by raising c, and repeat (the method of multipliers), until few points are left in a corner.
"""

import math
from typing import Any

import numpy as np

from svmviz.model.arrays import Floats
from svmviz.model.compiled import compiled
from svmviz.model.rows import add_multiple, compare, dot
from svmviz.solvers.search import Search

_LEAST_ENTRIES, _MAX_FEATURES = 2000, 130
_MAX_SHARPENINGS, _MAX_STEPS = 30, 40


def smoothed_guess(search: Search) -> Floats | None:
    """None where this method does not apply, would not pay, or loses its way."""
    gram, (n, m) = search.gram, search.gram.points.columns.shape
    pays = n * m >= _LEAST_ENTRIES and n <= min(_MAX_FEATURES, m / 5)
    if not (pays and gram.centre is not None and search.widest < math.inf):
        return None
    Z, v, e = np.vstack([gram.points.columns, np.ones(m)]), np.zeros(n + 1), search.p.copy()
    anchor, beta, change, corner = np.zeros(m), np.empty(m), np.empty(m), np.empty((m, n + 1))
    hessian, descent = np.empty((n + 1, n + 1)), np.empty(n + 1)
    c = min(search.widest / 2, 10 * n / gram.typical)
    for _ in range(_MAX_SHARPENINGS):
        primal = Z, v, e, anchor, c, search.lo, search.hi, search.s, beta
        for _ in range(_MAX_STEPS):
            search.cancel.check()
            free = _expand(primal, corner, hessian, descent)
            try:
                step = np.linalg.solve(hessian, descent)
            except np.linalg.LinAlgError:
                return None
            if _take(primal, step, change) < min(c, search.widest):
                break
        else:
            return None
        if free <= 2 * n + 10 or c > 100 * m * search.widest:
            break
        anchor[:], c = beta, 10 * c
    return beta


@compiled
def _expand(primal: tuple[Any, ...], corner: Floats, hessian: Floats, descent: Floats) -> int:
    """Fill in β, and the Hessian and negative gradient, both over c. Count the corners' points."""
    Z, v, e, anchor, c, lo, hi, s, beta = primal
    free, n = 0, len(v) - 1
    for i in range(len(e)):
        beta[i] = min(max(anchor[i] + c * e[i], lo[i]), hi[i])
    for i in range(len(e)):
        if (lo[i] < beta[i]) & (beta[i] < hi[i]):
            for k in range(n + 1):
                corner[free, k] = Z[k, i]
            free += 1
    for k in range(0, n + 1, 2):  # Σ zzᵀ over those points
        j = min(k + 1, n)
        compare(corner[:free], corner[:free], (k, j), 0, (hessian[k], hessian[j]), False)
    for k in range(n + 1):
        descent[k] = (dot(beta, Z[k]) - (v[k] if k < n else s)) / c
        hessian[k, k] += 1 / c if k < n else 1e-6  # b has no curvature of its own
    return free


@compiled
def _take(primal: tuple[Any, ...], step: Floats, change: Floats) -> float:
    """Move v, e and β to near the lowest point along `step`. Return about how far β was off."""
    Z, v, e, anchor, c, lo, hi, s, beta = primal
    n = len(v) - 1
    for i in range(len(e)):
        change[i] = step[n]
    for k in range(n):
        add_multiple(change, step[k], Z[k])
    base, bend = dot(step[:n], v) + s * step[n], dot(step[:n], step)
    first = base - dot(beta, change)  # the slope at t = 0
    t, low, high = 1.0, 0.0, math.inf
    for _ in range(50):  # Newton's method again, kept between low and high
        slope, curvature = base + t * bend, bend
        for i in range(len(e)):
            wanted = anchor[i] + c * (e[i] - t * change[i])
            beta[i] = min(max(wanted, lo[i]), hi[i])
            slope -= beta[i] * change[i]
            curvature += c * change[i] * change[i] * (beta[i] == wanted)
        if not (first < 0 and abs(slope) > -0.1 * first):
            break
        low, high = (t, high) if slope < 0 else (low, t)
        t -= slope / curvature
        if not low < t < high:
            t = (low + high) / 2 if high < math.inf else 4 * low
    add_multiple(v, t, step)
    add_multiple(e, -t, change)
    return math.sqrt(abs(first) * c)
