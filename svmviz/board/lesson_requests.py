"""What the lessons page asks: a step's words and start, then a verdict with every scene."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmviz.board.kernel_requests import VotesRequest
from svmviz.board.maths_requests import LineRequest, MathsRequest
from svmviz.board.replay_requests import Moment
from svmviz.board.requests import Memory, Request
from svmviz.experiment.tasks import AnyOutcome
from svmviz.lessons import playing
from svmviz.lessons.attempt import Attempt
from svmviz.lessons.blocks import OPTIONS, Blocks
from svmviz.lessons.goals import all_hold, filled
from svmviz.lessons.loader import BadLesson, find_step
from svmviz.lessons.measures import MEASURES, START, Readings
from svmviz.lessons.schema import Step
from svmviz.model.qp import primal_qp
from svmviz.scene.formulas import kernel_names
from svmviz.scene.maths import numbered, stated_problem
from svmviz.scene.own_line_scene import Table, line_scene
from svmviz.scene.parts import Label, Mark, Scene, Stat
from svmviz.scene.readouts import tidy
from svmviz.scene.replay import frame_scene
from svmviz.scene.tasks import task_scene
from svmviz.solvers.run import Cancel
from svmviz.text import tr

_MOST_ROWS = 6
_KEYED_MARKS = {"wrong": Mark.WRONG, "ceiling": Mark.AT_CEILING}


class StepRequest(Request):
    lesson: str
    part: int

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        try:
            return self.about(find_step(self.lesson, self.part), memory, cancel)
        except BadLesson as fault:
            return {"error": str(fault)}

    def about(self, step: Step, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        start = playing.at_start(step)
        texts = {name: getattr(step, name) for name in ("title", "say", "ask", "task", "hint")}
        return {
            **{name: text and filled(text(), start) for name, text in texts.items()},
            **step.model_dump(include={"board", "controls", "hide", "right", "more"}),
            "choices": [filled(choice, start) for choice in step.choices()] if step.choices else [],
            "point": step.point_id,
            "view": step.opening_view,
            "opening": playing.opening(step),
            "solved": playing.solved(step),
            "replay": playing.REPLAYS.get(step.board),
            "blockOptions": OPTIONS,
            "kernels": kernel_names(),
        }


def _constraint_rows(attempt: Attempt) -> Table:
    """The first few margin rows of A and b_qp, in the columns of b and w."""
    training, rows = attempt.training, []
    if len(training.y):
        few = training.subset(np.arange(min(_MOST_ROWS, len(training.y))))
        _, _, A, b_qp, _, _ = primal_qp(stated_problem(few), few.Z).dense()
        for k, point in enumerate(few.ids):
            place = ", ".join(map(tidy, few.Z[k]))
            rows.append([f"{point + 1}: ({place})", *map(tidy, A[k, :3]), f"≤ {tidy(b_qp[k])}"])
    return Table([tr("Point"), "× b", "× w₁", "× w₂", "b_qp"], rows)


def _stat(name: str, readings: Readings) -> Stat:
    label = tr(MEASURES[name.removeprefix(START)].label)
    if name.startswith(START):
        label = tr("{measure}, at the start", measure=label)
    return Stat(name, readings.text(name), label)


class AttemptRequest(StepRequest, LineRequest):
    """The scene of the step's kind of board, and whether it meets the goal."""

    moment: Moment | None = None
    blocks: Blocks | None = None

    def about(self, step: Step, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        reply = LineRequest.answer(self, memory, cancel) if step.board == "line" else {}
        if "margins" in step.hide:
            reply.get("handles", {}).pop("widen", None)
        state = playing.State(
            experiment=self.experiment,
            focus=self.focus,
            line=reply.get("line"),
            blocks=self.blocks,
            frame=self.moment.index if self.moment else None,
        )
        outcome: AnyOutcome | None = None
        if step.board == "svm":
            outcome = memory.solve_task(self.experiment, cancel)
        elif step.board != "lift":
            outcome = memory.solve(self.experiment, "auto", cancel)
        attempt = playing.attempt(step, state, cancel, outcome)
        readings = Readings(attempt, playing.at_start(step))
        met = all_hold(step.goal, readings)
        scene = reply.get("scene") or self._scene(step, attempt, memory, cancel)
        return reply | {
            "scene": _uncluttered(scene, step),
            "met": met,
            "explanation": filled(step.explain(), readings) if met else None,
            "stats": [_stat(name, readings) for name in step.show],
            "rows": _constraint_rows(attempt) if "rows" in step.controls else None,
            "verdict": attempt.answer.verdict if self.blocks else None,
        }

    def _scene(self, step: Step, attempt: Attempt, memory: Memory, cancel: Cancel) -> Scene:
        window, focus = self.window, self.focus
        same: dict[str, Any] = {"experiment": self.experiment, "window": window, "focus": focus}
        if attempt.moment:
            return frame_scene(attempt.frame, attempt.moment[1], window, focus)
        if attempt.blocks and attempt.answer.line:
            return line_scene(attempt.two_class, attempt.shown, window, focus)
        if attempt.blocks or step.board == "points":
            marks = np.zeros(len(self.experiment.points), np.uint8)
            words = attempt.answer.verdict if attempt.blocks else ""
            probe = (
                [Label("always", *focus.probe, tr("probe"), "focus", True)] if focus.probe else []
            )
            return Scene(
                box=window.box,
                status="own",
                status_text=words,
                tone="muted",
                marks=marks,
                labels=probe,
            )
        if step.board == "votes":
            return VotesRequest(**same, place=focus.probe).answer(memory, cancel)["scene"]
        if step.board == "logistic":
            return MathsRequest(**same, logistic=True).answer(memory, cancel)["scene"]
        scene = task_scene(attempt.outcome, window, focus, cancel)
        return numbered(scene, attempt.training, window) if "rows" in step.controls else scene


def _uncluttered(scene: Scene, step: Step) -> Scene:
    """Leave out what the step has no use for, such as buttons to settings that it does not have."""
    labels = scene.labels
    if step.board in ("line", "logistic", "blocks", "votes"):
        labels = [label for label in labels if not label.text.isdecimal()]
    if scene.status == "not_separable" and step.point:
        labels = []  # the spot in both hulls is usually A itself, whose tag would cover the words
    drawn = int(np.bitwise_or.reduce(scene.marks))
    absent = {key for key, mark in _KEYED_MARKS.items() if not drawn & mark}
    if scene.losses is None or not scene.losses.loss.any():
        absent.add("slack")
    legend = {key: text for key, text in scene.legend.items() if key not in absent}
    notices = [replace(notice, actions=()) for notice in scene.notices if scene.status != "optimal"]
    return replace(scene, labels=labels, legend=legend, notices=notices)
