"""What a learner has made of a step, and the model that this puts on the board."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmviz.analysis.losses import logistic_regression
from svmviz.experiment.recordings import Frame, Mode, Recording, recording
from svmviz.experiment.tasks import AnyOutcome
from svmviz.experiment.training import Method, Outcome, Training
from svmviz.lessons.blocks import Answer, Blocks, solve_blocks
from svmviz.model.arrays import Flags, Floats
from svmviz.model.machines import Machine
from svmviz.model.multiclass import Multiclass
from svmviz.model.solution import Classifier, Solution
from svmviz.scene.compose import Focus
from svmviz.scene.machines import Standing
from svmviz.scene.multiclass import support_counts
from svmviz.scene.own_line import Line
from svmviz.scene.roles import Roles
from svmviz.solvers.run import Cancel


class Unmeasurable(LookupError):
    """The board has no such thing at the moment: no solution, say, or no probe."""


def needed[T](value: T | None) -> T:
    if value is None:
        raise Unmeasurable
    return value


def of_kind[T](value: object, kind: type[T]) -> T:
    return needed(value if isinstance(value, kind) else None)


@dataclass(frozen=True, eq=False)
class Attempt:
    outcome: AnyOutcome
    focus: Focus
    point: int | None = None  # the id of the point that the step calls A
    line: Line | None = None
    blocks: Blocks | None = None
    moment: tuple[Method, Mode, int] | None = None
    cancel: Cancel = field(default_factory=Cancel)

    @cached_property
    def frames(self) -> Recording:
        method, mode, _ = needed(self.moment)
        return recording(self.outcome.training.experiment, method, mode, self.cancel)

    @property
    def position(self) -> int:
        return min(needed(self.moment)[2], len(self.frames) - 1)

    @property
    def frame(self) -> Frame:
        return self.frames[self.position]

    @property
    def training(self) -> Training:
        return (self.frame.outcome if self.moment else self.outcome).training

    @property
    def two_class(self) -> Outcome:
        return of_kind(self.outcome, Outcome)

    @property
    def y(self) -> Floats:
        """The labels ±1, which only a two-class problem has."""
        return needed(self.training.y if isinstance(self.outcome, Outcome) else None)

    @property
    def best(self) -> Solution:
        return needed(self.two_class.solution)

    @property
    def multiclass(self) -> Multiclass:
        return of_kind(self.outcome.result, Multiclass)

    @property
    def machine(self) -> Machine:
        """Of regression or of outlier detection."""
        return of_kind(self.outcome.result, Machine)

    @cached_property
    def standing(self) -> Standing:
        return Standing.of(self.machine)

    @property
    def support(self) -> Flags:
        if isinstance(self.outcome.result, Multiclass):
            return support_counts(self.training, self.multiclass) > 0
        return (self.standing if isinstance(self.outcome.result, Machine) else self.roles).support

    @cached_property
    def answer(self) -> Answer:
        return solve_blocks(needed(self.blocks), self.training)

    @cached_property
    def shown(self) -> Classifier:
        """The learner's line, their QP's, a recorded frame's, or else the optimum."""
        if self.blocks:
            return needed(self.answer.line).classifier(self.training)
        if self.line:
            return self.line.classifier(self.training)
        return needed(self.frame.classifier) if self.moment else self.best

    @cached_property
    def roles(self) -> Roles:
        return Roles.of(self.shown)

    @cached_property
    def logistic(self) -> Classifier:
        problem = self.best.problem
        return logistic_regression(problem, self.training.experiment.C, self.cancel)

    @property
    def alpha(self) -> Floats:
        return needed(self.shown.alpha)

    @property
    def w(self) -> Floats:
        return needed(self.shown.w)

    @property
    def norm(self) -> float:
        return float(np.sqrt(self.shown.norm_squared))

    @property
    def row(self) -> int:
        """Of point A or, in a step without one, of the selected point."""
        wanted = self.focus.selected if self.point is None else self.point
        return needed(next(iter(np.flatnonzero(self.training.ids == wanted).tolist()), None))

    @property
    def probe(self) -> Floats:
        """(1, 2), as the solver sees it."""
        return self.training.scaling.to_model(np.array([needed(self.focus.probe)]))

    @property
    def probe_score(self) -> float:
        return float(self.shown.function(self.probe)[0])
