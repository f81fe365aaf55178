"""Explicit coordinates for the points, in which any convex SVM is a linear one.

A linear kernel uses the points themselves. Any other uses a pivoted Cholesky factor Z, (m, r), of
the centred Gram matrix, so that Z[i]·Z[j] is the kernel up to a change of origin. That change moves
b and nothing else, and `Features.function` moves it back.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg.blas import dtrsm, dtrsv
from scipy.linalg.lapack import dpstrf

from svmviz.model.arrays import Floats, Indices
from svmviz.model.errors import BeyondPrecision, TooLarge
from svmviz.model.functions import DecisionFunction, Expansion, Hyperplane
from svmviz.model.kernels import Kernel
from svmviz.model.problem import Problem
from svmviz.model.solution import Classifier
from svmviz.solvers.run import Cancel
from svmviz.text import tr

MAX_BYTES = 500_000_000

_NEGLIGIBLE = 1e-14  # of a point's K(x, x): what is left is the kernel's own rounding error
_PIVOT_SHARE = 0.02  # pivots far below the largest would magnify that error


@dataclass(frozen=True, eq=False)
class Basis:
    """Writes w as a combination of a few of the points: the anchor, then the pivots."""

    kernel: Kernel
    vectors: Floats  # (1 + r, n)
    triangle: Floats  # (r, r), the pivots' features measured from the anchor

    def expansion(self, w: Floats, b: float) -> Expansion:
        weights = dtrsv(self.triangle, w, lower=True, trans=True)
        return Expansion(self.kernel, self.vectors, np.append(-weights.sum(), weights), b)


@dataclass(frozen=True, eq=False)
class Features:
    """f = Z·w + offset at the training rows, and b = offset − w·centre."""

    Z: Floats  # (m, r), with mean 0
    centre: Floats  # (r,)
    basis: Basis | None = None  # None when Z is X − centre

    def function(self, w: Floats, offset: float) -> DecisionFunction:
        plane = Hyperplane(w.copy(), self.centre, float(offset))
        return plane if self.basis is None else self.basis.expansion(w, plane.b)

    def classifier(
        self,
        problem: Problem,
        w: Floats,
        offset: float,
        alpha: Floats | None = None,
        dual_objective: float | None = None,
    ) -> Classifier:
        """Measure (w, offset) on `problem`, whose rows are the first rows of Z."""
        return Classifier(
            problem=problem,
            function=self.function(w, offset),
            scores=self.Z[: len(problem.y)] @ w + offset,
            norm_squared=float(w @ w),
            alpha=alpha,
            dual_objective=dual_objective,
        )


def features_of(problem: Problem, cancel: Cancel, fits: Callable[[int, int], bool]) -> Features:
    """`fits(m, r)` says whether the calling method can work on m points with r features."""
    m, n = problem.X.shape
    if problem.kernel.name == "linear":
        if not fits(m, n):
            raise _too_large(m, n)
        centre = np.ones(m) @ problem.X / m
        return Features(problem.X - centre, centre)

    def too_many(r: int) -> bool:
        return 8 * (m * r + r * r) > MAX_BYTES or not fits(m, r)

    most = bisect_left(range(1, m + 1), True, key=too_many)
    return _kernel_features(problem.X, problem.kernel, most, cancel)


def _kernel_features(X: Floats, kernel: Kernel, most: int, cancel: Cancel) -> Features:
    """Factor K̃(x, z) = K(x, z) − K(x, a) − K(a, z) + K(a, a) as ZZᵀ, a few columns at a time.

    K̃ is the Gram matrix with the origin moved to one point, the anchor a. It is positive
    semi-definite exactly when the mean-centred one is, and a column costs one kernel column.
    """
    m = len(X)
    if most == 0:
        raise _too_large(m, 1)
    anchor = int(np.square(X - X.mean(axis=0)).sum(axis=1).argmin())
    to_anchor = kernel(X[[anchor]], X)[0]
    lift = to_anchor - to_anchor[anchor]
    own = np.ones(m) if kernel.name == "rbf" else kernel.of_products(np.square(X).sum(axis=1))
    unexplained = own - to_anchor - lift  # the diagonal of K̃ − ZZᵀ
    noise = _NEGLIGIBLE * (abs(own) + abs(own[anchor]))
    if not np.isfinite(unexplained).all():
        raise BeyondPrecision(tr("The kernel's values are too large for float64."))
    Zt = np.empty((most, m))
    pivots: list[int] = []

    def remainder(rows: Indices, columns: Indices | slice) -> Floats:
        """These entries of K̃ − ZZᵀ."""
        block = kernel(X[rows], X[columns])
        block -= to_anchor[rows, None]
        block -= lift[columns]
        block -= Zt[: len(pivots), rows].T @ Zt[: len(pivots), columns]
        return block

    for _ in range(m):  # each round settles at least one point
        cancel.check()
        unexplained[unexplained <= noise] = 0.0
        if not unexplained.any():
            break
        r = len(pivots)
        candidates = _spread(unexplained, min(256, 24 + r // 2))
        floor = max(_PIVOT_SHARE * unexplained.max(), noise[candidates].min())
        factor, order, count, _ = dpstrf(remainder(candidates, candidates), tol=floor, lower=True)
        if count == 0 or factor[0, 0] ** 2 <= floor:  # it was only rounding error
            unexplained[candidates[unexplained[candidates] >= floor]] = 0.0
            continue
        if r + count > most:
            raise _too_large(m, most + 1)
        chosen = candidates[order[:count] - 1]
        columns = remainder(chosen, slice(None)).T
        columns = dtrsm(1.0, factor[:count, :count], columns, side=1, lower=True, trans_a=True)
        Zt[r : r + count] = columns.T
        pivots.extend(chosen)
        unexplained -= np.einsum("ij,ij->i", columns, columns)
        unexplained[chosen] = 0.0

    if not pivots:  # the points coincide in the feature space, so w has nothing to act on
        basis = Basis(kernel, X[[anchor, anchor]], np.eye(1))
        return Features(np.zeros((m, 1)), np.zeros(1), basis)
    Z = Zt[: len(pivots)].T
    triangle = Z.T.take(pivots, axis=1).T
    mean = Z.mean(axis=0)
    Z -= mean
    centre = mean + dtrsv(triangle, lift[pivots], lower=True)
    return Features(Z, centre, Basis(kernel, X[[anchor, *pivots]], triangle))


def _spread(weights: Floats, count: int) -> Indices:
    """The heaviest row, and up to `count` more at even steps through the total weight."""
    running = np.cumsum(weights)
    marks = (np.arange(count) + 0.5) * (running[-1] / count)
    return np.unique(np.append(np.searchsorted(running, marks), weights.argmax()))


def _too_large(points: int, features: int) -> TooLarge:
    return TooLarge(
        tr(
            "This method cannot hold {points} points with {features} or more features each: that "
            "would take over {megabytes} MB, or minutes of work. Use fewer points, a smoother "
            "kernel or the exact solver.",
            points=points,
            features=features,
            megabytes=MAX_BYTES // 1_000_000,
        )
    )
