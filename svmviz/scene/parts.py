"""The vocabulary of a scene. Positions are in the data's units; colours are palette names."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntFlag
from itertools import accumulate, pairwise
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from svmviz.experiment.view import Box
from svmviz.model.arrays import Floats

Layer = Literal["regions", "boundary", "margins", "slack", "normal", "always"]
Tone = Literal["good", "warning", "muted"]


class Paths(NamedTuple):
    """Several polylines in one array: line k is points[starts[k]:starts[k + 1]]."""

    points: Floats
    starts: NDArray[np.integer]
    in_view: bool = False  # no point is far outside the view, so few digits place it on its pixel

    @classmethod
    def of(cls, *lines: Floats | Sequence[Floats]) -> Self:
        points = np.concatenate([np.empty((0, 2)), *lines])
        return cls(np.ascontiguousarray(points), np.array([0, *accumulate(map(len, lines))]))

    def lines(self) -> list[Floats]:
        return [self.points[start:end] for start, end in pairwise(self.starts)]

    @classmethod
    def segments(cls, tails: Floats, heads: Floats) -> Self:
        points = np.ascontiguousarray(np.stack([tails, heads], axis=1).reshape(-1, 2))
        return cls(points, np.arange(0, len(points) + 1, 2))


@dataclass(frozen=True)
class Stroke:
    layer: Layer
    colour: str
    width: float = 1.5
    dashed: bool = False
    ends: Literal["none", "arrow", "bars"] = "none"


@dataclass(frozen=True)
class Fill:
    """Even-odd fill. A tint of the paper hides what is under it, unless it is `sheer`."""

    layer: Layer
    colour: str
    strength: float
    sheer: bool = False


@dataclass(frozen=True, eq=False)
class Shape:
    paths: Paths
    stroke: Stroke | None = None
    fill: Fill | None = None


@dataclass(frozen=True)
class Label:
    layer: Layer
    x: float
    y: float
    text: str
    colour: str = "ink"
    pinned: bool = False  # a dot marks the exact place
    rise: float = 0  # pixels above that place


class Mark(IntFlag):
    """What is drawn around a point."""

    SUPPORT = 1
    AT_CEILING = 2
    WRONG = 4
    BLAMED = 8
    ACTIVE = 16  # the solver is working on it
    UNUSED = 32  # not part of this fit
    HELD_OUT = 64  # kept for testing


@dataclass(frozen=True)
class Stat:
    key: str
    value: str
    label: str
    help: str = ""


@dataclass(frozen=True)
class Action:
    """A button that replaces some fields of the experiment."""

    label: str
    patch: dict[str, Any]


@dataclass(frozen=True)
class Notice:
    title: str
    text: str
    actions: Sequence[Action] = ()


@dataclass(frozen=True)
class Objective:
    value: float
    text: str
    norm_share: float | None  # of the total; None where the split has no meaning
    norm: str
    penalty: str


@dataclass(frozen=True, eq=False)
class LossPlot:
    """Every point on its loss curve. A NaN leaves a point out."""

    title: str
    axis: str
    x: Floats
    loss: Floats
    curve: Floats  # (k, 2); its two ends set the horizontal range


@dataclass(frozen=True)
class Card:
    """The numbers of one point, or of the probe, and a sentence about them."""

    title: str
    stats: Sequence[Stat]
    sentence: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene:
    box: Box
    status: str
    status_text: str
    tone: Tone
    marks: NDArray[np.uint8]  # one `Mark` per point
    shapes: Sequence[Shape] = ()
    labels: Sequence[Label] = ()
    stats: Sequence[Stat] = ()
    equations: Sequence[str] = ()
    notices: Sequence[Notice] = ()
    support: int = 0
    objective: Objective | None = None
    losses: LossPlot | None = None
    multipliers: LossPlot | None = None
    caption: str = ""
    card: Card | None = None
    legend: dict[str, str] = field(default_factory=dict)  # the caption of each kind of mark
