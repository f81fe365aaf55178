"""Names for the array types that the package passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)


def freeze(*arrays: NDArray[np.generic] | None) -> None:
    """Make these arrays read-only, so that a value which holds them can be shared."""
    for array in arrays:
        if array is not None:
            array.setflags(write=False)
