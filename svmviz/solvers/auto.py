"""The fast exact path for a classifier.

    maximise  Σα − ½·Σᵢⱼ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)   subject to  0 ≤ α ≤ C  and  Σ αᵢyᵢ = 0

α has shape (m,). `exact.py` finds it; this module has it certified, and explains a hard margin
that has no answer.
"""

from typing import NamedTuple

from svmviz.model.arrays import Floats
from svmviz.model.certificate import OPTIMAL_GAP, Certificate, certify
from svmviz.model.problem import Problem
from svmviz.solvers.classify import answer_of, dual_of, observer_of
from svmviz.solvers.exact import solve_dual
from svmviz.solvers.polish import polished
from svmviz.solvers.run import Answer, Run
from svmviz.solvers.separability import no_hard_margin, refuse_twins


class Certified(NamedTuple):
    answer: Answer
    certificate: Certificate


def solve(problem: Problem, run: Run, convex: bool, warm_start: Floats | None = None) -> Certified:
    hard = problem.C is None
    if hard:
        refuse_twins(problem)
    guess = None if warm_start is None else warm_start.clip(0, 1e100) * problem.y
    result = solve_dual(dual_of(problem), guess, run.cancel, observer_of(problem, run))
    if hard and result.ending == "precision" and guess is not None:
        # The guess may have been at fault, and it must not decide the outcome.
        if run.recorder:
            run.recorder.moments.clear()
        result = solve_dual(dual_of(problem), None, run.cancel, observer_of(problem, run))
    answer = answer_of(problem, result.beta, result.steps)
    certificate = certify(problem, answer.alpha, stop=run.cancel.flag)
    run.cancel.check()
    # Explicit features are quick to polish, and lose the most digits.
    good_enough = OPTIMAL_GAP if problem.gram.centre is None else OPTIMAL_GAP / 100
    if result.ending == "settled" and convex and certificate.gap > good_enough:
        certificate = polished(problem, certificate, run.cancel)
    separated = (
        not hard
        or certificate.gap <= OPTIMAL_GAP
        or (result.ending != "precision" and certificate.classifier.worst_violation < 1)
    )
    if not separated:
        raise no_hard_margin(problem, result, convex, run.cancel)
    return Certified(answer, certificate)
