"""A Cholesky factor L·Lᵀ of a symmetric matrix that gains and loses rows.

Each row of L is stored from its first non-zero entry to the diagonal. For a narrow kernel on sorted
points that is a thin band, and every operation costs only as much as the band.
"""

import math
from typing import NamedTuple

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import inlined, inner
from svmviz.model.rows import add_multiple, dot

MAX_ENTRIES = 8_000_000


class Factor(NamedTuple):
    entries: Floats  # the rows, end to end
    starts: Indices  # row k is entries[starts[k] : starts[k + 1]]
    members: Indices  # the variable that each row stands for
    size: Indices  # (1,): the number of rows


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
    size, first = factor.size[0], 0
    while first < size and column[first] == 0:
        first += 1
    solve_lower(factor, column, first)
    tail = column[first:size]
    pivot = corner - dot(tail, tail)
    row = factor.entries[factor.starts[size] :]
    for t in range(len(tail)):
        row[t] = tail[t]
    row[len(tail)] = math.sqrt(pivot if pivot > least else 1e12 * least)
    factor.starts[size + 1] = factor.starts[size] + len(tail) + 1
    factor.members[size] = member
    factor.size[0] = size + 1
    return pivot > least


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
        old, new = row[column - first :], new[kept:]
        c, s = cosines[column:], sines[column:]
        for t in range(i - column):
            new[t], lost = c[t] * old[t] + s[t] * lost, c[t] * lost - s[t] * old[t]
        pivot = row[len(row) - 1]
        if abs(lost) < 1e-40 * pivot:  # before it fades into slow subnormal numbers
            lost = 0.0
        length = math.sqrt(pivot * pivot + lost * lost)
        cosines[i], sines[i], new[i - column] = pivot / length, lost / length, length
        write += kept + i - column + 1
        starts[i], factor.members[i - 1] = write, factor.members[i]
    factor.size[0] = size - 1


@inner
def solve_lower(factor: Factor, x: Floats, first: int) -> None:
    """x ← L⁻¹x, where x is 0 before index `first`."""
    for i in range(first, factor.size[0]):
        end = factor.starts[i + 1] - 1
        count = min(end - factor.starts[i], i - first)
        known = dot(factor.entries[end - count : end], x[i - count : i])
        x[i] = (x[i] - known) * (1 / factor.entries[end])


@inner
def solve_upper(factor: Factor, x: Floats) -> None:
    """x ← L⁻ᵀx."""
    for i in range(factor.size[0] - 1, -1, -1):
        start, end = factor.starts[i], factor.starts[i + 1] - 1
        x[i] /= factor.entries[end]
        add_multiple(x[i - (end - start) :], -x[i], factor.entries[start:end])
