"""SMO's step, for the dual: minimise ½βᵀKβ − pᵀβ subject to lo ≤ β ≤ hi and Σβ = s.

With g = p − Kβ, adding t to β[i] and taking t from β[j] keeps Σβ and lowers the objective by

    t·(g[i] − g[j]) − ½t²·(K[i, i] + K[j, j] − 2K[i, j]).

i is the variable with the largest g that can rise. j is the partner for which the best t gains most
(Fan, Chen and Lin, 2005). One step costs two kernel rows, each of shape (m,).
"""

from svmviz.model.arrays import EPSILON, Floats
from svmviz.model.bits import UNRANKED, index_mask, rank, ranked_index
from svmviz.model.compiled import inlined, inner
from svmviz.model.kkt import extremes
from svmviz.model.rows import add_multiple
from svmviz.solvers.working_set import WorkingSet, entry, fetch, make_room, move, room


@inner
def pair_steps(work: WorkingSet, tolerance: float, flat: float, steps: int) -> int:
    """Take up to `steps` steps and return how many. A curvature below `flat` counts as `flat`."""
    g, diagonal = work.g, work.diagonal
    for step in range(steps):
        i, lowest = extremes(work.beta, g, work.lo, work.hi)
        if i < 0 or lowest < 0 or not g[i] - g[lowest] > tolerance or work.stop[0]:
            return step
        make_room(work, 2)
        a, z, start_i = fetch(work, i)
        row_i = work.cache[a:z]
        j = _partner(work, i, lowest, row_i, start_i, flat)
        a, z, start_j = fetch(work, j)
        row_j = work.cache[a:z]

        slope = g[i] - g[j]
        curvature = max(diagonal[i] + diagonal[j] - 2 * entry(row_i, j - start_i), flat)
        t = min(slope / curvature, room(work, i, 1.0), room(work, j, -1.0))
        move(work, i, t)
        move(work, j, -t)
        if len(row_i) == len(row_j) == len(g):
            for k in range(len(g)):
                g[k] -= t * (row_i[k] - row_j[k])
        else:  # each row is 0 outside its own band
            add_multiple(g[start_i:], -t, row_i)
            add_multiple(g[start_j:], t, row_j)
        last = work.last
        last[0], last[1], last[2], last[3], last[4] = i, j, slope, t, t < slope / curvature
    return steps


@inlined
def _partner(work: WorkingSet, i: int, lowest: int, row: Floats, start: int, flat: float) -> int:
    """The j that can fall with the largest slope²/curvature."""
    g, beta, lo = work.g[start:], work.beta[start:], work.lo[start:]
    diagonal, own, top = work.diagonal[start:], work.diagonal[i], work.g[i]
    mask, best = index_mask(len(work.g)), UNRANKED
    for t in range(len(row)):
        key = rank(_gain(top - g[t], own + diagonal[t] - 2 * row[t], flat), start + t, mask)
        best = max(best, key if (beta[t] > lo[t]) & (g[t] < top) else UNRANKED)
    # Outside the row's band every curvature is the same, so only the lowest g can win there.
    curvature = own + work.diagonal[lowest] - 2 * entry(row, lowest - start)
    best = max(best, rank(_gain(top - work.g[lowest], curvature, flat), lowest, mask))
    return ranked_index(best, mask)


@inlined
def _gain(slope: float, curvature: float, flat: float) -> float:
    return slope * slope / (curvature if curvature > flat else flat)


@inlined
def flat_curvature(typical: float) -> float:
    """The least curvature that stands out from the rounding of kernel values of that size."""
    return 16 * EPSILON * typical
