"""Is the dual convex on these points?

Only directions with Σβ = 0 matter, so the test is on the centred Gram matrix: K itself can be
indefinite while that one is not. It is centred on the first point, which has the same effect as
the mean and needs one row of K in place of all.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf

from svmviz.model.arrays import EPSILON, Floats
from svmviz.model.problem import Sample
from svmviz.solvers.run import Cancel

_SAMPLE = 32
_BLOCK = 200_000  # kernel values held at once
_MAX_FACTOR = 40_000_000  # entries


def is_convex(problem: Sample, cancel: Cancel) -> bool:
    kernel, X = problem.kernel, problem.X
    if kernel.name in ("linear", "rbf"):
        return True
    if kernel.name == "poly" and (kernel.coef0 >= 0 or kernel.degree == 1):
        return True
    rounding = 8 * EPSILON * problem.gram.largest * (kernel.degree if kernel.name == "poly" else 1)
    K = kernel(*[X[:: -(-len(X) // _SAMPLE)]] * 2)
    centred = K - K[:1] - K[:, :1] + K[0, 0]
    if dpotrf(centred + _SAMPLE * rounding * np.eye(len(K)))[1] != 0:
        return False
    # A negative eigenvalue in a sample is proof. A clean sample proves nothing about the rest.
    return len(X) <= _SAMPLE or _has_factor(problem, _SAMPLE * rounding, cancel)


def _has_factor(problem: Sample, noise: float, cancel: Cancel) -> bool:
    """Whether pivoted Cholesky finds Z, (r, m), with ZᵀZ equal to the centred matrix."""
    kernel, X, m = problem.kernel, problem.X, len(problem.X)
    first = kernel(X[:1], X)[0]
    Z = np.empty((min(m, _MAX_FACTOR // m), m))
    rank = 0

    def remainder(rows: slice) -> Floats:
        cancel.check()
        centred = kernel(X[rows], X) - first[rows, None] - (first - first[0])
        return centred - Z[:rank, rows].T @ Z[:rank]

    diagonal = problem.gram.diagonal[:m] - 2 * first + first[0]
    while diagonal.max() > noise:
        if diagonal.min() < -100 * noise or rank == len(Z):
            return False  # convexity that cannot be shown is not claimed
        pivot = int(diagonal.argmax())
        Z[rank] = remainder(slice(pivot, pivot + 1))[0] / np.sqrt(diagonal[pivot])
        diagonal -= Z[rank] ** 2
        rank += 1
    # A zero diagonal can still hide entries off it.
    height = max(1, _BLOCK // m)
    blocks = (remainder(slice(top, top + height)) for top in range(0, m, height))
    return all(abs(block).max() <= 100 * noise for block in blocks)
