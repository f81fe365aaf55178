"""What a tab can ask. Each request is complete, so any server can answer it."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from svmviz.experiment.experiment import Experiment, Source
from svmviz.experiment.links import from_fields, from_link
from svmviz.experiment.schema import Value, explain
from svmviz.experiment.snapshot import CannotOpen
from svmviz.experiment.tasks import AnyOutcome, solve_task
from svmviz.experiment.training import Method, Outcome, solve
from svmviz.scene import comparison
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window
from svmviz.scene.tasks import task_scene
from svmviz.solvers.run import Cancel
from svmviz.text import tr


@dataclass
class Memory:
    """One channel's last outcome for each method. It only ever saves time."""

    outcomes: dict[Method, Outcome] = field(default_factory=dict)
    latest: AnyOutcome | None = None

    def solve_task(self, experiment: Experiment, cancel: Cancel) -> AnyOutcome:
        self.latest = solve_task(experiment, "auto", self.latest, cancel)
        return self.latest

    def solve(self, experiment: Experiment, method: Method, cancel: Cancel) -> Outcome:
        self.outcomes[method] = solve(experiment, method, self.outcomes.get(method), cancel)
        return self.outcomes[method]


class Request(Value):
    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        raise NotImplementedError


class SceneRequest(Request):
    experiment: Experiment
    window: Window | None = None  # None asks for the table's row alone
    method: Method = "auto"
    focus: Focus = Focus()
    compare: bool = False

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        if self.window and self.method == "auto" and not self.compare:
            solved = memory.solve_task(self.experiment, cancel)
            return {"scene": task_scene(solved, self.window, self.focus, cancel)}
        outcome = memory.solve(self.experiment, self.method, cancel)
        reply: dict[str, Any] = {}
        if self.window:
            reply["scene"] = compose(outcome, self.window, self.focus, cancel)
        if self.compare:
            exact = memory.solve(self.experiment, "auto", cancel)
            reply["row"] = comparison.row(outcome, exact.solution)
        return reply


class VerdictRequest(Request):
    experiment: Experiment
    facts: dict[Method, comparison.Facts]

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        return {"verdict": comparison.verdict(self.experiment, self.facts)}


class PresetRequest(Request):
    source: Source

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        return {"fields": self.source.load()}


class OpenRequest(Request):
    """Decide what a newly loaded page starts with."""

    query: str
    fragment: str = ""
    draft: Any = None  # from the tab's storage, which may hold anything

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        reply: dict[str, Any] = {}
        if self.draft is not None:
            try:
                reply["draft"] = Experiment.model_validate(self.draft)
            except ValidationError as error:
                reply["fault"] = tr("This tab's draft is damaged: {fault}", fault=explain(error))
        try:
            if link := from_link(self.query, self.fragment):
                reply["link"] = link
        except CannotOpen as error:
            reply["fault"] = tr("This link cannot be opened: {fault}", fault=error)
        if "draft" not in reply and "link" not in reply:
            reply["draft"] = from_fields({})
        return reply
