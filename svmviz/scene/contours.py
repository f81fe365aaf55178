"""Outlines of the regions of a grid, and the nearest place on them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from numba import njit
from numpy.typing import NDArray

from svmviz.model.arrays import Floats, Indices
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
def _node_numbers(shape: tuple[int, int]) -> Floats:
    """The row and the column of each node, where the rim's first are −1."""
    return np.indices(shape, float) - 1


def outlines(grid: Grid, levels: Sequence[float]) -> list[Paths]:
    """For each level, closed loops around the region where f is above it.

    A low rim round the grid closes each loop out of sight, so one path serves as line and fill.
    """
    heights = np.full((len(grid.ys) + 2, len(grid.xs) + 2), -1e300)
    np.fmax(grid.values, -1e300, out=heights[1:-1, 1:-1])
    np.fmin(heights, 1e300, out=heights)
    rows, columns = _node_numbers(heights.shape)
    # contourpy's own factory spends longer on masks than the tracing takes.
    generator = SerialContourGenerator(columns, rows, heights, _NO_MASK, **_SETTINGS)
    chunks: Any = generator.multi_lines(list(levels))
    corner = np.array([grid.xs[0], grid.ys[0]])
    cell = ([grid.xs[-1], grid.ys[-1]] - corner) / [len(grid.xs) - 1, len(grid.ys) - 1]
    return [
        Paths.of() if nodes is None else Paths(corner + nodes * cell, starts, in_view=True)
        for (nodes,), (starts,) in chunks
    ]


@njit(cache=True, nogil=True)
def _segments_in_sight(corners: Floats, starts: NDArray[np.uint32], size: Floats) -> Floats:
    """x, y, Δx and Δy of each segment that touches the rectangle from 0 to `size`."""
    segments, count = np.empty((len(corners), 4)), 0
    for line in range(len(starts) - 1):
        for k in range(np.intp(starts[line]), np.intp(starts[line + 1]) - 1):
            (x, y), (u, v) = corners[k], corners[k + 1]
            # The rim's own segments lie wholly beyond one side.
            if max(x, u) > 0 and min(x, u) < size[0] and max(y, v) > 0 and min(y, v) < size[1]:
                segments[count] = x, y, u - x, v - y
                count += 1
    return segments[:count]


@njit(cache=True, nogil=True)
def _nearest(points: Floats, segments: Floats, firsts: Indices, widest: float) -> Floats:
    """Search segments sorted by x, both ways from each point, until none can be nearer."""
    feet = np.empty_like(points)
    for i in range(len(points)):
        least = np.inf
        for way in (1, -1):
            for k in range(firsts[i] + min(way, 0), len(segments) if way > 0 else -1, way):
                px, py = points[i, 0] - segments[k, 0], points[i, 1] - segments[k, 1]
                if max(0.0, abs(px) - widest) ** 2 > least:
                    break
                dx, dy = segments[k, 2], segments[k, 3]
                along = min(1.0, max(0.0, (px * dx + py * dy) / (dx * dx + dy * dy + 1e-300)))
                distance = (px - along * dx) ** 2 + (py - along * dy) ** 2
                if distance < least:
                    least = distance
                    feet[i] = segments[k, 0] + along * dx, segments[k, 1] + along * dy
    return feet


def sticks_to(paths: Paths, points: Floats, corners: Floats, pixel: Floats) -> Paths:
    """The shortest segment on screen from each point to an outline, where both are in sight."""
    origin = corners[0]
    points = points[((origin < points) & (points < corners[1])).all(axis=1)]
    if not len(points):
        return Paths.of()
    outline, size = (paths.points - origin) / pixel, (corners[1] - origin) / pixel
    segments = _segments_in_sight(outline, paths.starts.astype(np.uint32), size)
    if not len(segments):
        return Paths.of()
    segments, pixels = segments[segments[:, 0].argsort()], (points - origin) / pixel
    firsts, widest = segments[:, 0].searchsorted(pixels[:, 0]), np.abs(segments[:, 2]).max()
    feet = origin + pixel * _nearest(pixels, segments, firsts, widest)
    return Paths.segments(points, feet)._replace(in_view=True)
