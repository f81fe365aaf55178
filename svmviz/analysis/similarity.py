"""The Gram matrix of some points, and each support vector's share of a score."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from svmviz.model.arrays import EPSILON, Floats, Indices
from svmviz.model.kernels import Kernel
from svmviz.model.solution import Solution

MOST_GRAM_ROWS = 300


def evenly_chosen(y: Floats, most: int) -> Indices:
    """About `most` rows, class −1 first. Each class keeps its share, and at least one row."""
    chosen = []
    for rows in (np.flatnonzero(y < 0), np.flatnonzero(y > 0)):
        count = min(len(rows), max(1, round(most * len(rows) / max(len(y), 1))))
        chosen.append(rows[np.linspace(0, len(rows) - 1, count).round().astype(np.intp)])
    return np.concatenate(chosen)


@dataclass(frozen=True, eq=False)
class SortedGram:
    rows: Indices
    K: Floats
    smallest: float  # eigenvalue; 0 if it is within rounding of 0
    from_identity: float  # the largest entry of |K − I|

    @classmethod
    def of(cls, kernel: Kernel, X: Floats, y: Floats) -> Self | None:
        """None if there are no points, or the kernel's values overflow."""
        rows = evenly_chosen(y, MOST_GRAM_ROWS)
        with np.errstate(over="ignore", invalid="ignore"):
            K = kernel(X[rows], X[rows])
        if not len(rows) or not np.abs(K).max() < 1e300:
            return None
        eigenvalues = np.linalg.eigvalsh(K)
        rounding = 8 * len(K) * EPSILON * np.abs(eigenvalues).max()
        smallest = float(eigenvalues[0]) if abs(eigenvalues[0]) > rounding else 0.0
        return cls(rows, K, smallest, float(np.abs(K - np.eye(len(K))).max()))


@dataclass(frozen=True, eq=False)
class Votes:
    """f(x) = Σ shares + b, with the largest share first."""

    rows: Indices
    weights: Floats  # α·y
    similarities: Floats  # K(xᵢ, x)
    b: float

    @classmethod
    def at(cls, solution: Solution, place: Floats) -> Self:
        assert solution.alpha is not None
        problem, rows = solution.problem, solution.support
        weights = (solution.alpha * problem.y)[rows]
        with np.errstate(over="ignore", invalid="ignore"):
            similarities = problem.kernel(problem.X[rows], place[None])[:, 0]
            order = np.argsort(-np.abs(weights * similarities), kind="stable")
        return cls(rows[order], weights[order], similarities[order], solution.b)

    @property
    def shares(self) -> Floats:
        return self.weights * self.similarities
