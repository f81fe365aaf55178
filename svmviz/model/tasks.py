"""Regression and outlier detection, as cases of the one dual.

    minimise ½βᵀKβ − pᵀβ   subject to   lo ≤ β ≤ hi   and   Σβ = s

The solvers' tolerances suit an f of about 1, which a classifier has by definition. Here f has the
data's scale, so p, lo, hi and s are stated in a `unit`: a power of two, which rounds nothing.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.model.arrays import Floats, freeze
from svmviz.model.errors import BeyondPrecision
from svmviz.model.gram import Gram
from svmviz.model.kernels import Kernel
from svmviz.text import tr

_RANGE = 1e-100, 1e100  # squares must stay inside float64


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    """Variable i stands for row i mod m. The true f is origin + unit·(Kβ + b)."""

    X: Floats  # (m, n), C-contiguous
    kernel: Kernel
    gram: Gram
    ceiling: float  # of |β| for one row, in the caller's units
    unit: float
    origin: float = 0.0
    p: Floats
    lo: Floats
    hi: Floats
    s: float = 0.0

    def __post_init__(self) -> None:
        freeze(self.X)

    def by_row(self, values: Floats) -> Floats:
        """The sum over each row's variables."""
        return values.reshape(-1, len(self.X)).sum(axis=0)

    def by_variable(self, beta: Floats) -> Floats:
        """Give each row's β to its variable of that sign."""
        if len(self.p) == len(beta):
            return np.maximum(beta, 0.0)
        return np.concatenate([np.maximum(beta, 0.0), np.minimum(beta, 0.0)])


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionTask(Task):
    """Minimise ½‖w‖² + C·Σξ subject to |y − f(x)| ≤ ε + ξ and ξ ≥ 0."""

    y: Floats
    epsilon: float


@dataclass(frozen=True, eq=False, kw_only=True)
class NoveltyTask(Task):
    """Minimise ½‖w‖² + Σξ − νm·ρ subject to w·φ(x) ≥ ρ − ξ and ξ ≥ 0."""

    nu: float


def regression_task(
    X: Floats, y: Floats, kernel: Kernel, C: float, epsilon: float
) -> RegressionTask:
    """Each row has two variables: one pulls f up to y − ε, and the other down to y + ε."""
    m = len(y)
    origin = float(np.partition(y, m // 2)[m // 2])
    with np.errstate(over="ignore"):
        centred = y - origin
        unit = _unit(max(float(abs(centred).sum()) / m, epsilon) or C, C)
    freeze(y)
    bounds = np.repeat([0.0, -C / unit, C / unit, 0.0], m)
    return RegressionTask(
        X=X,
        y=y,
        kernel=kernel,
        epsilon=epsilon,
        gram=Gram(kernel, X, np.arange(2 * m) % m),
        ceiling=C,
        unit=unit,
        origin=origin,
        p=np.concatenate([centred - epsilon, centred + epsilon]) / unit,
        lo=bounds[: 2 * m],
        hi=bounds[2 * m :],
    )


def novelty_task(X: Floats, kernel: Kernel, nu: float) -> NoveltyTask:
    """The points are separated from the origin, so they must not be centred."""
    m, gram = len(X), Gram(kernel, X, centred=False)
    # α averages ν, so that is what a row adds to its own score.
    unit = _unit(nu * max(gram.typical, 1e-60), 1.0)
    zeros = np.zeros(m)
    return NoveltyTask(
        X=X,
        kernel=kernel,
        nu=nu,
        gram=gram,
        ceiling=1.0,
        unit=unit,
        p=zeros,
        lo=zeros,
        hi=zeros + 1 / unit,
        s=nu * m / unit,
    )


def _unit(size: float, ceiling: float) -> float:
    least, most = _RANGE
    if not (least <= size <= most and least <= ceiling / size <= most):
        raise BeyondPrecision(tr("The data and the settings are too extreme for float64."))
    return 2.0 ** round(math.log2(size))
