"""Keep a bounded record of a method's real iterates."""

import time
from collections.abc import Callable

from svmviz.model.events import Event, Finish
from svmviz.model.solution import Classifier, Iterate

MAX_BYTES = 50_000_000
MAX_ITERATES = 600


class Recorder:
    """Keeps every early step, then every `stride`-th; the stride doubles when room runs out."""

    def __init__(self, bytes_per_iterate: int) -> None:
        self._room = max(2, min(MAX_ITERATES, MAX_BYTES // bytes_per_iterate - 1))
        self._early = self._room // 2
        self._stride = 1
        self._started = time.perf_counter()
        self.overhead = 0.0
        self.iterates: list[Iterate] = []

    def next_wanted(self, step: int) -> int:
        """The first step after `step` to record. A compiled loop can run until then."""
        return step + 1 if step + 1 < self._early else (step // self._stride + 1) * self._stride

    def record(self, step: int, event: Event, measure: Callable[[], Classifier]) -> None:
        """Keep this step. The time that `measure` takes is left out of the clock."""
        paused = time.perf_counter()
        while len(self.iterates) >= self._room:
            self._stride *= 2
            self.iterates = [
                kept
                for kept in self.iterates
                if kept.step < self._early or kept.step % self._stride == 0
            ]
        self.iterates.append(
            _iterate(measure(), step, paused - self._started - self.overhead, event)
        )
        self.overhead += time.perf_counter() - paused

    def finish(self, step: int, seconds: float, answer: Classifier) -> tuple[Iterate, ...]:
        """The whole trace, ending at exactly `answer`, which took `step` steps."""
        return (*self.iterates, _iterate(answer, step, seconds, Finish()))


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
