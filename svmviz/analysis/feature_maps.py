"""Feature maps φ, written out, so that φ(x)·φ(z) can be set beside K(x, z)."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.special import gammaln, xlogy

from svmviz.model.arrays import Floats
from svmviz.model.functions import Expansion, Hyperplane
from svmviz.model.kernels import Kernel
from svmviz.model.monomials import feature_map

Lift = Literal["bowl", "squares"]
SQUARE = Kernel("poly", gamma=1.0, degree=2, coef0=0.0)

# No conic passes through all six, so a quadratic is fixed by its values on them.
_NODES = np.array([[0.0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1]])


def lifted(lift: Lift, X: Floats) -> Floats:
    """(m, 2) -> (m, 3): (x₁, x₂, x₁² + x₂²) or (x₁², √2·x₁x₂, x₂²)."""
    if lift == "bowl":
        return np.column_stack([X, (X**2).sum(axis=1)])
    return feature_map(SQUARE, X.T).T


def seen_from_below(lift: Lift, plane: Hyperplane, scale: float) -> Expansion:
    """x -> plane(φ(x)), a quadratic, for points of about the size `scale`."""
    kernel, nodes = replace(SQUARE, gamma=scale**-2, coef0=1.0), scale * _NODES
    coefficients = np.linalg.solve(kernel(nodes, nodes), lifted(lift, nodes) @ plane.w)
    return Expansion(kernel, nodes, np.asarray(coefficients, np.float64), plane.b)


def finite_features(kernel: Kernel, X: Floats) -> Floats | None:
    """φ of each row, with its constant; None if φ is endless, or has no real form."""
    if kernel.name == "linear":
        return X
    if kernel.name != "poly" or kernel.coef0 < 0:
        return None
    features = feature_map(kernel, X.T).T
    if kernel.coef0 == 0:
        return features
    return np.column_stack([np.full(len(X), kernel.coef0 ** (kernel.degree / 2)), features])


def gaussian_features(gamma: float, X: Floats, degree: int) -> Floats:
    """The RBF kernel's features up to `degree`: exp(−γ‖x‖²)·√((2γ)ⁱ⁺ʲ / i!j!)·x₁ⁱx₂ʲ."""
    powers = np.array([(k - j, j) for k in range(degree + 1) for j in range(k + 1)])
    U = math.sqrt(2 * gamma) * X[:, None, :]
    # In logarithms, because the powers overflow long before their product does.
    sizes = xlogy(powers, np.abs(U)) - gammaln(powers + 1) / 2 - U**2 / 2
    return (np.sign(U) ** powers * np.exp(sizes)).prod(axis=2)


def feature_count(n: int, degree: int) -> int:
    """The length of φ for (x·z + 1)^degree on n features."""
    return math.comb(n + degree, degree)
