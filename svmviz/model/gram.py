"""The kernel matrix of a set of points, as products and rows. It is never stored."""

import math

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import compiled
from svmviz.model.errors import BeyondPrecision
from svmviz.model.kernels import Kernel
from svmviz.model.monomials import feature_map, has_features
from svmviz.model.rows import NEVER, columns_of, points_of, weighted_rows
from svmviz.text import tr

_NEGLIGIBLE = 42.0  # exp(−42) is far below the rounding error of K(x, x) = 1
_LARGEST = 1e120  # leaves room to square a kernel value
_WORTH_SHARING = 800  # variables
_LINEAR = Kernel("linear")


class Gram:
    """K[i, j] = K(X[rows[i]], X[rows[j]]), for the variables i and j of a dual problem.

    `rows` lets several variables share a point; by default there is one per row of X.

    A kernel with explicit features becomes a linear one on them. They are measured from their mean
    unless `centred` is false: that keeps digits, and changes only b as long as Σβ = 0. A narrow
    RBF kernel has its points sorted, so that each row is 0 outside a band. `points` and `diagonal`
    are in that order; `arrange` and `restore` convert.
    """

    def __init__(
        self, kernel: Kernel, X: Floats, rows: Indices | None = None, centred: bool = True
    ) -> None:
        self._shared: tuple[Gram, Indices] | None = None
        if rows is not None and len(rows) > _WORTH_SHARING and not has_features(kernel, X.shape[1]):
            self._shared = Gram(kernel, X), rows
        columns = columns_of(X if rows is None else X[rows])
        n, m = columns.shape
        self.order: Indices | None = None
        self.centre: Floats | None = None  # set when the features are explicit
        if kernel.name == "rbf":
            columns, reach = self._sort(columns, math.sqrt(_NEGLIGIBLE / kernel.gamma))
            self.points = points_of(kernel, columns, _NEGLIGIBLE, reach)
            self.diagonal = np.empty(m)
            self.diagonal.fill(1.0)
            self.typical = self.largest = 1.0
            return

        with np.errstate(over="ignore", invalid="ignore"):
            if has_features(kernel, n):
                columns = feature_map(kernel, columns)
                self.centre = columns.sum(axis=1) / m if centred else np.zeros(len(columns))
                columns -= self.centre[:, None]
                kernel = _LINEAR
            squares = np.einsum("ij,ij->j", columns, columns)
            self.diagonal = kernel.of_products(squares)
            # |K| can peak off the diagonal when coef0 is negative.
            extremes = kernel.of_products(np.array([-1.0, 1.0]) * squares.max())
        self.points = points_of(kernel, columns)
        self.largest = float(abs(extremes).max())
        if not (self.largest <= _LARGEST and np.isfinite(squares).all()):
            raise BeyondPrecision(
                tr("The kernel's values are too large for float64. Scale the features down.")
            )
        if self.largest < 1 / _LARGEST:  # every point is the same in the feature space
            self.largest = 1 / _LARGEST
        mean = float(abs(self.diagonal).sum()) / m
        self.typical = mean if self.centre is not None and mean > 1 / _LARGEST else self.largest

    def _sort(self, columns: Floats, reach: float) -> tuple[Floats, float]:
        """Put the widest feature first and sort by it, if that would spare much of each row."""
        if columns.shape[1] < 150:
            return columns, math.inf
        widest, width = _widest(columns)
        if width < 2.4 * reach:
            return columns, math.inf
        columns[[0, widest]] = columns[[widest, 0]]
        self.order = np.argsort(columns[0])
        return columns.take(self.order, axis=1), reach

    def arrange(self, values: Floats) -> Floats:
        """One value per variable, in the order of `points`."""
        return values if self.order is None else values[self.order]

    def restore(self, values: Floats) -> Floats:
        """The inverse of `arrange`."""
        if self.order is None:
            return values
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    def times(self, beta: Floats, stop: NDArray[np.uint8] = NEVER) -> Floats:
        """Kβ, with both vectors in the order of `points`."""
        if self._shared is None:
            return weighted_rows(self.points, self.points.columns, beta, stop)
        once, rows = self._shared  # variables on one point need its kernel values only once
        by_row = np.bincount(rows, self.restore(beta), len(once.diagonal)).astype(np.float64)
        return self.arrange(once.restore(once.times(once.arrange(by_row), stop))[rows])


@compiled
def _widest(columns: Floats) -> tuple[int, float]:
    """The feature with the largest range, and that range."""
    widest, width = 0, 0.0
    for k in range(len(columns)):
        least, most = math.inf, -math.inf
        for x in columns[k]:
            least, most = min(least, x), max(most, x)
        if most - least > width:
            widest, width = k, most - least
    return widest, width
