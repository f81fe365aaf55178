"""The SVM of the lifted points, and what there is to draw of it in three dimensions."""

from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Self

import numpy as np

from svmviz.analysis.feature_maps import Lift, lifted, seen_from_below
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Outcome, Training, train
from svmviz.model.arrays import Floats
from svmviz.model.functions import Hyperplane
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window
from svmviz.scene.parts import Scene
from svmviz.solvers.run import Cancel

LIFT_AXES: dict[Lift, tuple[str, str, str]] = {
    "bowl": ("x₁", "x₂", "x₁² + x₂²"),
    "squares": ("x₁²", "√2·x₁x₂", "x₂²"),
}
_CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))
_EDGES = np.array([(a, b) for a, b in combinations(_CORNERS, 2) if np.abs(a - b).sum() == 1])


@dataclass(frozen=True, eq=False)
class Lifted:
    """A linear SVM on φ(x). `outcome` is the same SVM as the 2-D board sees it."""

    lift: Lift
    points: Floats  # (m, 3)
    plane: Hyperplane | None
    outcome: Outcome

    @classmethod
    def of(cls, experiment: Experiment, lift: Lift, cancel: Cancel | None = None) -> Self:
        training = Training.of(experiment.model_copy(update={"kernel": "linear"}))
        points = lifted(lift, training.Z)
        above = train(replace(training, Z=points), cancel=cancel)
        curved = replace(training, experiment=experiment.model_copy(update={"kernel": "poly"}))
        below = replace(above, training=curved)
        if above.solution is None:
            return cls(lift, points, None, below)
        plane = above.solution.function
        assert isinstance(plane, Hyperplane)
        function = seen_from_below(lift, plane, max(float(np.abs(training.Z).max()), 1e-30))
        solution = replace(above.solution, function=function)
        return cls(lift, points, plane, replace(below, result=solution))

    def scene(self, window: Window, focus: Focus) -> Scene:
        """The sidebar's kernel plays no part, so no notice offers to change it."""
        scene = compose(self.outcome, window, Focus(selected=focus.selected))
        notices = [
            replace(notice, actions=[way for way in notice.actions if "kernel" not in way.patch])
            for notice in scene.notices
        ]
        return replace(scene, notices=notices)


def bounds(points: Floats) -> Floats:
    """The lowest and highest corner of a box with a little room round the points."""
    points = points if len(points) else np.zeros((1, points.shape[1]))
    low, high = points.min(axis=0), points.max(axis=0)
    rim = np.where(high > low, 0.08 * (high - low), np.maximum(1.0, 0.08 * np.abs(high)))
    return np.array([low - rim, high + rim])


def cut(plane: Hyperplane, level: float, box: Floats) -> Floats:
    """The corners, in order, of the polygon in which f = `level` crosses a box. May be empty."""
    tails, heads = _EDGES[:, 0], _EDGES[:, 1]
    size = box[1] - box[0]
    at_tail, at_head = (plane(box[0] + ends * size) - level for ends in (tails, heads))
    crossed = (at_tail < 0) != (at_head < 0)
    if crossed.sum() < 3:
        return np.empty((0, 3))
    along = at_tail[crossed] / (at_tail - at_head)[crossed]
    corners = tails[crossed] + along[:, None] * (heads - tails)[crossed]
    outline = np.delete(corners - corners.mean(axis=0), np.abs(plane.w * size).argmax(), axis=1)
    return box[0] + corners[np.argsort(np.arctan2(*outline.T))] * size
