"""Outlines of the regions of a grid, and the nearest place on them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from numba import njit
from numpy.typing import NDArray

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


def _with_rim(axis: Floats) -> Floats:
    gap = (axis[-1] - axis[0]) / 100
    return np.concatenate([[axis[0] - gap], axis, [axis[-1] + gap]])


def outlines(grid: Grid, levels: Sequence[float]) -> list[Paths]:
    """For each level, closed loops around the region where f is above it.

    A low rim round the grid closes each loop out of sight, so one path serves as line and fill.
    """
    x, y, heights = np.empty((3, len(grid.ys) + 2, len(grid.xs) + 2))
    x[:], y[:], heights[:] = _with_rim(grid.xs), _with_rim(grid.ys)[:, None], -1e300
    np.fmax(grid.values, -1e300, out=heights[1:-1, 1:-1])
    np.fmin(heights, 1e300, out=heights)
    # contourpy's own factory spends longer on masks than the tracing takes.
    generator = SerialContourGenerator(x, y, heights, _NO_MASK, **_SETTINGS)
    chunks: Any = generator.multi_lines(list(levels))
    return [
        Paths.of() if points is None else Paths(points, starts) for (points,), (starts,) in chunks
    ]


@njit(cache=True, nogil=True)
def _sticks(
    points: Floats, corners: Floats, starts: NDArray[np.uint32], box: Floats, pixel: Floats
) -> Floats:
    """Each point in the box, then its nearest place on the segments that touch the box."""
    (left, bottom), (right, top) = box[0], box[1]
    segments, count = np.empty((len(corners), 5)), 0
    for line in range(len(starts) - 1):
        for k in range(np.intp(starts[line]), np.intp(starts[line + 1]) - 1):
            (x, y), (u, v) = corners[k], corners[k + 1]
            # The rim's own segments lie wholly beyond one side of the box.
            if max(x, u) > left and min(x, u) < right and max(y, v) > bottom and min(y, v) < top:
                dx, dy = (u - x) / pixel[0], (v - y) / pixel[1]
                segments[count] = x, y, dx, dy, 1 / (dx * dx + dy * dy + 1e-300)
                count += 1
    sticks, used = np.empty((2 * len(points), 2)), 0
    across, up = 1 / pixel[0], 1 / pixel[1]
    for i in range(len(points) if count else 0):
        x, y = points[i]
        if not (left < x < right and bottom < y < top):
            continue
        least, best, share = np.inf, 0, 0.0
        for k in range(count):
            px, py = (x - segments[k, 0]) * across, (y - segments[k, 1]) * up
            dx, dy = segments[k, 2], segments[k, 3]
            along = min(1.0, max(0.0, (px * dx + py * dy) * segments[k, 4]))
            distance = (px - along * dx) ** 2 + (py - along * dy) ** 2
            if distance < least:
                least, best, share = distance, k, along
        sticks[used] = x, y
        for axis in range(2):
            sticks[used + 1, axis] = (
                segments[best, axis] + share * segments[best, 2 + axis] * pixel[axis]
            )
        used += 2
    return sticks[:used]


def sticks_to(paths: Paths, points: Floats, corners: Floats, pixel: Floats) -> Paths:
    """The shortest segment on screen from each point to an outline, where both are in sight."""
    ends = _sticks(points, paths.points, paths.starts.astype(np.uint32), corners, pixel)
    return Paths(ends, np.arange(0, len(ends) + 1, 2))
