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

from svmviz.model.arrays import Floats
from svmviz.model.compiled import inlined, inner
from svmviz.model.kkt import extremes
from svmviz.model.rows import add_multiple
from svmviz.solvers.cholesky import Factor, append, is_full, remove, solve_lower, solve_upper
from svmviz.solvers.working_set import WorkingSet, fetch, move, room

RUNNING, SETTLED, STALLED, FULL = range(4)
_NO_BLOCKER, _DEAD_END = -1, -2

_LEAST_PIVOT = 1e-13  # of the diagonal entry
_LEAST_FIRST_PIVOT = 1e-10  # stricter, because the first members come in no helpful order


@inner
def factorise(work: WorkingSet, factor: Factor, shift: float, scratch: Floats) -> None:
    """Start F with the free variables, as many as are independent."""
    for i in range(len(work.g)):
        if is_full(factor) or work.stop[0]:
            return
        if _is_free(work, i):
            _join_if_sound(work, factor, i, shift, _LEAST_FIRST_PIVOT, scratch)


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
            _join(work, factor, top, shift, _LEAST_PIVOT, scratch)

        level, spread = _level(g, factor)
        newcomer = top if g[top] - level > level - g[bottom] else bottom
        joins, sound = abs(g[newcomer] - level) > 100 * spread or 4 * spread < tolerance, True
        if joins:
            if is_full(factor):
                return step, FULL
            sound = _join(work, factor, newcomer, shift, _LEAST_PIVOT, scratch)
            slope = _direction(g, factor, level, sound, scratch)
            if not (slope > 0 and d[factor.size[0] - 1] * (g[newcomer] - level) > 0):
                factor.size[0] -= 1  # it would go the wrong way: F was not level enough yet
                joins, sound = False, True
        if not joins:
            slope = _direction(g, factor, level, sound, scratch)
        size = factor.size[0]
        blocker = _advance(work, factor, d, slope, limit, scratch[1][: len(g)])
        work.last[0] = size

        if not sound:
            factor.size[0] = size - 1
        if 0 <= blocker < factor.size[0]:
            remove(factor, blocker, scratch[1], scratch[2])
            if not sound and _is_free(work, newcomer):
                _join_if_sound(work, factor, newcomer, shift, _LEAST_PIVOT, scratch)
        elif blocker == _DEAD_END or (not joins and _level(g, factor)[1] > spread / 2):
            return step + 1, STALLED
    return steps, RUNNING


@inner
def _direction(g: Floats, factor: Factor, level: float, sound: bool, scratch: Floats) -> float:
    """Put the step d in scratch[0] and return gᵀd. Unless F is sound, only its newest pulls."""
    d, ones, members, size = scratch[0], scratch[1], factor.members, factor.size[0]
    for k in range(size):
        d[k] = g[members[k]] - level if sound or k == size - 1 else 0.0
        ones[k] = 1.0
    solve_lower(factor, ones, 0)
    first = 0
    while first < size and d[first] == 0:
        first += 1
    solve_lower(factor, d, first)
    overlap, length = 0.0, 0.0
    for k in range(size):
        overlap += ones[k] * d[k]
        length += ones[k] * ones[k]
    add_multiple(d, -overlap / length, ones[:size])  # overlap / length is b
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
    for k in range(len(members)):
        a, z, start = fetch(work, members[k])
        add_multiple(Kd[start:], d[k], work.cache[a:z])

    curvature = 0.0
    for k in range(len(members)):
        curvature += d[k] * Kd[members[k]]
    length, blocker = slope / curvature if curvature > 0 else math.inf, _NO_BLOCKER
    for k in range(len(members)):
        if room(work, members[k], d[k]) < length * abs(d[k]):
            length, blocker = room(work, members[k], d[k]) / abs(d[k]), k
        if limit < length * abs(d[k]):
            length, blocker = limit / abs(d[k]), _DEAD_END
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
def _join(
    work: WorkingSet, factor: Factor, i: int, shift: float, least: float, scratch: Floats
) -> bool:
    a, z, start = fetch(work, i)
    row, column = work.cache[a:z], scratch[1]
    for k in range(factor.size[0]):
        t = factor.members[k] - start
        column[k] = shift + (row[t] if 0 <= t < len(row) else 0.0)
    own = work.diagonal[i]
    return append(factor, i, column, own + shift, least * (abs(own) + shift))


@inlined
def _join_if_sound(
    work: WorkingSet, factor: Factor, i: int, shift: float, least: float, scratch: Floats
) -> None:
    if not _join(work, factor, i, shift, least, scratch):
        factor.size[0] -= 1


@inlined
def _is_free(work: WorkingSet, i: int) -> bool:
    return work.lo[i] < work.beta[i] < work.hi[i]
