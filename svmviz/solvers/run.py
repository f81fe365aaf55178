"""What every method receives beside its problem, and what it hands back."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.model.errors import Cancelled
from svmviz.model.functions import DecisionFunction
from svmviz.solvers.trace import Recorder


@dataclass(frozen=True, eq=False)
class Cancel:
    """A stop request from another thread. The flag is an array, for compiled loops to poll."""

    flag: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(1, np.uint8))

    def set(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Cancelled


@dataclass(frozen=True, eq=False)
class Run:
    cancel: Cancel
    recorder: Recorder | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Answer:
    """A method's claim, before the certificate judges it.

    The primal methods give a `function`; the dual ones leave it to be derived from `alpha`.
    """

    alpha: Floats | None
    function: DecisionFunction | None = None
    norm_squared: float | None = None  # goes with `function`
    iterations: int
    variables: int
    constraints: int
