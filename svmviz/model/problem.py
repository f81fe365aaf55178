"""A two-class problem, checked once at the edge."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats, freeze
from svmviz.model.compiled import compiled
from svmviz.model.gram import Gram
from svmviz.model.kernels import Kernel


class Sample(Protocol):
    """What every kind of problem has. The Gram's first variables are the rows of X."""

    @property
    def X(self) -> Floats: ...
    @property
    def kernel(self) -> Kernel: ...
    @property
    def gram(self) -> Gram: ...


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise ½‖w‖² + Σ costs[i]·ξ[i] subject to y·f(x) ≥ 1 − ξ and ξ ≥ 0."""

    X: Floats  # (m, n), C-contiguous
    y: Floats  # (m,), ±1
    classes: NDArray[Any]  # the caller's labels for −1 and +1
    kernel: Kernel
    C: float | None  # None is a hard margin
    costs: Floats  # (m,), each α's ceiling: C times the row's class weight, or ∞

    def __post_init__(self) -> None:
        freeze(self.X, self.y, self.classes, self.costs)

    @cached_property
    def gram(self) -> Gram:
        return Gram(self.kernel, self.X)

    @cached_property
    def box(self) -> tuple[Floats, Floats]:
        """The least and the greatest β = yα."""
        lo, hi = np.empty(len(self.y)), np.empty(len(self.y))
        _fill_box(self.y, self.costs, lo, hi)
        return lo, hi


@compiled
def _fill_box(y: Floats, costs: Floats, lo: Floats, hi: Floats) -> None:
    for i in range(len(y)):
        lo[i], hi[i] = (0.0, costs[i]) if y[i] > 0 else (-costs[i], 0.0)
