"""Why a hard margin has no answer.

The classes cannot be separated exactly when their convex hulls in the feature space share a point:
when some λ ≥ 0, summing to 1 within each class, has Σ λᵢyᵢφ(xᵢ) = 0. That λ is the witness. It is
found in float64, which cannot tell a gap of 1e-17 from none, so it is then checked rigorously.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from svmviz.model.arrays import EPSILON, Floats, Indices
from svmviz.model.errors import BeyondPrecision, NoSolution, NotConvex, NotSeparable
from svmviz.model.monomials import monomials
from svmviz.model.problem import Problem
from svmviz.solvers.exact import Result
from svmviz.solvers.rational import solve_exactly
from svmviz.solvers.run import Cancel
from svmviz.text import tr

_MAX_EXACT = 140  # points in a witness that is rechecked in fractions
_MAX_WORK = 2e9  # of one search for a witness: equations² × points


def refuse_twins(problem: Problem) -> None:
    """No kernel separates equal points with opposite labels. For RBF that is the only obstacle."""
    X, y = problem.X, problem.y
    if np.diff(np.sort(X[:, 0])).all():
        return
    order = np.lexsort(X.T)
    twins = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    if twins.any():
        witness = np.zeros(len(y))
        witness[order[twins.argmax() :][:2]] = 1.0
        message = tr(
            "No hard margin exists: two points with opposite labels are in the same place."
        )
        raise NotSeparable(message, witness)


def no_hard_margin(problem: Problem, result: Result, convex: bool, cancel: Cancel) -> NoSolution:
    """Explain a search that did not separate the classes."""
    if not convex:
        return NotConvex(
            tr(
                "This kernel is indefinite on these points, and with a hard margin its dual grows "
                "without limit. Use a soft margin or another kernel."
            )
        )
    if problem.kernel.name in ("linear", "poly"):
        for rows in _candidates(problem, result.beta):
            cancel.check()
            if (witness := _witness(problem, rows, cancel)) is not None:
                message = tr("No hard margin exists: the convex hulls of the two classes overlap.")
                return NotSeparable(message, witness)
    if result.ending == "budget":
        return BeyondPrecision(
            tr("No hard margin was found within the work limit. Use a soft margin.")
        )
    return BeyondPrecision(
        tr("A hard margin may exist, but it is too thin for float64 to find. Use a soft margin.")
    )


def _candidates(problem: Problem, beta: Floats) -> Iterator[Indices]:
    """The points that the search leaned on usually hold a witness. If not, try all."""
    yield np.flatnonzero(beta)
    yield np.arange(len(beta))


def _witness(problem: Problem, rows: Indices, cancel: Cancel) -> Floats | None:
    """Look among `rows`. Non-negative least squares finds a vertex of this feasibility LP."""
    from scipy.optimize import nnls  # slow to import, and seldom needed

    X, y = problem.X[rows], problem.y[rows]
    explicit = problem.gram.centre is not None
    height = len(problem.gram.points.columns) if explicit else len(rows)
    if min(height, len(rows)) * height * len(rows) > _MAX_WORK or len(set(y)) < 2:
        return None
    if (explicit and problem.kernel.coef0 > 0) or problem.kernel.name == "linear":
        X = X - X.mean(axis=0)  # all polynomials up to a degree look the same from any origin
    with np.errstate(all="ignore"):
        features = monomials(problem.kernel, X.T) if explicit else problem.kernel(X, X)
        A, target = _equations(features, y)
        if not np.isfinite(A).all():
            return None
    try:
        weights, distance = nnls(A, target, maxiter=10 * len(rows) + 100)
    except RuntimeError:
        return None
    if distance > 1e-7:
        return None
    used = weights > 1e-14
    rows, weights = rows[used], weights[used]
    if not (explicit and _is_surely_positive(A[:, used], target, weights)):
        exact = _exact_weights(problem, rows, cancel)
        if exact is None:
            return None
        weights = exact
    witness = np.zeros(len(problem.y))
    witness[rows] = weights
    return witness


def _equations(features: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A and e such that Aλ = e says that λ is a witness. Each equation is scaled to size 1."""
    features = features[features.max(axis=1) > features.min(axis=1)]
    A = np.vstack([features / abs(features).max(axis=1, keepdims=True) * y, y > 0, y < 0])
    return A, np.append(np.zeros(len(features)), [1.0, 1.0])


def _is_surely_positive(A: Floats, target: Floats, weights: Floats) -> bool:
    """Whether a square system's exact solution is too near `weights` to have a negative entry."""
    if A.shape[0] != A.shape[1]:
        return False
    rounding = 400 * EPSILON * len(A)  # bounds the error of A's entries, and of what follows
    smallest = np.linalg.svd(A, compute_uv=False)[-1] - rounding
    return bool(np.linalg.norm(A @ weights - target) + rounding < smallest * weights.min())


def _exact_weights(problem: Problem, rows: Indices, cancel: Cancel) -> Floats | None:
    """Solve for the witness on these rows in fractions, which every float64 is."""
    if len(rows) > _MAX_EXACT:
        return None
    kernel, y = problem.kernel, problem.y[rows].astype(int).tolist()
    columns: Any = np.frompyfunc(Fraction, 1, 1)(problem.X[rows].T)
    if problem.gram.centre is not None:
        features = monomials(kernel, columns)
    else:  # Kβ is constant when Σβφ = 0
        K = (
            Fraction(kernel.gamma) * (columns.T @ columns) + Fraction(kernel.coef0)
        ) ** kernel.degree
        features = K[1:] - K[0]
    system = [[*(value * sign for value, sign in zip(row, y, strict=True)), 0] for row in features]
    system += [[*(int(sign == label) for sign in y), 1] for label in (1, -1)]
    solution = solve_exactly(system, cancel)
    if solution is None or min(solution) < 0:
        return None
    return np.array(solution, np.float64)
