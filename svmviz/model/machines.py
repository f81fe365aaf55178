"""What `fit_regression` and `fit_novelty` return."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmviz.model.arrays import Floats, Indices, freeze
from svmviz.model.events import Event, Finish
from svmviz.model.functions import DecisionFunction, Hyperplane
from svmviz.model.solution import Status
from svmviz.model.tasks import NoveltyTask, RegressionTask, Task
from svmviz.model.validation import checked_points


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Machine:
    """f(x) = Σ beta[i]·K(X[i], x) + b, measured on its task: an answer, or a step towards one."""

    problem: Task
    function: DecisionFunction
    scores: Floats  # f at each training row
    beta: Floats  # one signed coefficient per row
    slack: Floats  # ξ, which is 0 where it would be within `rounding`
    rounding: float  # differences in f up to this size mean nothing
    norm_squared: float  # ‖w‖², in the feature space; an indefinite kernel can make it negative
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
    def b(self) -> float:
        return self.function.b

    @property
    def w(self) -> Floats | None:
        """The weights of a linear kernel."""
        return self.function.w if isinstance(self.function, Hyperplane) else None

    @property
    def support(self) -> Indices:
        return np.flatnonzero(self.beta)

    @property
    def primal_objective(self) -> float:
        return self.norm_squared / 2 + self.penalty

    def decision_function(self, X: ArrayLike) -> Floats:
        return self.function(checked_points(X, features=self.problem.X.shape[1]))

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
