"""Put an interior-point α on its bounds.

The method never reaches a bound: it ends with α·(y·f − 1) tiny but positive, so one of the two is
standing in for 0. The rule is to ask which, with α measured against the largest α. No fixed
threshold would do, since α scales with C and with the data's units.
"""

import numpy as np

from svmviz.model.arrays import Flags, Floats
from svmviz.model.problem import Problem
from svmviz.solvers.interior import Estimate, balanced, dual_value
from svmviz.solvers.interior_system import NewtonSystem
from svmviz.solvers.run import Cancel

_ROUNDS = 8
_DUST = 1e-10  # of the largest α
_RIDGE = 1e-13
_HARMLESS = 1e-9  # the share of the dual objective that snapping may cost


def snapped(problem: Problem, Z: Floats, estimate: Estimate, cancel: Cancel) -> Floats:
    """α with exact zeros and ceilings, or as it stands if it is too far off to tell which."""
    y, costs = problem.y, problem.costs
    inside = np.clip(estimate.alpha, 0, costs)
    unsnapped = balanced(inside, y)
    largest = inside.max()
    beyond = y * (Z @ estimate.w + estimate.offset) - 1
    at_zero = inside < largest * beyond
    at_ceiling = costs - inside < largest * -beyond

    with np.errstate(all="ignore"):
        for _ in range(_ROUNDS):
            cancel.check()
            alpha = np.where(at_zero, 0.0, np.where(at_ceiling, costs, inside))
            free = ~(at_zero | at_ceiling)
            try:
                alpha = _rebalanced(alpha, free, y, Z, estimate.offset)
            except ArithmeticError:
                break
            # A point can be on its margin with α on a bound as well. That only shows now.
            low, high = free & (alpha < _DUST * largest), free & (costs - alpha < _DUST * largest)
            if low.any() or high.any():
                at_zero, at_ceiling = at_zero | low, at_ceiling | (high & ~low)
                continue
            before = dual_value(problem, Z, unsnapped)
            kept = dual_value(problem, Z, alpha) >= before - _HARMLESS * abs(before)
            if kept and abs(alpha @ y) <= _DUST * alpha.sum():
                return alpha
            break
    return unsnapped


def _rebalanced(alpha: Floats, free: Flags, y: Floats, Z: Floats, offset: float) -> Floats:
    """Let the free α take up what snapping moved: Σαy = 0 again, and their points on the margin."""
    if not free.any():
        return alpha
    beta, Z_free = alpha * y, Z[free]
    lengths = np.einsum("ij,ij->i", Z_free, Z_free)
    solve = NewtonSystem(Z_free).factor(np.full(len(Z_free), _RIDGE * (lengths.mean() or 1.0)))
    for _ in range(3):  # the repeats remove the ridge's bias
        miss = y[free] - Z_free @ (beta @ Z) - offset
        shift, _, change = solve(beta.sum(), np.zeros(Z.shape[1]), miss)
        beta[free] += change
        offset += shift
    return beta * y + 0.0
