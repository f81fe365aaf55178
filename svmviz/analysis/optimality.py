"""Duality, the KKT conditions and the bias, worked out again from a solution's α."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from svmviz.model.arrays import Flags, Floats
from svmviz.model.blocks import SignedGram
from svmviz.model.solution import Classifier


@dataclass(frozen=True, eq=False)
class Multipliers:
    """α for each margin constraint, and μ for each ξ ≥ 0. A hard margin has neither ξ nor μ."""

    classifier: Classifier
    alpha: Floats
    mu: Floats
    slack: Floats

    @classmethod
    def of(cls, classifier: Classifier) -> Self:
        alpha, problem = classifier.alpha, classifier.problem
        assert alpha is not None
        if problem.C is None:
            return cls(classifier, alpha, np.zeros_like(alpha), np.zeros_like(alpha))
        return cls(classifier, alpha, problem.costs - alpha, classifier.slack)

    @property
    def pulls(self) -> Floats:
        """α·y."""
        return self.alpha * self.classifier.problem.y

    @property
    def surplus(self) -> Floats:
        """y·f − 1 + ξ: how much each margin constraint has to spare."""
        return self.classifier.margins - 1 + self.slack

    @property
    def free(self) -> Flags:
        return (self.alpha > 0) & (self.alpha < self.classifier.problem.costs)

    def lagrangian_terms(self) -> tuple[float, float, float, float]:
        """L is the first two less the last two."""
        return (
            self.classifier.norm_squared / 2,
            self.classifier.penalty,
            float(self.alpha @ self.surplus),
            float(self.mu @ self.slack),
        )

    def dual_terms(self) -> tuple[float, float]:
        """Σα and ½ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ). W(α) is their difference."""
        problem, rows = self.classifier.problem, self.classifier.support
        alpha = self.alpha[rows]
        H = SignedGram(problem.y[rows], problem.X[rows], problem.kernel)
        return float(alpha.sum()), float(alpha @ H.times(alpha)) / 2

    def shares(self, row: int) -> Floats:
        """Each point's term αⱼyⱼK(xⱼ, x) in the score of one row."""
        problem = self.classifier.problem
        return self.pulls * problem.kernel(problem.X[[row]], problem.X)[0]

    def residuals(self) -> dict[str, float]:
        """The worst breach of each KKT condition; all are 0 at an exact optimum."""
        classifier, problem = self.classifier, self.classifier.problem
        found = {
            "feasible": max(0.0, -self.surplus.min()),
            "box": max(0.0, -self.alpha.min(), -self.mu.min()),
            "balance": abs(self.pulls.sum()),
            "margin": np.abs(self.alpha * self.surplus).max(),
        }
        if classifier.w is not None:
            found["weights"] = np.abs(classifier.w - self.pulls @ problem.X).max()
        else:
            strips = np.array_split(np.arange(len(self.alpha)), len(self.alpha) // 256 + 1)
            vectors, pulls = problem.X[classifier.support], self.pulls[classifier.support]
            sums = np.concatenate([problem.kernel(problem.X[s], vectors) @ pulls for s in strips])
            found["scores"] = np.abs(classifier.scores - classifier.b - sums).max()
        if problem.C is not None:
            found["slack"] = np.abs(self.mu * self.slack).max()
        return {name: float(value) for name, value in found.items()}

    @property
    def bias_estimates(self) -> Floats:
        """The b that would put each point exactly on its margin."""
        return self.classifier.problem.y - (self.classifier.scores - self.classifier.b)

    @property
    def bounds_from_below(self) -> Flags:
        """For a point that is not free: whether b is at least its estimate, or else at most."""
        return (self.alpha == 0) == (self.classifier.problem.y > 0)

    def bias_interval(self) -> tuple[float, float]:
        """Every b that meets the KKT conditions with this α."""
        estimates, below = self.bias_estimates, self.bounds_from_below
        return (
            float(estimates[below | self.free].max(initial=-np.inf)),
            float(estimates[~below | self.free].min(initial=np.inf)),
        )
