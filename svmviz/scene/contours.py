"""Outlines of the regions of a grid, and the nearest place on them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import LineType, contour_generator
from numba import njit

from svmviz.model.arrays import Floats
from svmviz.scene.field import Grid
from svmviz.scene.parts import Paths


def _with_rim(axis: Floats) -> Floats:
    gap = (axis[-1] - axis[0]) / 100
    return np.concatenate([[axis[0] - gap], axis, [axis[-1] + gap]])


def outlines(grid: Grid, levels: Sequence[float]) -> list[Paths]:
    """For each level, closed loops around the region where f is above it.

    A low rim round the grid closes each loop out of sight, so one path serves as line and fill.
    """
    heights = np.full(np.add(grid.values.shape, 2), -1e300)
    heights[1:-1, 1:-1] = grid.values
    generator = contour_generator(
        _with_rim(grid.xs), _with_rim(grid.ys), heights, line_type=LineType.ChunkCombinedOffset
    )
    chunks: Any = generator.multi_lines(list(levels))
    return [
        Paths.of() if points is None else Paths(points, starts) for (points,), (starts,) in chunks
    ]


@njit(cache=True, nogil=True, fastmath={"contract", "reassoc", "arcp"})
def _nearest_on_segments(points: Floats, tails: Floats, heads: Floats) -> Floats:
    feet = np.empty_like(points)
    for i in range(len(points)):
        x, y = points[i, 0], points[i, 1]
        least = np.inf
        for k in range(len(tails)):
            px, py = x - tails[k, 0], y - tails[k, 1]
            dx, dy = heads[k, 0] - tails[k, 0], heads[k, 1] - tails[k, 1]
            along = min(1.0, max(0.0, (px * dx + py * dy) / (dx * dx + dy * dy + 1e-300)))
            distance = (px - along * dx) ** 2 + (py - along * dy) ** 2
            if distance < least:
                least = distance
                feet[i, 0], feet[i, 1] = tails[k, 0] + along * dx, tails[k, 1] + along * dy
    return feet


def sticks_to(paths: Paths, grid: Grid, points: Floats, pixel: Floats) -> Paths:
    """The shortest segment on screen from each point in the grid to an outline's true line."""
    low, high = np.array([[grid.xs[0], grid.ys[0]], [grid.xs[-1], grid.ys[-1]]])

    def inside(places: Floats) -> np.ndarray:
        return ((places > low + pixel) & (places < high - pixel)).all(axis=1)

    within = inside(paths.points)
    real = within[:-1] | within[1:]
    real[paths.starts[1:-1].astype(np.intp) - 1] = False
    points = points[inside(points)]
    if not real.any():
        return Paths.of()
    corners = (paths.points - low) / pixel
    feet = _nearest_on_segments((points - low) / pixel, corners[:-1][real], corners[1:][real])
    return Paths.segments(points, low + feet * pixel)
