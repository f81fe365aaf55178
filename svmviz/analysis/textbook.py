"""The QP as a student would set it up, and its solution by one plain call to cvxopt."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from cvxopt import matrix, solvers

from svmviz.model.arrays import Floats
from svmviz.model.errors import NotConvex
from svmviz.model.problem import Problem
from svmviz.model.qp import QP, primal_qp
from svmviz.solvers.convexity import is_convex
from svmviz.solvers.features import Features, features_of
from svmviz.solvers.run import Cancel
from svmviz.text import tr

MAX_DENSE_POINTS = 300  # the plain call factors dense matrices, at a cost of m³
_MOST_WORK = 5e8  # m·r² for r features: about what can follow an edit

OPTIONS = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10}


def modest_features(problem: Problem, cancel: Cancel) -> Features:
    """Explicit features, where they exist and are few enough to work out on every edit."""
    if not is_convex(problem, cancel):
        raise NotConvex(tr("This kernel is indefinite on these points."))
    return features_of(problem, cancel, lambda m, r: m * r * r <= _MOST_WORK)


def stated_primal(problem: Problem) -> QP:
    """The primal on uncentred features, so that its b is the classifier's b."""
    if problem.kernel.name == "linear":
        return primal_qp(problem)
    features = modest_features(problem, Cancel())
    return primal_qp(problem, features.Z + features.centre)


# The page shows the source of these two.
def solve_primal(H: Floats, f: Floats, A: Floats, b_qp: Floats) -> Any:
    arrays = map(matrix, (H, f, A, b_qp))
    return solvers.qp(*arrays, options=OPTIONS)


def solve_dual(H: Floats, f: Floats, A: Floats, b_qp: Floats, y: Floats) -> Any:
    arrays = map(matrix, (H, f, A, b_qp, y[None, :], 0.0))
    return solvers.qp(*arrays, options=OPTIONS)


@dataclass(frozen=True, eq=False)
class PlainAnswer:
    """What cvxopt returned, and the SVM that can be read from it."""

    status: str
    iterations: int
    minimum: float
    p: Floats
    b: float
    objective: float  # the SVM's: the dual QP minimises its negative


def solve_plainly(qp: QP) -> PlainAnswer:
    """Raises cvxopt's own ValueError or ArithmeticError where it breaks down."""
    H, f, A, b_qp, A_eq, _ = (np.array(part) for part in qp.dense())
    dual = len(A_eq) > 0
    result = solve_dual(H, f, A, b_qp, A_eq[0]) if dual else solve_primal(H, f, A, b_qp)
    p, minimum = np.ravel(result["x"]), result["primal objective"]
    b = result["y"][0] if dual else p[0]  # in the dual, b is the multiplier of Σαy = 0
    objective = -minimum if dual else minimum
    return PlainAnswer(result["status"], result["iterations"], minimum, p, b, objective)
