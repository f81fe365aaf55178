"""Decision functions, as values that can be called on an (m, n) array."""

from dataclasses import dataclass

import numpy as np

from svmviz.model.arrays import Floats, freeze
from svmviz.model.kernels import Kernel
from svmviz.model.monomials import feature_map
from svmviz.model.rows import columns_of, points_of, weighted_rows

_BLOCK = 8192  # rows whose monomials are held at once


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """f(x) = w·(x − centre) + offset. The centre keeps digits when the data is far from 0."""

    w: Floats
    centre: Floats
    offset: float

    def __post_init__(self) -> None:
        freeze(self.w, self.centre)

    @property
    def b(self) -> float:
        return float(self.offset - self.w @ self.centre)

    def __call__(self, X: Floats) -> Floats:
        return (X - self.centre) @ self.w + self.offset


@dataclass(frozen=True, eq=False)
class Expansion:
    """f(x) = Σ coefficients[j]·K(vectors[j], x) + b."""

    kernel: Kernel
    vectors: Floats
    coefficients: Floats
    b: float

    def __post_init__(self) -> None:
        freeze(self.vectors, self.coefficients)

    def __call__(self, X: Floats) -> Floats:
        if X.shape[1:] != self.vectors.shape[1:]:  # the compiled loop does not check its bounds
            raise ValueError(f"{X.shape} does not match {self.vectors.shape}")
        points = points_of(self.kernel, columns_of(X))
        weights = np.array(self.coefficients, np.float64)
        return weighted_rows(points, columns_of(self.vectors), weights) + self.b


@dataclass(frozen=True, eq=False)
class Polynomial(Expansion):
    """An expansion that is evaluated as a plane over its monomials.

    That is the same function, but it is quicker, and at large γ or C the sum over the support
    vectors would cancel most of its digits.
    """

    plane: Hyperplane

    def __call__(self, X: Floats) -> Floats:
        scores = np.empty(len(X))
        for start in range(0, len(X), _BLOCK):
            features = feature_map(self.kernel, columns_of(X[start : start + _BLOCK]))
            scores[start : start + _BLOCK] = self.plane(features.T)
        return scores


DecisionFunction = Hyperplane | Expansion
