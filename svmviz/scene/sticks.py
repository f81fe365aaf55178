"""The shortest way on screen from points to an outline."""

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from svmviz.model.arrays import Floats, Indices
from svmviz.scene.field import Window
from svmviz.scene.parts import Paths


@register_jitable
def _column(x: float, width: float) -> int:
    return int(min(max(x, 0.0), width))


@register_jitable
def _segments_by_column(
    corners: Floats, starts: NDArray[np.uint32], width: float, height: float
) -> tuple[Floats, Indices]:
    """x, y, Δx and Δy of each segment in sight, from left to right, and each column's first."""
    seen, firsts = np.empty(len(corners), np.intp), np.zeros(int(width) + 2, np.intp)
    count = 0
    for line in range(len(starts) - 1):
        for k in range(np.intp(starts[line]), np.intp(starts[line + 1]) - 1):
            x, y, u, v = corners[k, 0], corners[k, 1], corners[k + 1, 0], corners[k + 1, 1]
            # The rim's own segments lie wholly beyond one side.
            if max(x, u) > 0 and min(x, u) < width and max(y, v) > 0 and min(y, v) < height:
                seen[count] = k
                firsts[_column(x, width)] += 1
                count += 1
    for column in range(1, len(firsts)):
        firsts[column] += firsts[column - 1]
    segments = np.empty((count, 4))
    for k in seen[:count]:
        x, y, column = corners[k, 0], corners[k, 1], _column(corners[k, 0], width)
        firsts[column] -= 1
        segments[firsts[column]] = x, y, corners[k + 1, 0] - x, corners[k + 1, 1] - y
    return segments, firsts


@register_jitable
def _nearest(
    x: float, y: float, segments: Floats, first: int, widest: float, width: float
) -> tuple[float, float]:
    """Search both ways from segment `first`, until none can be nearer."""
    least, foot = np.inf, (x, y)
    for way in (1, -1):
        for k in range(first + min(way, 0), len(segments) if way > 0 else -1, way):
            if max(0.0, abs(x - _column(segments[k, 0], width)) - 1 - widest) ** 2 > least:
                break
            px, py, dx, dy = x - segments[k, 0], y - segments[k, 1], segments[k, 2], segments[k, 3]
            along = min(1.0, max(0.0, (px * dx + py * dy) / (dx * dx + dy * dy + 1e-300)))
            distance = (px - along * dx) ** 2 + (py - along * dy) ** 2
            if distance < least:
                least, foot = distance, (segments[k, 0] + along * dx, segments[k, 1] + along * dy)
    return foot


@njit(cache=True, nogil=True)
def _stick_ends(
    outline: Floats, starts: NDArray[np.uint32], points: Floats, view: tuple[float, ...]
) -> Floats:
    left, right, bottom, top, width, height = view
    across, up = (right - left) / width, (top - bottom) / height
    pixels = np.empty((len(outline), 2))
    for k in range(len(outline)):
        pixels[k] = (outline[k, 0] - left) / across, (outline[k, 1] - bottom) / up
    segments, firsts = _segments_by_column(pixels, starts, width, height)
    widest = 0.0
    for k in range(len(segments)):
        widest = max(widest, abs(segments[k, 2]))
    ends, count = np.empty((2 * len(points), 2)), 0
    for i in range(len(points)):
        if len(segments) and left < points[i, 0] < right and bottom < points[i, 1] < top:
            x, y = (points[i, 0] - left) / across, (points[i, 1] - bottom) / up
            x, y = _nearest(x, y, segments, firsts[_column(x, width)], widest, width)
            ends[count] = points[i, 0], points[i, 1]
            ends[count + 1] = left + across * x, bottom + up * y
            count += 2
    return ends[:count]


def sticks_to(paths: Paths, points: Floats, window: Window) -> Paths:
    """A segment from each point to the outline, where both are in sight."""
    box, starts = window.box, np.asarray(paths.starts, np.uint32)
    view = box.xmin, box.xmax, box.ymin, box.ymax, window.width, window.height
    ends = _stick_ends(paths.points, starts, np.ascontiguousarray(points), view)
    return Paths(ends, np.arange(0, len(ends) + 1, 2), in_view=True)
