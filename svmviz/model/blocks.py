"""Block matrices that are multiplied, or read a few entries at a time, without being built."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from svmviz.model.arrays import Floats, Indices
from svmviz.model.kernels import Kernel


class Block(Protocol):
    def times(self, v: Floats) -> Floats: ...
    def transposed_times(self, v: Floats) -> Floats: ...
    def entries(self, rows: Indices, columns: Indices) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Identity:
    """sign·I."""

    sign: float = 1.0

    def times(self, v: Floats) -> Floats:
        return self.sign * v

    transposed_times = times

    def entries(self, rows: Indices, columns: Indices) -> Floats:
        return self.sign * (rows[:, None] == columns)


@dataclass(frozen=True, eq=False)
class SignedRows:
    """diag(signs)·values."""

    signs: Floats
    values: Floats

    def times(self, v: Floats) -> Floats:
        return self.signs * self.values.dot(v)

    def transposed_times(self, v: Floats) -> Floats:
        return (self.signs * v).dot(self.values)

    def entries(self, rows: Indices, columns: Indices) -> Floats:
        return self.signs[rows, None] * self.values[np.ix_(rows, columns)]


@dataclass(frozen=True, eq=False)
class SignedGram:
    """Entry (i, j) is y[i]·y[j]·K(X[i], X[j])."""

    y: Floats
    X: Floats
    kernel: Kernel

    def times(self, v: Floats) -> Floats:
        signed = self.y * v
        if self.kernel.name == "linear":
            return self.y * self.X.dot(signed.dot(self.X))
        strips = np.array_split(self.X, len(self.X) // 256 + 1)
        return self.y * np.concatenate([self.kernel(strip, self.X) @ signed for strip in strips])

    transposed_times = times

    def entries(self, rows: Indices, columns: Indices) -> Floats:
        return np.outer(self.y[rows], self.y[columns]) * self.kernel(self.X[rows], self.X[columns])


class BlockMatrix:
    """`blocks[i, j]` fills the rows `row_bands[i]` and columns `column_bands[j]`; the rest is 0."""

    def __init__(
        self, heights: Sequence[int], widths: Sequence[int], blocks: dict[tuple[int, int], Block]
    ) -> None:
        self.shape = (sum(heights), sum(widths))
        self.row_bands = _bands(heights)
        self.column_bands = _bands(widths)
        self.blocks = blocks
        self._placed = [
            (self.row_bands[i], self.column_bands[j], block) for (i, j), block in blocks.items()
        ]

    def times(self, v: Floats) -> Floats:
        product = np.zeros(self.shape[0])
        for rows, columns, block in self._placed:
            product[rows] += block.times(v[columns])
        return product

    def transposed_times(self, v: Floats) -> Floats:
        product = np.zeros(self.shape[1])
        for rows, columns, block in self._placed:
            product[columns] += block.transposed_times(v[rows])
        return product

    def dense(self, rows: ArrayLike | None = None, columns: ArrayLike | None = None) -> Floats:
        """The entries in these rows and columns (all, where left out) as an ordinary array."""
        i, j = _chosen(rows, self.shape[0]), _chosen(columns, self.shape[1])
        window = np.zeros((len(i), len(j)))
        for down, across, block in self._placed:
            in_rows = (down.start <= i) & (i < down.stop)
            in_columns = (across.start <= j) & (j < across.stop)
            if in_rows.any() and in_columns.any():
                window[np.ix_(in_rows, in_columns)] += block.entries(
                    i[in_rows] - down.start, j[in_columns] - across.start
                )
        return window


def _bands(sizes: Sequence[int]) -> tuple[slice, ...]:
    return tuple(slice(*ends) for ends in pairwise(accumulate(sizes, initial=0)))


def _chosen(indices: ArrayLike | None, size: int) -> Indices:
    every = np.arange(size)
    return every if indices is None else every[np.array(indices, dtype=np.intp, ndmin=1)]
