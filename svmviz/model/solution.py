"""A classifier on its training problem, and the solved one that `fit` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.model.arrays import Floats, Indices, freeze
from svmviz.model.events import Event
from svmviz.model.functions import DecisionFunction, Hyperplane
from svmviz.model.problem import Problem, Sample
from svmviz.model.validation import checked_points

Status = Literal["optimal", "stationary", "stopped"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fitted:
    """What every kind of SVM has: a function, measured on its training rows."""

    problem: Sample
    function: DecisionFunction
    scores: Floats  # f at each training row
    norm_squared: float  # ‖w‖², in the feature space; an indefinite kernel can make it negative

    @property
    def b(self) -> float:
        return self.function.b

    @property
    def w(self) -> Floats | None:
        """The weights of a linear kernel."""
        return self.function.w if isinstance(self.function, Hyperplane) else None

    def decision_function(self, X: ArrayLike) -> Floats:
        return self.function(checked_points(X, features=self.problem.X.shape[1]))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Classifier(Fitted):
    """Any decision function, optimal or not, measured on a problem."""

    problem: Problem
    alpha: Floats | None = None  # None for a method without multipliers
    dual_objective: float | None = None

    def __post_init__(self) -> None:
        freeze(self.scores, self.alpha)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: {self._heading()}{self.problem.kernel.name} kernel, "
            f"C={self.problem.C}, {len(self.support)} of {len(self.scores)} support vectors, "
            f"objective {self.primal_objective:.6g}>"
        )

    def _heading(self) -> str:
        return ""

    @property
    def margins(self) -> Floats:
        """y·f for each row."""
        return self.problem.y * self.scores

    @property
    def slack(self) -> Floats:
        return np.maximum(0.0, 1.0 - self.margins)

    @property
    def support(self) -> Indices:
        """Rows with α > 0 or, where there is no α, with y·f ≤ 1."""
        return np.flatnonzero(self.margins <= 1 if self.alpha is None else self.alpha > 0)

    @cached_property
    def penalty(self) -> float:
        """C·Σξ. A hard margin has no such term."""
        return 0.0 if self.problem.C is None else float(self.problem.costs @ self.slack)

    @property
    def primal_objective(self) -> float:
        return self.norm_squared / 2 + self.penalty

    @property
    def worst_violation(self) -> float:
        return float(self.slack.max())

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.problem.classes[(self.decision_function(X) >= 0).astype(np.intp)]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Iterate(Classifier):
    """Where a method stood after `step` steps. Step 0 is its starting point."""

    step: int
    seconds: float  # solving time so far, without the time spent recording
    event: Event

    def _heading(self) -> str:
        return f"step {self.step}, "


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Solution(Classifier):
    """A method's answer, with a status that was recomputed from that answer."""

    status: Status
    solver: str
    iterations: int
    seconds: float
    variables: int  # of the problem as this method states it
    constraints: int
    b_interval: tuple[float, float] | None = None  # set when the optimal b is not unique
    trace: Sequence[Iterate] | None = None

    def _heading(self) -> str:
        return f"{self.status} by {self.solver}, "
