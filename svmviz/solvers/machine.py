"""Solve a regression or one-class task with the general dual's solvers, and certify the answer."""

import time
from dataclasses import replace

from numpy.typing import ArrayLike

from svmviz.model.arrays import Floats
from svmviz.model.certificate import OPTIMAL_GAP, status_of
from svmviz.model.events import Event, PairStep
from svmviz.model.machine_certificate import Measured, measure
from svmviz.model.machines import Machine
from svmviz.model.tasks import Task
from svmviz.model.validation import check_choice, checked_warm_start
from svmviz.solvers import smo
from svmviz.solvers.convexity import is_convex
from svmviz.solvers.exact import solve_dual
from svmviz.solvers.polish import plane_through
from svmviz.solvers.run import Cancel
from svmviz.solvers.search import Dual, Observer, Search
from svmviz.solvers.trace import Recorder, Tracer, iterate_bytes

SOLVERS = ("auto", "smo")


def fit_machine[Kind: Machine](
    kind: type[Kind],
    task: Task,
    solver: str,
    trace: bool,
    warm_start: ArrayLike | None,
    cancel: Cancel | None,
) -> Kind:
    check_choice("solver", solver, SOLVERS)
    m, guess = len(task.X), None
    if warm_start is not None:
        most = 1e100 * task.unit
        guess = task.by_variable(checked_warm_start(warm_start, m).clip(-most, most) / task.unit)
    cancel = cancel or Cancel()
    cancel.check()
    convex = is_convex(task, cancel)

    started = time.perf_counter()
    recorder, observer = None, None
    if trace:
        recorder = Recorder(iterate_bytes(task, vectors=3))
        observer = Tracer(
            recorder, lambda beta: measure(kind, task, beta, midway=True).machine, task.ceiling, m
        )
    if solver == "auto":
        (machine, gap), steps = _exactly(kind, task, guess, cancel, observer)
    else:
        (machine, gap), steps = _by_pairs(kind, task, cancel, observer)
    cancel.check()
    seconds = time.perf_counter() - started - (recorder.overhead if recorder else 0.0)

    answer = replace(machine, status=status_of(gap, convex), iterations=steps, seconds=seconds)
    if recorder is None:
        return answer
    earlier = (_stamped(*moment) for moment in recorder.moments)
    return replace(answer, trace=(*earlier, answer))


def _exactly[Kind: Machine](
    kind: type[Kind], task: Task, guess: Floats | None, cancel: Cancel, observer: Observer | None
) -> tuple[Measured[Kind], int]:
    dual = _dual_of(task)
    beta, _, steps, ending = solve_dual(dual, guess, cancel, observer)
    best = _polished(kind, task, beta, cancel)
    if best.gap > OPTIMAL_GAP and ending == "settled":
        # Unlike a classifier's, these objectives can be tiny beside C times the usual tolerance.
        again = solve_dual(dual, task.by_variable(task.by_row(beta)), cancel, strict=True)
        if (second := _polished(kind, task, again.beta, cancel)).gap < best.gap:
            return second, steps + again.steps
    return best, steps


def _polished[Kind: Machine](
    kind: type[Kind], task: Task, beta: Floats, cancel: Cancel
) -> Measured[Kind]:
    """β's own function, or one with a corrected w if that is closer."""
    first = measure(kind, task, beta, cancel.flag)
    if first.gap <= OPTIMAL_GAP / 100 or task.gram.centre is None:
        return first
    free = (task.lo < beta) & (beta < task.hi)
    if not free.any():
        return first
    second = measure(kind, task, beta, cancel.flag, plane_through(task.gram, beta, task.p, free))
    return second if second.gap < first.gap else first


def _by_pairs[Kind: Machine](
    kind: type[Kind], task: Task, cancel: Cancel, observer: Observer | None
) -> tuple[Measured[Kind], int]:
    def measured(search: Search) -> Measured[Kind]:
        return measure(kind, task, task.gram.restore(search.beta), cancel.flag)

    search = Search(_dual_of(task), cancel, observer)
    smo.descend(search, lambda search: measured(search).gap <= OPTIMAL_GAP / 10)
    return measured(search), search.steps


def _dual_of(task: Task) -> Dual:
    return Dual(task.gram, task.p, task.lo, task.hi, task.s)


def _stamped[Kind: Machine](machine: Kind, step: int, seconds: float, event: Event) -> Kind:
    if isinstance(event, PairStep):
        unit = machine.problem.unit
        event = replace(event, violation=unit * event.violation, amount=unit * event.amount)
    return replace(machine, iterations=step, seconds=seconds, event=event)
