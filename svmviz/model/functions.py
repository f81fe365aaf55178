"""Decision functions, as values that can be called on an (m, n) array."""

from dataclasses import dataclass

from svmviz.model.arrays import Floats
from svmviz.model.kernels import Kernel


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """f(x) = w·(x − centre) + offset. The centre keeps digits when the data is far from 0."""

    w: Floats
    centre: Floats
    offset: float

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

    def __call__(self, X: Floats) -> Floats:
        return self.kernel(X, self.vectors) @ self.coefficients + self.b


DecisionFunction = Hyperplane | Expansion
