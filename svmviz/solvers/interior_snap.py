"""Put an interior-point α on its bounds.

The method never reaches a bound: it ends with α·(y·f − 1) tiny but positive, so one of the two is
standing in for 0. The rule is to ask which, with α measured against the largest α. No fixed
threshold would do, since α scales with C and with the data's units.
"""

import numpy as np

from svmviz.model.arrays import EPSILON, Flags, Floats
from svmviz.model.problem import Problem
from svmviz.solvers.interior import Estimate, dual_value, feasible, relative_gap
from svmviz.solvers.interior_system import NewtonSystem
from svmviz.solvers.run import Cancel

_NEAR = 1e-3  # snapping tidies an answer, and must not finish a failed solve
_ROUNDS = 20
_DUST = 1e-10  # of the largest α
_ON_MARGIN = 1e-9
_RIDGE = 1e-14
_HARMLESS = 1e-9  # the share of the dual objective that snapping may cost


def snapped(problem: Problem, Z: Floats, estimate: Estimate, cancel: Cancel) -> Floats | None:
    """α with exact zeros and ceilings, or None if it is too far off to tell where they are."""
    with np.errstate(all="ignore"):
        if not relative_gap(problem, Z, estimate) <= _NEAR:
            return None
        try:
            alpha = _snap(problem, Z, estimate, cancel)
        except ArithmeticError:
            return None
        before = dual_value(problem, Z, feasible(problem, estimate.alpha))
        harmless = dual_value(problem, Z, alpha) >= before - _HARMLESS * abs(before)
    return alpha if harmless and abs(alpha @ problem.y) <= _DUST * alpha.sum() else None


def _snap(problem: Problem, Z: Floats, estimate: Estimate, cancel: Cancel) -> Floats:
    y, costs, offset = problem.y, problem.costs, estimate.offset
    inside = np.clip(estimate.alpha, 0, costs)
    largest = inside.max()
    beyond = y * (Z @ estimate.w + offset) - 1
    at_zero = inside < largest * beyond
    at_ceiling = (costs - inside < largest * -beyond) & ~at_zero

    # The rule can miss where both are small, so check the KKT conditions and mend such calls.
    lengths = np.sqrt(np.einsum("ij,ij->i", Z, Z))
    doubt = _ON_MARGIN + EPSILON * lengths * (inside @ lengths)
    dust = np.full(len(y), _DUST * largest)
    for _ in range(_ROUNDS):
        cancel.check()
        free = ~(at_zero | at_ceiling)
        alpha = np.where(free, inside, np.where(at_zero, 0.0, costs))
        alpha, offset = _rebalanced(alpha, offset, free, y, Z)
        low, high = free & (alpha < dust), free & (costs - alpha < dust)
        if low.any() or high.any():
            at_zero, at_ceiling = at_zero | low, at_ceiling | (high & ~low)
            continue
        beyond = y * (Z @ ((alpha * y) @ Z) + offset) - 1
        needed = (at_zero & (beyond < -doubt)) | (at_ceiling & (beyond > doubt))
        if not needed.any():
            return alpha
        at_zero, at_ceiling = at_zero & ~needed, at_ceiling & ~needed
        dust[needed] = 8 * EPSILON * largest
    raise ArithmeticError


def _rebalanced(
    alpha: Floats, offset: float, free: Flags, y: Floats, Z: Floats
) -> tuple[Floats, float]:
    """Let the free α take up what snapping moved: Σαy = 0 again, and their points on the margin."""
    if not free.any():
        return alpha, offset
    beta, Z_free = alpha * y, Z[free]
    # Where α is not unique this is singular, and the ridge keeps rounding error from moving α.
    ridge = _RIDGE * np.einsum("ij,ij->i", Z_free, Z_free) + _DUST / alpha.max()
    solve = NewtonSystem(Z_free).factor(ridge)
    for _ in range(3):  # the repeats remove the ridge's bias
        miss = y[free] - Z_free @ (beta @ Z) - offset
        shift, _, change = solve(beta.sum(), np.zeros(Z.shape[1]), miss)
        beta[free] += change
        offset += shift
    return beta * y + 0.0, offset
