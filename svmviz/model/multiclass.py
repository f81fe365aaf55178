"""Several classes, told apart by two-class SVMs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.model.arrays import Flags, Floats, Indices, freeze
from svmviz.model.solution import Solution, Status
from svmviz.model.validation import checked_points

Strategy = Literal["ovo", "ovr"]
PartScores = Sequence[Floats] | Floats  # one array per part, all of one shape

_BEST_FIRST: tuple[Status, ...] = ("optimal", "stationary", "stopped")


@dataclass(frozen=True, eq=False)
class Part:
    """One class against another or against the rest. Classes are indices into `classes`."""

    positive: int  # the solution's +1
    negative: int | None  # None is the rest
    rows: Indices  # the rows of X that it was fitted on
    solution: Solution

    def __post_init__(self) -> None:
        freeze(self.rows)


@dataclass(frozen=True, eq=False, repr=False)
class Multiclass:
    classes: NDArray[Any]  # the caller's labels, sorted
    strategy: Strategy
    parts: tuple[Part, ...]  # in scikit-learn's order
    seconds: float

    def __post_init__(self) -> None:
        freeze(self.classes)

    def __repr__(self) -> str:
        return (
            f"<Multiclass: {self.status}, {len(self.classes)} classes by {self.strategy}, "
            f"{len(self.support)} support vectors, objective {self.primal_objective:.6g}>"
        )

    @property
    def support(self) -> Indices:
        """The rows that are support vectors of any part."""
        return np.unique(np.concatenate([part.rows[part.solution.support] for part in self.parts]))

    @property
    def status(self) -> Status:
        """The worst of the parts'."""
        return max((part.solution.status for part in self.parts), key=_BEST_FIRST.index)

    @property
    def primal_objective(self) -> float:
        return sum(part.solution.primal_objective for part in self.parts)

    def decision_function(self, X: ArrayLike) -> Floats:
        """(rows, parts): each part's f, which is positive on the side of its `positive`."""
        points = checked_points(X, features=self.parts[0].solution.problem.X.shape[1])
        return np.array([part.solution.function(points) for part in self.parts]).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.classes[self.winners(self.decision_function(X).T)]

    def votes(self, scores: PartScores) -> Indices:
        """(classes, ...): how many parts choose each class. A vote for the rest is not counted."""
        votes = np.zeros((len(self.classes), *np.shape(scores[0])), np.intp)
        for part, f in zip(self.parts, scores, strict=True):
            votes[part.positive] += f >= 0
            if part.negative is not None:
                votes[part.negative] += f < 0
        return votes

    def standings(self, scores: PartScores) -> Indices | Floats:
        """(classes, ...): what the classes are ranked by. Votes for ovo, and scores for ovr."""
        return self.votes(scores) if self.strategy == "ovo" else np.asarray(scores)

    def winners(self, scores: PartScores) -> Indices:
        """(...): the index of the predicted class. A tie goes to the first, as in `SVC`."""
        winners: Indices = self.standings(scores).argmax(axis=0)
        return winners

    def ties(self, scores: PartScores) -> Flags:
        """(...): where several classes share first place."""
        standings = self.standings(scores)
        tied: Flags = (standings == standings.max(axis=0)).sum(axis=0) > 1
        return tied
