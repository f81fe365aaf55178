"""Momentum for long runs of SMO.

In a flat valley SMO zigzags, and a burst of steps drifts much as the previous burst did. So after
each burst β glides on along that drift (Nesterov, 1983). g is linear in β, so it glides along
without a single kernel row. A burst that ends worse than the one before it drops the momentum.
"""

from svmviz.model.arrays import Floats
from svmviz.model.bits import UNRANKED, index_mask, rank, ranked_index
from svmviz.model.compiled import inner
from svmviz.model.rows import add_multiple
from svmviz.solvers.working_set import WorkingSet, fetch, move, room


@inner
def glide(work: WorkingSet, earlier_beta: Floats, earlier_g: Floats, run: int) -> int:
    """`run` counts the glides since the momentum was dropped. Return its next value."""
    beta, g, gain = work.beta, work.g, 0.0
    for t in range(len(g) if run else 0):
        gain += (g[t] + earlier_g[t]) * (beta[t] - earlier_beta[t])  # twice the objective's fall
    if not gain > 0:
        for t in range(len(g)):
            earlier_beta[t], earlier_g[t] = beta[t], g[t]
        return 1
    share = run / (run + 3)
    for t in range(len(g)):
        earlier_beta[t], beta[t] = beta[t], beta[t] + share * (beta[t] - earlier_beta[t])
        earlier_g[t], g[t] = g[t], g[t] + share * (g[t] - earlier_g[t])
    for i in range(len(g)):
        if not work.lo[i] <= beta[i] <= work.hi[i]:
            _hand_over(work, i)
    return run + 1


@inner
def _hand_over(work: WorkingSet, i: int) -> None:
    """Put β[i] back on the bound that it overshot. Others take the excess, which keeps Σβ."""
    bound = min(max(work.beta[i], work.lo[i]), work.hi[i])
    excess, work.beta[i] = work.beta[i] - bound, bound
    a, z, start = fetch(work, i)
    add_multiple(work.g[start:], excess, work.cache[a:z])
    first = max(0, _most_alike(work, work.cache[a:z], start, excess))
    for k in range(first, first + len(work.g)):  # from there on, whoever has room
        j = k % len(work.g)
        amount = min(abs(excess), room(work, j, excess))
        if amount > 0:
            change = amount if excess > 0 else -amount
            move(work, j, change)
            a, z, start = fetch(work, j)
            add_multiple(work.g[start:], -change, work.cache[a:z])
            excess -= change
            if excess == 0:
                return


@inner
def _most_alike(work: WorkingSet, row: Floats, start: int, change: float) -> int:
    """The free variable with the largest K in `row` that can take `change`, or else −1."""
    beta, lo, hi = work.beta[start:], work.lo[start:], work.hi[start:]
    mask, best = index_mask(len(work.g)), UNRANKED
    down, up = min(change, 0.0), max(change, 0.0)
    for t in range(len(row)):
        fits = (lo[t] < beta[t] + down) & (beta[t] + up < hi[t])
        best = max(best, rank(row[t], start + t, mask) if fits else UNRANKED)
    return ranked_index(best, mask)
