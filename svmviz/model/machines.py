"""What `fit_regression` and `fit_novelty` return."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmviz.model.arrays import Floats, Indices, freeze
from svmviz.model.events import Event, Finish
from svmviz.model.solution import Fitted, Status
from svmviz.model.tasks import NoveltyTask, RegressionTask, Task


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Machine(Fitted):
    """f(x) = Σ beta[i]·K(X[i], x) + b, measured on its task: an answer, or a step towards one."""

    problem: Task
    beta: Floats  # one signed coefficient per row
    slack: Floats  # ξ, which is 0 where it would be within `rounding`
    rounding: float  # differences in f up to this size mean nothing
    penalty: float  # the rest of the primal objective
    dual_objective: float
    b_interval: tuple[float, float] | None = None  # set when the optimal b is not unique
    status: Status = "stopped"
    iterations: int = 0
    seconds: float = 0.0
    event: Event = field(default_factory=Finish)  # the step that led here
    trace: tuple[Self, ...] | None = None

    def __post_init__(self) -> None:
        freeze(self.scores, self.beta, self.slack)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: {self.status}, {self.problem.kernel.name} kernel, "
            f"{len(self.support)} of {len(self.scores)} support vectors, "
            f"objective {self.primal_objective:.6g}>"
        )

    @property
    def ceiling(self) -> float:
        """The most that any |beta| can be."""
        return self.problem.ceiling

    @property
    def support(self) -> Indices:
        return np.flatnonzero(self.beta)

    @property
    def primal_objective(self) -> float:
        return self.norm_squared / 2 + self.penalty

    def predict(self, X: ArrayLike) -> Floats | Indices:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Regression(Machine):
    """ε-SVR. beta is positive for a row on or above the tube, and negative on or below it."""

    problem: RegressionTask

    def predict(self, X: ArrayLike) -> Floats:
        return self.decision_function(X)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Novelty(Machine):
    """A one-class SVM, with 0 ≤ beta ≤ 1 and Σ beta = νm. The region is where f ≥ 0."""

    problem: NoveltyTask

    @property
    def rho(self) -> float:
        return 0.0 - self.b

    @property
    def outliers(self) -> Indices:
        """The rows strictly outside the region. At the optimum there are at most νm."""
        return np.flatnonzero(self.slack)

    def predict(self, X: ArrayLike) -> Indices:
        """+1 in the region or on its boundary, and −1 outside."""
        return np.where(self.decision_function(X) >= -self.rounding, 1, -1)
