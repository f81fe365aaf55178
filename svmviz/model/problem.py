"""A two-class problem, checked once at the edge."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.model.kernels import Kernel


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise ½‖w‖² + Σ costs[i]·ξ[i] subject to y·f(x) ≥ 1 − ξ and ξ ≥ 0."""

    X: Floats  # (m, n), C-contiguous
    y: Floats  # (m,), ±1
    classes: NDArray[Any]  # the caller's labels for −1 and +1
    kernel: Kernel
    C: float | None  # None is a hard margin
    costs: Floats  # (m,), each α's ceiling: C times the row's class weight, or ∞
