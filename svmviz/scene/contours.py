"""Outlines of the regions of a grid."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from numba import njit

from svmviz.model.arrays import Floats
from svmviz.scene.field import Grid
from svmviz.scene.parts import Paths

_NO_MASK = np.empty((), bool)
_SETTINGS: dict[str, Any] = {
    "corner_mask": False,
    "line_type": LineType.ChunkCombinedOffset,
    "fill_type": FillType.OuterOffset,
    "quad_as_tri": False,
    "z_interp": ZInterp.Linear,
}


@lru_cache(maxsize=4)
def _node_numbers(shape: tuple[int, int]) -> tuple[Floats, ...]:
    """The row and the column of each node, where the rim's first are −1."""
    return tuple(np.indices(shape, float) - 1)


@njit(cache=True, nogil=True)
def _with_rim(values: Floats) -> Floats:
    """Finite heights, in which NaN is as low as the rim."""
    rows, columns = values.shape
    heights = np.full((rows + 2, columns + 2), -1e300)
    for i in range(rows):
        for j in range(columns):
            heights[i + 1, j + 1] = min(values[i, j], 1e300) if values[i, j] > -1e300 else -1e300
    return heights


@njit(cache=True, nogil=True)
def _placed(nodes: Floats, xs: Floats, ys: Floats) -> Floats:
    """Turn columns and rows into coordinates, in place."""
    across, up = (xs[-1] - xs[0]) / (len(xs) - 1), (ys[-1] - ys[0]) / (len(ys) - 1)
    for k in range(len(nodes)):
        nodes[k] = xs[0] + nodes[k, 0] * across, ys[0] + nodes[k, 1] * up
    return nodes


def outlines(grid: Grid, levels: Sequence[float]) -> list[Paths]:
    """For each level, closed loops around the region where f is above it.

    A low rim round the grid closes each loop out of sight, so one path serves as line and fill.
    """
    heights = _with_rim(np.ascontiguousarray(grid.values))
    rows, columns = _node_numbers(heights.shape)
    # contourpy's own factory spends longer on masks than the tracing takes.
    generator = SerialContourGenerator(columns, rows, heights, _NO_MASK, **_SETTINGS)
    chunks: Any = generator.multi_lines(list(levels))
    return [
        Paths.of() if nodes is None else Paths(_placed(nodes, grid.xs, grid.ys), starts, True)
        for (nodes,), (starts,) in chunks
    ]
