"""The variables that a compiled loop is moving, with a bounded cache of their kernel rows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import inlined, inner
from svmviz.model.kkt import extremes
from svmviz.model.lanes import WIDTH, load, spread, store
from svmviz.model.rows import Points, band, fill_rows, tile_length
from svmviz.solvers.state import place

MAX_CACHED = 12_000_000  # kernel values; twice as many for more than a few features
FEW_FEATURES = 5  # with more, points have no close neighbours, and rows are worth keeping
MANY_FEATURES = 12  # with more, reading the points is most of a row's cost
FACTS = 5
TOGETHER = 16  # rows that are computed, or added up, in one pass


class WorkingSet(NamedTuple):
    """Every array has one entry per variable, unless it says otherwise."""

    points: Points
    diagonal: Floats
    lo: Floats
    hi: Floats
    beta: Floats
    g: Floats  # p − Kβ
    cache: Floats  # the bands of rows, end to end; it has room for at least `TOGETHER`
    held: Indices  # (m, 3): a row's place in the cache, then its band, which ends at 0 if absent
    used: Indices  # (1,): how much of the cache is taken
    queue: Indices  # (TOGETHER,): the rows that are being computed
    last: Floats  # (FACTS,): facts about the latest step, for a trace
    stop: NDArray[np.uint8]  # (1,): set by another thread


@inlined
def aligned(count: int) -> int:
    """Round up to whole lines of the processor's cache. A load across two takes twice as long."""
    return (count + 7) & -8


@inlined
def make_room(work: WorkingSet, rows: int) -> None:
    """Empty the cache unless it can take that many more rows."""
    if not _has_room(work, rows):
        empty_cache(work)


@inlined
def _has_room(work: WorkingSet, rows: int) -> bool:
    return bool(work.used[0] + rows * aligned(len(work.g)) <= len(work.cache))


@inlined
def empty_cache(work: WorkingSet) -> None:
    work.used[0] = 0
    for i in range(len(work.g)):
        work.held[i, 2] = 0


@inlined
def fetch(work: WorkingSet, i: int) -> tuple[int, int, int]:
    """Return a, z and start such that K[i, start + t] = cache[a:z][t], and 0 elsewhere."""
    if work.held[i, 2] == 0:
        _compute(work, i)
    at, start, stop = work.held[i, 0], work.held[i, 1], work.held[i, 2]
    return at, at + stop - start, start


@inner
def add_cached(work: WorkingSet, members: Indices, weights: Floats, total: Floats) -> None:
    """total += Σₖ weights[k]·K[members[k], :]."""
    held, cache = work.held, work.cache
    for first in range(0, len(members), TOGETHER):
        some, left, right = members[first : first + TOGETHER], len(total), 0
        make_room(work, TOGETHER)
        for i in some:
            fetch(work, i)
            left, right = min(left, held[i, 1]), max(right, held[i, 2])
        own = weights[first:]
        for t in range(left, right, WIDTH):  # a band begins and ends at a multiple of this
            lanes = load(total, t)
            for k in range(np.uint64(len(some))):
                i = np.uint64(some[k])  # unsigned, to spare the test for a negative index
                if held[i, 1] <= t < held[i, 2]:
                    lanes = lanes + spread(own[k]) * load(cache, held[i, 0] + t - held[i, 1])
            store(total, t, lanes)


@inlined
def entry(row: Floats, t: int) -> float:
    """row[t], and 0 outside its band."""
    return row[t] if 0 <= t < len(row) else 0.0


@inner
def _compute(work: WorkingSet, i: int) -> None:
    """Put row i in the cache. Any extra rows leave room for `TOGETHER` more."""
    points, held, queue = work.points, work.held, work.queue
    start, stop = band(points, i)
    if work.used[0] + aligned(stop - start) > len(work.cache):
        make_room(work, 1)
    queue[0], count, tile = i, 1, stop - start
    dear = len(points.columns) > MANY_FEATURES and points.reach == math.inf
    if dear and _has_room(work, 2 * TOGETHER):  # one reading of the points can serve more rows
        count, tile = _queue_likely(work), tile_length(points)
    for j in queue[:count]:
        held[j, 0], held[j, 1], held[j, 2] = work.used[0], start, stop
        work.used[0] += aligned(stop - start)
    for t in range(0, stop - start, tile):
        part, length = work.cache[t:], min(tile, stop - start - t)
        for k in range(0, count, 2):
            a, b = queue[k], queue[min(k + 1, count - 1)]
            rows = part[held[a, 0] :][:length], part[held[b, 0] :][:length]
            fill_rows(points, points.columns, (a, b), start + t, rows)


@inner
def _queue_likely(work: WorkingSet) -> int:
    """Queue absent rows that will soon be wanted too, from all over. Return the queue's length."""
    beta, g, lo, hi, count = work.beta, work.g, work.lo, work.hi, 1
    top, bottom = extremes(beta, g, lo, hi)
    level, far = (g[top] + g[bottom]) / 2, (g[top] - g[bottom]) / 4
    for part in range(1, TOGETHER):
        best, most = -1, far
        for t in range((part - 1) * len(g) // (TOGETHER - 1), part * len(g) // (TOGETHER - 1)):
            side = place(beta[t], lo[t], hi[t])
            urge = side * (level - g[t]) if side else math.inf
            if (urge > most) & (work.held[t, 2] == 0) & (t != work.queue[0]):
                best, most = t, urge
        work.queue[count] = best
        count += best >= 0
    return count


@inlined
def room(work: WorkingSet, i: int, direction: float) -> float:
    """How far β[i] can go in that direction."""
    up, down = work.hi[i] - work.beta[i], work.beta[i] - work.lo[i]  # both, to spare a branch
    return up if direction > 0 else down


@inlined
def move(work: WorkingSet, i: int, change: float) -> None:
    """Add `change` to β[i]. A step that ends on a bound, up to rounding, ends on it exactly."""
    if abs(change) >= room(work, i, change) * (1 - 1e-14):
        work.beta[i] = work.hi[i] if change > 0 else work.lo[i]
    else:
        work.beta[i] += change


@inner
def snap(beta: Floats, lo: Floats, hi: Floats, close: float) -> None:
    """Put each β that is within `close` of a bound on that bound."""
    for i in range(len(beta)):
        if beta[i] - lo[i] <= min(close, hi[i] - beta[i]):
            beta[i] = lo[i]
        elif hi[i] - beta[i] <= close:
            beta[i] = hi[i]
