"""The SVM as a textbook quadratic programme, in its primal and dual forms."""

from dataclasses import dataclass

import numpy as np

from svmviz.model.arrays import Floats
from svmviz.model.blocks import Block, BlockMatrix, Identity, SignedGram, SignedRows
from svmviz.model.kernels import Kernel
from svmviz.model.problem import Problem
from svmviz.text import tr


@dataclass(frozen=True, eq=False)
class QP:
    """Minimise ½pᵀHp + fᵀp subject to Ap ≤ b_qp and A_eq·p = b_eq.

    Row i of A belongs to point i, and so does row m + i when the margin is soft.
    """

    parts: tuple[str, ...]  # the symbols that make up p, one for each band of columns
    H: BlockMatrix
    f: Floats
    A: BlockMatrix
    b_qp: Floats
    A_eq: Floats  # (1, m) in the dual; no rows in the primal
    b_eq: Floats

    @property
    def variables(self) -> int:
        return len(self.f)

    @property
    def constraints(self) -> int:
        return len(self.b_qp) + len(self.b_eq)

    def objective(self, p: Floats) -> float:
        return float(p @ self.H.times(p) / 2 + self.f @ p)

    def dense(self) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
        """Everything as ordinary arrays, in the order that `cvxopt.solvers.qp` takes them."""
        return self.H.dense(), self.f, self.A.dense(), self.b_qp, self.A_eq, self.b_eq


def primal_qp(problem: Problem, features: Floats | None = None) -> QP:
    """The primal on X, (m, n), or on `features` in its place. A kernel needs `features`.

    hard   p = [b, w]      H = diag(0, I)      f = 0
           A = [−y, −yX]                       b_qp = −1

    soft   p = [b, w, ξ]   H = diag(0, I, 0)   f = [0, 0, C]
           A = [−y, −yX, −I]                   b_qp = [−1,
               [ 0,   0, −I]                            0]
    """
    if features is None and problem.kernel.name != "linear":
        raise ValueError(tr("The primal QP of a kernel needs the points' features."))
    X = problem.X if features is None else features
    m, n = X.shape
    A: dict[tuple[int, int], Block] = {
        (0, 0): SignedRows(-problem.y, np.ones((m, 1))),
        (0, 1): SignedRows(-problem.y, X),
    }
    parts, heights, widths = ["b", "w"], [m], [1, n]
    f, b_qp = np.zeros(1 + n), -np.ones(m)
    if problem.C is not None:
        A[0, 2] = A[1, 2] = Identity(-1.0)
        parts, heights, widths = [*parts, "ξ"], [m, m], [*widths, m]
        f, b_qp = np.concatenate([f, problem.costs]), np.concatenate([b_qp, np.zeros(m)])
    return QP(
        parts=tuple(parts),
        H=BlockMatrix(widths, widths, {(1, 1): Identity()}),
        f=f,
        A=BlockMatrix(heights, widths, A),
        b_qp=b_qp,
        A_eq=np.zeros((0, len(f))),
        b_eq=np.zeros(0),
    )


def dual_qp(problem: Problem, features: Floats | None = None) -> QP:
    """The dual, as the minimum of −W(α). With `features`, K is their matrix of dot products.

        p = α      H[i, j] = y[i]·y[j]·K(x[i], x[j])      f = −1
        A = [−I]   b_qp = [0,      A_eq = yᵀ   b_eq = 0
            [ I]           C]

    A hard margin has no ceiling on α, and so no second band in A.
    """
    y, m = problem.y, len(problem.y)
    X, kernel = (problem.X, problem.kernel) if features is None else (features, Kernel("linear"))
    A: dict[tuple[int, int], Block] = {(0, 0): Identity(-1.0)}
    heights, b_qp = [m], np.zeros(m)
    if problem.C is not None:
        A[1, 0] = Identity()
        heights, b_qp = [m, m], np.concatenate([b_qp, problem.costs])
    return QP(
        parts=("α",),
        H=BlockMatrix([m], [m], {(0, 0): SignedGram(y, X, kernel)}),
        f=-np.ones(m),
        A=BlockMatrix(heights, [m], A),
        b_qp=b_qp,
        A_eq=y[None, :],
        b_eq=np.zeros(1),
    )
