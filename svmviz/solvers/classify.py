"""A two-class problem as a case of the general dual, for `smo` and `auto`."""

from dataclasses import dataclass, replace

from svmviz.model.arrays import Floats
from svmviz.model.certificate import certify
from svmviz.model.events import Event, NewtonStep
from svmviz.model.problem import Problem
from svmviz.solvers.run import Answer, Run
from svmviz.solvers.search import Dual, Observer
from svmviz.solvers.trace import Recorder


def dual_of(problem: Problem) -> Dual:
    """β = yα turns Σ αᵢyᵢ = 0 into Σβ = 0, and Σα into yᵀβ."""
    return Dual(problem.gram, problem.y, *problem.box)


def answer_of(problem: Problem, beta: Floats, steps: int) -> Answer:
    m = len(beta)
    bounds = m if problem.C is None else 2 * m
    return Answer(alpha=abs(beta), iterations=steps, variables=m, constraints=bounds + 1)


def observer_of(problem: Problem, run: Run) -> Observer | None:
    return None if run.recorder is None else _Tracer(problem, run.recorder)


@dataclass(frozen=True)
class _Tracer:
    problem: Problem
    recorder: Recorder

    def next_wanted(self, step: int) -> int:
        return self.recorder.next_wanted(step)

    def see(self, step: int, event: Event, beta: Floats, share: float) -> None:
        if isinstance(event, NewtonStep):
            event = replace(event, C=share * (self.problem.C or float("inf")))
        self.recorder.record(step, event, lambda: certify(self.problem, abs(beta)).classifier)
