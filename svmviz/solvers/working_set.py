"""The variables that a compiled loop is moving, with a bounded cache of their kernel rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import inlined, inner
from svmviz.model.rows import Points, band, fill_row

MAX_CACHED = 12_000_000  # kernel values
FACTS = 5


class WorkingSet(NamedTuple):
    """Every array has one entry per variable, unless it says otherwise."""

    points: Points
    diagonal: Floats
    lo: Floats
    hi: Floats
    beta: Floats
    g: Floats  # p − Kβ
    cache: Floats  # the bands of rows, end to end; it has room for at least two
    held: Indices  # (m, 3): a row's place in the cache, then its band, which ends at 0 if absent
    used: Indices  # (1,): how much of the cache is taken
    last: Floats  # (FACTS,): facts about the latest step, for a trace
    stop: NDArray[np.uint8]  # (1,): set by another thread


@inlined
def make_room(work: WorkingSet, rows: int) -> None:
    """Empty the cache unless it can take that many more rows."""
    if work.used[0] + rows * len(work.g) > len(work.cache):
        empty_cache(work)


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
def _compute(work: WorkingSet, i: int) -> None:
    start, stop = band(work.points, i)
    if work.used[0] + stop - start > len(work.cache):
        make_room(work, 1)
    at = work.used[0]
    fill_row(work.points, work.points.columns, i, start, work.cache[at : at + stop - start])
    work.held[i, 0], work.held[i, 1], work.held[i, 2] = at, start, stop
    work.used[0] = at + stop - start


@inlined
def room(work: WorkingSet, i: int, direction: float) -> float:
    """How far β[i] can go in that direction."""
    return work.hi[i] - work.beta[i] if direction > 0 else work.beta[i] - work.lo[i]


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
