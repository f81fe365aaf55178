"""The one linear system behind every Newton step of both QPs.

With Z (m, r) and a positive D (m,), find b, w (r,) and u (m,) such that

           − Σu  = for_b
    w      − Zᵀu = for_w
    Zw + b + D·u = for_u

Eliminating u leaves r + 1 unknowns, and eliminating w leaves m. The textbook matrices would have
cvxopt factor a system with up to 1 + r + m.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from cvxopt import blas, lapack, matrix

from svmviz.model.arrays import Floats
from svmviz.solvers.features import MAX_BYTES

Solve = Callable[[float, Floats, Floats], tuple[float, Floats, Floats]]

_MAX_WORK = 5e10  # multiplications in one factorisation; a solve takes a few dozen
_VECTORS = 100  # about how many numbers cvxopt keeps for each point
_STRIP = 2048


def fits(m: int, r: int) -> bool:
    """Whether a QP on m points with r features is within the limits of memory and work."""
    k = min(m, r)
    side, work = (m, m**3 / 3) if _by_points(m, r) else (r, m * r * r + r**3 / 3)
    floats = m * r + k * k + 2 * side * side + _VECTORS * m
    return 8 * floats <= MAX_BYTES and work <= _MAX_WORK


def _by_points(m: int, r: int) -> bool:
    return m < 1.6 * r


class NewtonSystem:
    def __init__(self, Z: Floats) -> None:
        self._Z = Z
        m, r = Z.shape
        self._by_points = _by_points(m, r)
        side = m if self._by_points else 1 + r
        # cvxopt's LAPACK factors in place and releases the GIL; scipy's holds it.
        self._factor = matrix(0.0, (side, side))

    def factor(self, D: Floats) -> Solve:
        """The result is valid until the next call. Raises ArithmeticError if it is singular."""
        return self._eliminate_w(D) if self._by_points else self._eliminate_u(D)

    def _eliminate_u(self, D: Floats) -> Solve:
        """(diag(0, I) + [1, Z]ᵀ D⁻¹ [1, Z])·[b, w] = [for_b, for_w] + [1, Z]ᵀ D⁻¹ for_u."""
        Z, weights = self._Z, 1 / D

        def fill(N: Floats) -> None:
            N[0, 0], N[1:, 0], N[1:, 1:] = weights.sum(), weights.dot(Z), np.eye(Z.shape[1])
            for start in range(0, len(Z), _STRIP):
                rows = slice(start, start + _STRIP)
                scaled = Z[rows] * np.sqrt(weights[rows, None])
                N[1:, 1:] += (scaled.T @ scaled).T

        self._cholesky(fill)

        def solve(for_b: float, for_w: Floats, for_u: Floats) -> tuple[float, Floats, Floats]:
            pull = weights * for_u
            both = self._divide(np.concatenate(([for_b + pull.sum()], for_w + pull.dot(Z))))
            b, w = both[0], both[1:]
            return b, w, weights * (for_u - Z.dot(w) - b)

        return solve

    def _eliminate_w(self, D: Floats) -> Solve:
        """(ZZᵀ + D)·u + b = for_u − Z·for_w, with b chosen to make Σu right."""
        Z = self._Z
        gram, level = self._gram

        def fill(N: Floats) -> None:
            N[:] = gram.T
            np.einsum("ii->i", N)[:] += D

        self._cholesky(fill)
        per_b = self._divide(np.ones(len(Z)))

        def solve(for_b: float, for_w: Floats, for_u: Floats) -> tuple[float, Floats, Floats]:
            u = self._divide(for_u - Z.dot(for_w) if for_w.any() else for_u)
            b = (u.sum() + for_b) / per_b.sum()
            u -= b * per_b
            return b - level * for_b, for_w + u.dot(Z), u

        return solve

    @cached_property
    def _gram(self) -> tuple[Floats, float]:
        """ZZᵀ plus a constant, and that constant. Centred features alone make it singular."""
        gram = self._Z @ self._Z.T
        level = float(gram.diagonal().mean())
        gram += level
        return gram, level

    def _cholesky(self, fill: Callable[[Floats], None]) -> None:
        N = np.asarray(self._factor)
        # Near the optimum D spans twenty powers of ten, and rounding can cost N its definiteness.
        for ridge in (0.0, 1e-14, 1e-11):
            fill(N)
            if ridge:
                np.einsum("ii->i", N)[:] *= 1 + ridge
            try:
                return lapack.potrf(self._factor)
            except ArithmeticError:
                continue
        raise ArithmeticError

    def _divide(self, right: Floats) -> Floats:
        column = matrix(right)
        blas.trsv(self._factor, column)
        blas.trsv(self._factor, column, trans="T")
        return np.frombuffer(column)
