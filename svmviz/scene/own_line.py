"""A line chosen by hand: its handles, and the classifier that it makes."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from svmviz.data.presets import WORKED_LINE
from svmviz.experiment.schema import Value
from svmviz.experiment.training import Training
from svmviz.model.arrays import Floats
from svmviz.model.functions import Hyperplane
from svmviz.model.solution import Classifier
from svmviz.scene.field import Window
from svmviz.scene.maths import stated_problem
from svmviz.text import number, tr

_LARGEST, _SHORTEST = 1e30, 1e-30

Coefficient = Annotated[float, Field(ge=-_LARGEST, le=_LARGEST)]
Place = tuple[Coefficient, Coefficient]  # in the data's units
Handle = Literal["shift", "turn", "widen"]


class Drag(Value):
    handle: Handle
    to: Place


class Line(Value):
    """f = w1·z₁ + w2·z₂ + b, on the points as the solver sees them."""

    w1: Coefficient
    w2: Coefficient
    b: Coefficient

    @model_validator(mode="after")
    def _can_be_measured(self) -> Self:
        if 0 < self.norm < _SHORTEST:
            raise ValueError(tr("needs ‖w‖ to be 0 or at least {limit}", limit=number(_SHORTEST)))
        return self

    @classmethod
    def of(cls, w: Floats, b: float) -> Self:
        return cls(w1=w[0], w2=w[1], b=b)

    @classmethod
    def opening(cls, training: Training, window: Window) -> Self:
        """An upright line through the view, in round numbers: something to improve on."""
        experiment = training.experiment
        if experiment.source.data == "worked" and not experiment.standardise:
            return cls.of(np.array(WORKED_LINE[:2]), WORKED_LINE[2])
        corners = training.scaling.to_model(window.corners)
        w1 = float(f"{8 / np.ptp(corners[:, 0]):.1g}")
        return cls(w1=w1, w2=0, b=round(-2 * w1 * corners[:, 0].mean()) / 2)

    @property
    def w(self) -> Floats:
        return np.array([self.w1, self.w2])

    @property
    def norm(self) -> float:
        return float(np.hypot(self.w1, self.w2))

    def classifier(self, training: Training) -> Classifier:
        function = Hyperplane(self.w, np.zeros(2), self.b)
        return Classifier(
            problem=stated_problem(training),
            function=function,
            scores=function(training.Z),
            norm_squared=float(self.w @ self.w),
        )

    def foot(self, z: Floats) -> Floats:
        return z - (self.w @ z + self.b) * self.w / self.norm**2

    def dragged(self, handle: Handle, z: Floats, pivot: Floats) -> Line:
        """The line with that handle at z. Shifting and turning keep ‖w‖; widening keeps f = 0."""
        if handle == "shift":
            return Line.of(self.w, -float(self.w @ z))
        if handle == "widen":
            score = abs(float(self.w @ z) + self.b)
            return Line.of(self.w / score, self.b / score) if score > 1e-9 else self
        dx, dy = z - self.foot(pivot)
        if not (dx or dy):
            return self
        w = self.norm * np.array([dy, -dx]) / np.hypot(dx, dy)
        return Line.of(w, -float(w @ self.foot(pivot)))


def handles(
    line: Line, training: Training, window: Window, anchor: Place | None
) -> dict[Handle, Floats]:
    """Where to take hold of the line, in the data's units: around `anchor`, if that is in view."""
    if not line.norm:
        return {}
    scaling = training.scaling
    low, high = scaling.to_model(window.corners)
    middle = line.foot(scaling.to_model(np.array(anchor))) if anchor else None
    if middle is None or (middle < low).any() or (middle > high).any():
        middle = line.foot((low + high) / 2)
    along = (high - low).min() * np.array([-line.w2, line.w1]) / line.norm
    return {
        "shift": scaling.to_data(middle),
        "turn": scaling.to_data(middle + 0.26 * along),
        "widen": scaling.to_data(middle - 0.2 * along + line.w / line.norm**2),
    }


def follow(
    line: Line, drag: Drag, training: Training, window: Window, anchor: Place | None
) -> tuple[Line, Place | None]:
    """The line and its anchor after a drag."""
    if not line.norm:
        return line, anchor
    pivot, to = handles(line, training, window, anchor)["shift"], np.array(drag.to)
    moved = line.dragged(drag.handle, *map(training.scaling.to_model, (to, pivot)))
    return moved, drag.to if drag.handle == "shift" else anchor
