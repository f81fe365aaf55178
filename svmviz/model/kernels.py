"""The four kernels, with scikit-learn's meaning of each setting."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from scipy.spatial.distance import cdist

from svmviz.model.arrays import Floats
from svmviz.text import tr

KERNELS = ("linear", "poly", "rbf", "sigmoid")
MAX_DEGREE = 100


def is_number(value: object) -> bool:
    """Whether `value` is a finite real number. True and False are not."""
    if type(value) is float:
        return math.isfinite(value)
    return isinstance(value, Real) and not isinstance(value, bool) and abs(value) < 2**1023  # type: ignore[operator]


@dataclass(frozen=True)
class Kernel:
    """linear x·z; poly (γx·z + coef0)^degree; rbf exp(−γ‖x − z‖²); sigmoid tanh(γx·z + coef0)."""

    name: str = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __post_init__(self) -> None:
        if self.name not in KERNELS:
            message = tr(
                "The kernel must be one of {names}, not {value}.",
                names=", ".join(KERNELS),
                value=repr(self.name),
            )
            raise ValueError(message)
        if not (is_number(self.gamma) and self.gamma > 0):
            raise ValueError(
                tr("gamma must be a finite number above 0, not {value}.", value=repr(self.gamma))
            )
        if not (is_number(self.degree) and self.degree in range(1, MAX_DEGREE + 1)):
            message = tr(
                "degree must be a whole number from 1 to {most}, not {value}.",
                most=MAX_DEGREE,
                value=repr(self.degree),
            )
            raise ValueError(message)
        if not is_number(self.coef0):
            raise ValueError(
                tr("coef0 must be a finite number, not {value}.", value=repr(self.coef0))
            )
        # One type each, so that gamma=1 needs no compilation of its own.
        object.__setattr__(self, "gamma", float(self.gamma))
        object.__setattr__(self, "degree", int(self.degree))
        object.__setattr__(self, "coef0", float(self.coef0))

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """K[i, j] = K(X[i], Z[j])."""
        if self.name == "rbf":
            return np.exp(-self.gamma * cdist(X, Z, "sqeuclidean"))
        return self.of_products(X @ Z.T)

    def of_products(self, products: Floats) -> Floats:
        """K from x·z, for every kernel but RBF."""
        if self.name == "linear":
            return products
        inner = self.gamma * products + self.coef0
        return inner**self.degree if self.name == "poly" else np.tanh(inner)
