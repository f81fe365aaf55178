"""The four kernels, with scikit-learn's meaning of each setting."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from svmviz.model.arrays import Floats

KERNELS = ("linear", "poly", "rbf", "sigmoid")


@dataclass(frozen=True)
class Kernel:
    """linear x·z; poly (γx·z + coef0)^degree; rbf exp(−γ‖x − z‖²); sigmoid tanh(γx·z + coef0)."""

    name: str = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """K[i, j] = K(X[i], Z[j])."""
        if self.name == "rbf":
            return np.exp(-self.gamma * cdist(X, Z, "sqeuclidean"))
        if self.name == "linear":
            return X @ Z.T
        inner = self.gamma * X @ Z.T + self.coef0
        return inner**self.degree if self.name == "poly" else np.tanh(inner)
