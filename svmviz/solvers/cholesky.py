"""A Cholesky factor L·Lᵀ of a symmetric matrix that gains and loses rows.

Each row of L is stored from its first non-zero entry to the diagonal. For a narrow kernel on sorted
points that is a thin band, and every operation costs only as much as the band.
"""

import math
from typing import NamedTuple

import numpy as np

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import inlined, inner
from svmviz.model.lanes import load, spread, store
from svmviz.model.rows import add_multiple, dot

MAX_ENTRIES = 8_000_000


class Factor(NamedTuple):
    entries: Floats  # the rows, end to end
    starts: Indices  # row k is entries[starts[k] : starts[k + 1]]
    members: Indices  # the variable that each row stands for
    size: Indices  # (1,): the number of rows
    ones: Floats  # L⁻¹·1, kept up to date like one more row of L
    panel: Floats  # (len(members), WIDTH): room for columns that are about to join


@inlined
def is_full(factor: Factor) -> bool:
    size = factor.size[0]
    return size == len(factor.members) or factor.starts[size] + size >= len(factor.entries)


@inner
def append(factor: Factor, member: int, column: Floats, corner: float, least: float) -> bool:
    """Border the matrix with `column`, which is overwritten, and `corner`.

    If the new pivot is not above `least`, the matrix would not be safely positive definite. Then a
    stand-in takes its place and the result is false: the caller must `remove` that row again.
    """
    column = column[: factor.size[0]]
    solve_lower(factor, column, _leading_zeros(column))
    return add_row(factor, member, column, corner, least)


@inner
def add_row(factor: Factor, member: int, solved: Floats, corner: float, least: float) -> bool:
    """The rest of `append`. `solved` is the end of L⁻¹·column, which is 0 before that."""
    size, tail = factor.size[0], solved[_leading_zeros(solved) :]
    pivot = corner - dot(tail, tail)
    row = factor.entries[factor.starts[size] :]
    for t in range(len(tail)):
        row[t] = tail[t]
    row[len(tail)] = math.sqrt(pivot if pivot > least else 1e12 * least)
    factor.ones[size] = (1 - dot(tail, factor.ones[size - len(tail) :])) / row[len(tail)]
    factor.starts[size + 1] = factor.starts[size] + len(tail) + 1
    factor.members[size] = member
    factor.size[0] = size + 1
    return pivot > least


@inlined
def _leading_zeros(values: Floats) -> int:
    first = 0
    while first < len(values) and values[first] == 0:
        first += 1
    return first


@inner
def remove(factor: Factor, k: int, cosines: Floats, sines: Floats) -> None:
    """Delete row and column k. Rotations fold the lost column into the rows below it."""
    entries, starts, size = factor.entries, factor.starts, factor.size[0]
    write, read = starts[k], starts[k + 1]
    for i in range(k + 1, size):
        row = entries[read : starts[i + 1]]
        read, first = starts[i + 1], i + 1 - len(row)
        new = entries[write:]
        kept = max(k - first, 0)  # entries to the left of column k
        for t in range(kept):
            new[t] = row[t]
        lost = row[kept] if first <= k else 0.0
        column = max(first, k + 1)
        old, new = row[column - first : -1], new[kept:]
        lost = _rotate(old, lost, cosines[column:], sines[column:], new)
        pivot = row[len(row) - 1]
        if abs(lost) < 1e-40 * pivot:  # before it fades into slow subnormal numbers
            lost = 0.0
        length = math.sqrt(pivot * pivot + lost * lost)
        cosines[i], sines[i], new[i - column] = pivot / length, lost / length, length
        write += kept + i - column + 1
        starts[i], factor.members[i - 1] = write, factor.members[i]
    ones = factor.ones
    _rotate(ones[k + 1 : size], ones[k], cosines[k + 1 :], sines[k + 1 :], ones[k:])
    factor.size[0] = size - 1


@inlined
def _rotate(old: Floats, lost: float, cosines: Floats, sines: Floats, new: Floats) -> float:
    """Share `lost` out along a row, and return what is left of it."""
    for t in range(len(old)):
        value, c, s = old[t], cosines[t], sines[t]
        new[t], lost = c * value + s * lost, -s * value + c * lost
    return lost


@inner
def solve_lower(factor: Factor, x: Floats, first: int) -> None:
    """x ← L⁻¹x, where x is 0 before index `first`."""
    for i in range(first, factor.size[0]):
        end = factor.starts[i + 1] - 1
        count = min(end - factor.starts[i], i - first)
        known = dot(factor.entries[end - count : end], x[i - count : i])
        x[i] = (x[i] - known) * (1 / factor.entries[end])


@inner
def solve_panel(factor: Factor, panel: Floats, first: int, done: int) -> None:
    """`solve_lower` for `WIDTH` columns at once. Their rows before `done` are solved already."""
    entries, starts, size = factor.entries, factor.starts, factor.size[0]
    for i in range(done, size, 2):  # two rows share each reading of the panel
        j = min(i + 1, size - 1)
        # L[i, t] is entries[a + t] from t = from_i on, and L[j, t] likewise.
        a, b = starts[i + 1] - 1 - i, starts[j + 1] - 1 - j
        from_i, from_j = max(first, starts[i] - a), max(first, starts[j] - b)
        x, y = load(panel[i], 0), load(panel[j], 0)
        for t in range(min(from_i, from_j), i):
            known = load(panel[np.uint64(t)], 0)  # unsigned spares the test for a negative index
            x = x - spread(entries[np.uint64(a + t)] if t >= from_i else 0.0) * known
            y = y - spread(entries[np.uint64(b + t)] if t >= from_j else 0.0) * known
        x = x * spread(1 / entries[a + i])
        store(panel[i], 0, x)
        if j > i:
            y = y - spread(entries[b + i] if i >= from_j else 0.0) * x
            store(panel[j], 0, y * spread(1 / entries[b + j]))


@inner
def solve_upper(factor: Factor, x: Floats) -> None:
    """x ← L⁻ᵀx."""
    for i in range(factor.size[0] - 1, -1, -1):
        start, end = factor.starts[i], factor.starts[i + 1] - 1
        x[i] /= factor.entries[end]
        add_multiple(x[i - (end - start) :], -x[i], factor.entries[start:end])
