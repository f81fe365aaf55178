"""Linear equations with no rounding at all."""

import math
from collections.abc import Sequence
from fractions import Fraction

from svmviz.solvers.run import Cancel


def solve_exactly(
    system: Sequence[Sequence[Fraction | int]], cancel: Cancel
) -> list[Fraction] | None:
    """One x with Ax = b, from the rows of [A | b], or None. Unknowns that are left free are 0.

    This is Bareiss's elimination, which stays in integers: each of its divisions is exact.
    """
    rows = []
    for equation in system:
        scale = math.lcm(*(value.denominator for value in equation))
        rows.append([int(value * scale) for value in equation])
    unknowns, previous = len(rows[0]) - 1, 1
    pivots: list[tuple[int, list[int]]] = []
    for column in range(unknowns):
        pivot = next((row for row in rows if row[column]), None)
        if pivot is None:
            continue
        rows.remove(pivot)
        for row in rows:
            cancel.check()
            row[:] = [
                (pivot[column] * mine - row[column] * theirs) // previous
                for mine, theirs in zip(row, pivot, strict=True)
            ]
        previous = pivot[column]
        pivots.append((column, pivot))
    if any(row[-1] for row in rows):
        return None

    scaled = [0] * unknowns  # x times the last pivot, which Cramer's rule makes whole
    for column, row in reversed(pivots):
        known = sum(a * x for a, x in zip(row[:-1], scaled, strict=True))
        scaled[column] = (row[-1] * previous - known) // row[column]
    return [Fraction(value, previous) for value in scaled]
