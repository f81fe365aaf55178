"""Sequential minimal optimisation, and nothing else.

    maximise  Σα − ½·Σᵢⱼ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)   subject to  0 ≤ α ≤ C  and  Σ αᵢyᵢ = 0

α has shape (m,) and starts at 0. Each step moves the two multipliers that break their KKT
conditions most to their joint optimum; `pairs.py` has that step. The dual objective never falls.
"""

from collections.abc import Callable

import numpy as np

from svmviz.model.certificate import OPTIMAL_GAP
from svmviz.model.problem import Problem
from svmviz.solvers.classify import answer_of, dual_of, observer_of
from svmviz.solvers.run import Answer, Run
from svmviz.solvers.search import Search
from svmviz.solvers.start import balance


def solve(problem: Problem, run: Run) -> Answer:
    search = Search(dual_of(problem), run.cancel, observer_of(problem, run))
    descend(search, _is_close)
    return answer_of(problem, problem.gram.restore(search.beta), search.steps)


def descend(search: Search, is_close: Callable[[Search], bool]) -> None:
    """Take steps on any dual, a digit at a time, until it is close or the budget is spent."""
    m = len(search.beta)
    budget = max(20 * m, min(1_000_000, 2_000_000_000 // m))
    balance(search, search.g)
    search.begin()
    for digits in range(3, 15):
        settled = search.pair_steps(10.0**-digits, budget - search.steps)
        if not settled or is_close(search):
            break


def _is_close(search: Search) -> bool:
    """Whether the duality gap is well inside what the certificate asks for."""
    kkt = search.conditions()
    excess = search.g - kkt.level  # y − f
    if np.isinf(search.hi).any():  # a hard margin is judged by its worst point
        return kkt.violation <= OPTIMAL_GAP / 10
    gap = (np.where(excess > 0, search.hi, search.lo) - search.beta) @ excess
    return bool(gap <= OPTIMAL_GAP / 10 * kkt.mass)
