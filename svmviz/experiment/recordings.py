"""Real runs of a method, kept so that they can be played back."""

import hashlib
import threading
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from cachetools import LRUCache

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.tasks import AnyOutcome, sides_of, train_task
from svmviz.experiment.training import Method, Outcome, Training, train
from svmviz.model.errors import NoSolution, TooLarge
from svmviz.model.machines import Machine
from svmviz.model.multiclass import Multiclass
from svmviz.model.solution import Classifier, Solution
from svmviz.solvers.run import Cancel
from svmviz.solvers.sgd_stream import SgdStream
from svmviz.text.catalogue import current_language

CACHE_BYTES = 200_000_000
STREAM_CHUNKS = 24
_FRAMES_IN_ALL = 400  # shared among the two-class problems of several classes

Mode = Literal["solve", "stream"]


@dataclass(frozen=True, eq=False)
class Frame:
    """One moment of a run."""

    outcome: AnyOutcome  # for a stream, the outcome on the points so far
    moment: Classifier | Machine | None  # drawn in place of the outcome's own result
    step: int  # for a stream, the number of points so far
    seconds: float
    optimum: float | None  # the exact objective that this moment is measured against
    work: int = 0  # the steps that a stream spent on this chunk

    @property
    def classifier(self) -> Classifier | None:
        if not isinstance(self.outcome, Outcome) or isinstance(self.moment, Machine):
            return None
        return self.moment or self.outcome.solution


Recording = tuple[Frame, ...]


def _optimum(exact: Outcome) -> float | None:
    found = exact.solution
    return found.primal_objective if found and found.status == "optimal" else None


def _record_solve(training: Training, method: Method, cancel: Cancel) -> Recording:
    outcome = train(training, method, cancel=cancel, trace=True)
    optimum = _optimum(train(training, cancel=cancel))
    if not (found := outcome.solution):
        return (Frame(outcome, None, 0, 0.0, optimum),)
    iterates = (found.trace or ())[:-1]
    frames = [Frame(outcome, state, state.step, state.seconds, optimum) for state in iterates]
    # Tidying or averaging the last iterate into the answer counts as one more step.
    last = max(found.iterations, frames[-1].step + 1 if frames else 0)
    return (*frames, Frame(outcome, None, last, found.seconds, optimum))


def _record_machine(training: Training, method: Method, cancel: Cancel) -> Recording:
    outcome = train_task(
        training, cancel=cancel, solver="auto" if method == "auto" else "smo", trace=True
    )
    if not isinstance(found := outcome.result, Machine):
        return (Frame(outcome, None, 0, 0.0, None),)
    states = (found.trace or ())[:-1]
    frames = [Frame(outcome, state, state.iterations, state.seconds, None) for state in states]
    return (
        *frames,
        Frame(outcome, None, frames[-1].step + 1 if frames else 0, found.seconds, None),
    )


def _record_parts(training: Training, method: Method, cancel: Cancel) -> Recording:
    """Each two-class problem in turn, and then all of them together."""
    whole = train_task(training, cancel=cancel)
    frames: list[Frame] = []
    steps, seconds = 0, 0.0
    pairs = sides_of(whole.result) if isinstance(whole.result, Multiclass) else []
    for positive, negative in pairs:
        part = training.experiment.model_copy(update={"positive": positive, "negative": negative})
        run = _record_solve(Training.of(part), method, cancel)
        # Without its own trace, the part's outcome holds no more than the frames that are kept.
        found = run[-1].classifier
        outcome = run[-1].outcome
        if isinstance(found, Solution):
            outcome = Outcome(outcome.training, method, replace(found, trace=None))
        kept = np.unique(
            np.geomspace(1, len(run), _FRAMES_IN_ALL // len(pairs)).round().astype(int) - 1
        )
        frames += [
            replace(
                run[k], outcome=outcome, step=steps + run[k].step, seconds=seconds + run[k].seconds
            )
            for k in kept
        ]
        steps, seconds = frames[-1].step + 1, frames[-1].seconds
    return (*frames, Frame(whole, None, steps, seconds, None))


def record(experiment: Experiment, method: Method, mode: Mode, cancel: Cancel) -> Recording:
    if experiment.is_two_class:
        record = _record_solve if mode == "solve" else _record_stream
        return record(Training.of(experiment), method, cancel)
    record = _record_parts if experiment.task == "multi" else _record_machine
    return record(Training.whole(experiment), method, cancel)


def _arrival_order(training: Training) -> np.ndarray:
    """A fixed shuffle that starts with one point of each class."""
    order = np.random.default_rng(0).permutation(len(training.y))
    firsts = np.unique(training.y[order], return_index=True)[1]
    return np.concatenate([order[firsts], np.delete(order, firsts)])


def _record_stream(training: Training, method: Method, cancel: Cancel) -> Recording:
    arriving = training.subset(_arrival_order(training))
    whole = train(arriving, cancel=cancel)
    if not whole.solution or whole.solution.status == "stationary":
        return _record_solve(training, method, cancel)[-1:]
    stream = None
    if method == "sgd":
        try:
            stream = SgdStream(whole.solution.problem, training.experiment.sgd_options, cancel)
        except NoSolution, TooLarge:
            return _record_solve(training, method, cancel)[-1:]

    # The weights are those of all the points, so that they hold still while the points arrive.
    problem, weights = whole.solution.problem, None
    if problem.C:
        weights = {sign: problem.costs[problem.y == sign][0] / problem.C for sign in (-1.0, 1.0)}
    frames, seconds = [], stream.setup_seconds if stream else 0.0
    for count in np.unique(np.linspace(2, len(training.y), STREAM_CHUNKS).astype(int)).tolist():
        so_far = arriving.subset(np.arange(count))
        exact = train(so_far, cancel=cancel, class_weight=weights)
        if stream:
            arrival = stream.take(count - stream.seen)
            seconds += arrival.seconds
            frame = Frame(exact, arrival.classifier, count, seconds, _optimum(exact), arrival.steps)
        else:
            outcome = train(so_far, method, cancel=cancel, class_weight=weights)
            found = outcome.solution
            seconds += found.seconds if found else 0.0
            work = found.iterations if found else 0
            frame = Frame(outcome, None, count, seconds, _optimum(exact), work)
        frames.append(frame)
    return tuple(frames)


def _size(recording: Recording) -> int:
    """An upper estimate: about five floats a point for an iterate, and twenty for a whole fit."""
    points = len(recording[-1].outcome.training.experiment.points)
    fits = len({id(frame.outcome) for frame in recording})
    return len(recording) * (40 * points + 4000) + fits * 160 * points + 200 * points


_cache: LRUCache[tuple[bytes, Method, Mode, str], Recording] = LRUCache(CACHE_BYTES, _size)
_lock = threading.Lock()


def recording(experiment: Experiment, method: Method, mode: Mode, cancel: Cancel) -> Recording:
    """Runs are deterministic, so a frame's index means the same on any server."""
    digest = hashlib.sha256(experiment.model_dump_json().encode()).digest()
    key = (digest, method, mode, current_language())  # a failure holds translated words
    with _lock:
        frames = _cache.get(key)
    if frames is None:
        frames = record(experiment, method, mode, cancel)
        with _lock:
            _cache[key] = frames
    return frames
