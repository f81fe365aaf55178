"""Paths as a reply carries them: the bytes of coordinates are far quicker than their digits."""

from binascii import b2a_base64
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.scene.parts import Paths

_LONG_PATH = 100  # points


@njit(cache=True, nogil=True)
def _in_steps(points: Floats) -> tuple[NDArray[np.uint16], Floats, Floats]:
    """Each coordinate as so many steps from the corner of the points' box; the corner; the step."""
    counts, corner, step = np.empty(points.shape, np.uint16), np.empty(2), np.empty(2)
    for axis in range(2):
        low, high = np.inf, -np.inf
        for k in range(len(points)):
            low, high = min(low, points[k, axis]), max(high, points[k, axis])
        corner[axis], step[axis] = low, (high - low) / 65535
        for k in range(len(points)):
            counts[k, axis] = int((points[k, axis] - low) / (step[axis] + 1e-300) + 0.5)
    return counts, corner, step


def packed(paths: Paths) -> dict[str, Any]:
    """A long path in view takes 16 bits for each coordinate, and any other path 64."""
    fields: dict[str, Any] = {"starts": paths.starts}
    stored: NDArray[Any] = np.array(paths.points, float, order="C")
    if paths.in_view and len(stored) > _LONG_PATH:
        stored, fields["corner"], fields["step"] = _in_steps(stored)
    return fields | {"points": b2a_base64(stored.data, newline=False).decode()}
