"""The active-set step, for the dual: minimise ½βᵀKβ − pᵀβ subject to lo ≤ β ≤ hi and Σβ = s.

Hold every variable still except a set F. With g = p − Kβ, the best change d, of shape (|F|,), makes
g the same number b all over F:

    K[F, F]·d + b = g[F],    Σd = 0.

Go along d until the objective stops falling or a variable meets its bound and leaves F. Once g is
level on F, the variable that breaks its KKT condition most joins F. If none does, β is optimal.

F is kept small enough for K[F, F] + shift to have a Cholesky factor; the constant shift changes
nothing while Σd = 0. A newcomer that would break this, because K is singular or indefinite there,
is in F for one step only: along its d nothing curves upward, so the step runs to a bound.
"""

import math

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import inlined, inner
from svmviz.model.kkt import extremes
from svmviz.model.lanes import WIDTH, load, store
from svmviz.model.rows import LINEAR, add_multiple, dot
from svmviz.solvers.cholesky import (
    Factor,
    add_row,
    append,
    is_full,
    remove,
    solve_lower,
    solve_panel,
    solve_upper,
)
from svmviz.solvers.working_set import WorkingSet, add_cached, entry, fetch, move, room

RUNNING, SETTLED, STALLED, FULL = range(4)
_NO_BLOCKER, _DEAD_END = -1, -2

_LEAST_PIVOT = 1e-13  # of the diagonal entry
_LEAST_FIRST_PIVOT = 1e-10  # stricter, because the first members come in no helpful order


@inner
def factorise(work: WorkingSet, factor: Factor, shift: float, scratch: Floats) -> None:
    """Start F with the free variables, as many as are independent."""
    i, members = 0, factor.members
    rank = len(work.points.columns) + 1 if work.points.kind == LINEAR else len(work.g)
    while i < len(work.g) and factor.size[0] < rank and not (is_full(factor) or work.stop[0]):
        size = end = factor.size[0]
        while i < len(work.g) and end < min(size + WIDTH, len(members)):
            members[end] = i
            end += _is_free(work, i)
            i += 1
        if end > size:
            _join_batch(work, factor, members[size:end], shift, scratch[1])


@inner
def _join_batch(
    work: WorkingSet, factor: Factor, batch: Indices, shift: float, column: Floats
) -> None:
    """`_join` for the variables that are listed after F's, in one pass over the factor."""
    members, panel, size = factor.members, factor.panel, factor.size[0]
    first, edge = size, fetch(work, batch[0])[2]
    while first > 0 and members[first - 1] >= edge:  # K is 0 for the members before these
        first -= 1
    near = members[first : size + len(batch)]
    for lane in range(WIDTH):  # spare lanes repeat the last
        _gather(work, batch[min(lane, len(batch) - 1)], near, shift, panel[first:, lane])
    solve_panel(factor, panel, first, first)
    for lane in range(len(batch)):
        if is_full(factor):
            return
        i, k = batch[lane], factor.size[0]
        for t in range(first, k):
            column[t] = panel[t, lane]
        own = work.diagonal[i]
        least = _LEAST_FIRST_PIVOT * (abs(own) + shift)
        if add_row(factor, i, column[first:k], own + shift, least):
            store(panel[k], 0, load(panel[size + lane], 0))
            solve_panel(factor, panel, first, k)
        else:
            factor.size[0] = k


@inner
def newton_steps(
    work: WorkingSet,
    factor: Factor,
    shift: float,
    scratch: Floats,
    tolerance: float,
    limit: float,
    steps: int,
) -> tuple[int, int]:
    """Take up to `steps` steps; return how many, and why no more. `scratch` is (3, m + 2).

    A step that would move a variable further than `limit` is cut short there, and is the last.
    """
    g, d = work.g, scratch[0]
    for step in range(steps):
        top, bottom = extremes(work.beta, g, work.lo, work.hi)
        if top < 0 or bottom < 0 or not g[top] - g[bottom] > tolerance or work.stop[0]:
            return step, SETTLED
        if factor.size[0] == 0:
            _join(work, factor, top, shift, scratch)

        level, unevenness = _level(g, factor)
        newcomer = top if g[top] - level > level - g[bottom] else bottom
        joins, sound = (
            abs(g[newcomer] - level) > 100 * unevenness or 4 * unevenness < tolerance,
            True,
        )
        if joins:
            if is_full(factor):
                return step, FULL
            sound = _join(work, factor, newcomer, shift, scratch)
            slope = _direction(g, factor, level, factor.size[0] - 1, d)
            if not (slope > 0 and d[factor.size[0] - 1] * (g[newcomer] - level) > 0):
                factor.size[0] -= 1  # it would go the wrong way: F was not level enough yet
                joins, sound = False, True
        if not joins:
            slope = _direction(g, factor, level, 0, d)
        size = factor.size[0]
        blocker = _advance(work, factor, d, slope, limit, scratch[1][: len(g)])
        work.last[0] = size

        if not sound:
            factor.size[0] = size - 1
        if 0 <= blocker < factor.size[0]:
            remove(factor, blocker, scratch[1], scratch[2])
            again = not sound and _is_free(work, newcomer)  # it may fit in the blocker's place
            if again and not _join(work, factor, newcomer, shift, scratch):
                factor.size[0] -= 1
        elif blocker == _DEAD_END or (not joins and _level(g, factor)[1] > unevenness / 2):
            return step + 1, STALLED
    return steps, RUNNING


@inner
def _direction(g: Floats, factor: Factor, level: float, first: int, d: Floats) -> float:
    """Find the step d and return gᵀd. The members before `first` count as level already."""
    members, size = factor.members, factor.size[0]
    for k in range(size):
        d[k] = g[members[k]] - level if k >= first else 0.0
    solve_lower(factor, d, first)
    ones = factor.ones[:size]
    add_multiple(d, -dot(ones, d) / dot(ones, ones), ones)  # that ratio is b
    solve_upper(factor, d)
    drift = 0.0  # rounding must not add up in Σβ
    for k in range(size):
        drift += d[k]
    slope = 0.0
    for k in range(size):
        d[k] -= drift / size
        slope += d[k] * (g[members[k]] - level)
    return slope


@inner
def _advance(
    work: WorkingSet, factor: Factor, d: Floats, slope: float, limit: float, Kd: Floats
) -> int:
    """Move to the lowest point along d in the box. Return the place in F of what blocked it."""
    members = factor.members[: factor.size[0]]
    for t in range(len(Kd)):
        Kd[t] = 0.0
    add_cached(work, members, d, Kd)

    curvature = 0.0
    for k in range(len(members)):
        curvature += d[k] * Kd[members[k]]
    length, blocker = slope / curvature if curvature > 0 else math.inf, _NO_BLOCKER
    for k in range(len(members)):
        free_run, speed = room(work, members[k], d[k]), abs(d[k])
        if min(free_run, limit) < length * speed:
            length, blocker = min(free_run, limit) / speed, k if free_run <= limit else _DEAD_END
    if not (slope > 0 and length < math.inf):
        return _DEAD_END

    for k in range(len(members)):
        if d[k] != 0 and length > 0:
            move(work, members[k], length * d[k])
    add_multiple(work.g, -length, Kd)
    return blocker


@inner
def _level(g: Floats, factor: Factor) -> tuple[float, float]:
    """The middle of g over F, and the furthest that it strays from there."""
    lowest, highest = math.inf, -math.inf
    for k in range(factor.size[0]):
        lowest, highest = min(lowest, g[factor.members[k]]), max(highest, g[factor.members[k]])
    return (highest + lowest) / 2, (highest - lowest) / 2


@inner
def _join(work: WorkingSet, factor: Factor, i: int, shift: float, scratch: Floats) -> bool:
    column = scratch[1]
    _gather(work, i, factor.members[: factor.size[0]], shift, column)
    own = work.diagonal[i]
    return append(factor, i, column, own + shift, _LEAST_PIVOT * (abs(own) + shift))


@inlined
def _gather(work: WorkingSet, i: int, others: Indices, shift: float, column: Floats) -> None:
    """column = K[others, i] + shift."""
    a, z, start = fetch(work, i)
    row = work.cache[a:z]
    for k in range(len(others)):
        column[k] = shift + entry(row, others[k] - start)


@inlined
def _is_free(work: WorkingSet, i: int) -> bool:
    return work.lo[i] < work.beta[i] < work.hi[i]
