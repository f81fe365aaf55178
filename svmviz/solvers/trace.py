"""Keep a bounded record of a method's real iterates."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from svmviz.model.arrays import Floats
from svmviz.model.events import Event, Finish, NewtonStep, PairStep
from svmviz.model.problem import Sample
from svmviz.model.solution import Classifier, Iterate

MAX_BYTES = 50_000_000
MAX_ITERATES = 600


class Moment(NamedTuple):
    state: Any  # a Classifier or a Machine
    step: int
    seconds: float
    event: Event


class Recorder:
    """Keeps every early step, then every `stride`-th; the stride doubles when room runs out."""

    def __init__(self, bytes_per_iterate: int) -> None:
        self._room = max(2, min(MAX_ITERATES, MAX_BYTES // bytes_per_iterate - 1))
        self._early = self._room // 2
        self._stride = 1
        self._started = time.perf_counter()
        self.overhead = 0.0
        self.moments: list[Moment] = []

    def next_wanted(self, step: int) -> int:
        """The first step after `step` to record. A compiled loop can run until then."""
        return step + 1 if step + 1 < self._early else (step // self._stride + 1) * self._stride

    def record(self, step: int, event: Event, measure: Callable[[], object]) -> None:
        """Keep this step. The time that `measure` takes is left out of the clock."""
        paused = time.perf_counter()
        while len(self.moments) >= self._room:
            self._stride *= 2
            self.moments = [
                kept
                for kept in self.moments
                if kept.step < self._early or kept.step % self._stride == 0
            ]
        self.moments.append(Moment(measure(), step, paused - self._started - self.overhead, event))
        self.overhead += time.perf_counter() - paused

    def finish(self, step: int, seconds: float, answer: Classifier) -> tuple[Iterate, ...]:
        """A classifier's whole trace, ending at exactly `answer`, which took `step` steps."""
        moments = *self.moments, Moment(answer, step, seconds, Finish())
        return tuple(_iterate(*moment) for moment in moments)


@dataclass(frozen=True)
class Tracer:
    """Records a search of the general dual, in terms of the caller's rows and C."""

    recorder: Recorder
    measure: Callable[[Floats], object]
    C: float
    rows: int  # variable i stands for row i mod rows

    def next_wanted(self, step: int) -> int:
        return self.recorder.next_wanted(step)

    def see(self, step: int, event: Event, beta: Floats, share: float) -> None:
        if isinstance(event, NewtonStep):
            event = replace(event, C=share * self.C)
        elif isinstance(event, PairStep):
            event = replace(event, first=event.first % self.rows, second=event.second % self.rows)
        self.recorder.record(step, event, lambda: self.measure(beta))


def iterate_bytes(problem: Sample, vectors: int) -> int:
    """That many numbers per row, and a function: a plane, or an expansion over every point."""
    m, n = problem.X.shape
    function = 2 * n if problem.kernel.name == "linear" else m * (n + 1)
    return 8 * (vectors * m + function) + 4000


def _iterate(state: Classifier, step: int, seconds: float, event: Event) -> Iterate:
    return Iterate(
        problem=state.problem,
        function=state.function,
        scores=state.scores,
        norm_squared=state.norm_squared,
        alpha=state.alpha,
        dual_objective=state.dual_objective,
        step=step,
        seconds=seconds,
        event=event,
    )
