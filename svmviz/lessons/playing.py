"""A step in progress: its board, the state it opens in, and the state that solves it."""

from threading import Lock

from cachetools import LRUCache, cached

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.recordings import Mode
from svmviz.experiment.schema import Value
from svmviz.experiment.tasks import AnyOutcome, solve_task
from svmviz.experiment.training import Method
from svmviz.lessons.attempt import Attempt
from svmviz.lessons.blocks import Blocks
from svmviz.lessons.goals import FIELD, all_hold
from svmviz.lessons.measures import Readings
from svmviz.lessons.schema import Step
from svmviz.scene.compose import Focus
from svmviz.scene.lift import Lifted
from svmviz.scene.own_line import Line
from svmviz.solvers.run import Cancel
from svmviz.text import tr

REPLAYS: dict[str, tuple[Method, Mode]] = {
    "smo": ("smo", "solve"),
    "sgd": ("sgd", "solve"),
    "stream": ("sgd", "stream"),
}


class State(Value):
    """All that a learner can change."""

    experiment: Experiment
    focus: Focus = Focus()
    line: Line | None = None
    blocks: Blocks | None = None
    frame: int | None = None  # of a replay; None is the live optimum


def _lit(step: Step) -> int | None:
    """A selection's ring could pass for a support vector's, so it only serves to light a panel."""
    return step.point_id if {"hinge", "rows"} & set(step.controls) else None


def opening(step: Step) -> State:
    return State(
        experiment=step.experiment,
        focus=Focus(selected=_lit(step), probe=step.probe),
        line=step.line,
        blocks=Blocks() if step.board == "blocks" else None,
        frame=0 if step.board in REPLAYS else None,
    )


def solved(step: Step) -> State:
    action, first = step.solve, opening(step)
    selected = action.select - 1 if action.select else _lit(step)
    return State(
        experiment=step.solved_experiment,
        focus=Focus(selected=selected, probe=action.probe or step.probe),
        line=action.line or first.line,
        blocks=action.blocks or first.blocks,
        frame=action.frame or first.frame,
    )


def attempt(step: Step, state: State, cancel: Cancel, outcome: AnyOutcome | None = None) -> Attempt:
    """`outcome` is the experiment's own, where that is already known."""
    if step.board == "lift":
        outcome = Lifted.of(state.experiment, "bowl", cancel).outcome
    moment = None
    if step.board in REPLAYS and state.frame is not None:
        moment = (*REPLAYS[step.board], state.frame)
    outcome = outcome or solve_task(state.experiment, cancel=cancel)
    return Attempt(outcome, state.focus, step.point_id, state.line, state.blocks, moment, cancel)


@cached(LRUCache(64), key=Step.model_dump_json, lock=Lock())
def at_start(step: Step) -> Readings:
    return Readings(attempt(step, opening(step), Cancel()))


def read(step: Step, state: State) -> Readings:
    return Readings(attempt(step, state, Cancel()), at_start(step))


def rehearse(step: Step) -> list[str]:
    """Play a step, and say what is wrong with it."""
    faults, after = [], read(step, solved(step))
    if all_hold(step.goal, at_start(step)):
        faults.append(tr("The goal is met before the learner does anything."))
    for condition in (*step.goal, *step.proves):
        if not all_hold((condition,), after):
            faults.append(tr("After “solve”, “{condition}” is false.", condition=condition))
    for texts, readings in (([step.say, step.task], at_start(step)), ([step.explain], after)):
        quoted = FIELD.findall(" ".join(f"{text.en} {text.vi}" for text in texts))
        for name in sorted({name for name in quoted if readings.text(name) == "–"}):
            faults.append(tr("“{name}” has no value on this board.", name=name))
    return faults
