"""A two-class problem as a case of the general dual, for `smo` and `auto`."""

import math

from svmviz.model.arrays import Floats
from svmviz.model.certificate import certify
from svmviz.model.problem import Problem
from svmviz.solvers.run import Answer, Run
from svmviz.solvers.search import Dual, Observer
from svmviz.solvers.trace import Tracer


def dual_of(problem: Problem) -> Dual:
    """β = yα turns Σ αᵢyᵢ = 0 into Σβ = 0, and Σα into yᵀβ."""
    return Dual(problem.gram, problem.y, *problem.box)


def answer_of(problem: Problem, beta: Floats, steps: int) -> Answer:
    m = len(beta)
    bounds = m if problem.C is None else 2 * m
    return Answer(alpha=abs(beta), iterations=steps, variables=m, constraints=bounds + 1)


def observer_of(problem: Problem, run: Run) -> Observer | None:
    if run.recorder is None:
        return None
    return Tracer(
        run.recorder,
        lambda beta: certify(problem, abs(beta)).classifier,
        problem.C or math.inf,
        len(problem.y),
    )
