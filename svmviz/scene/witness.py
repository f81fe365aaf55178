"""The picture of why a hard margin is impossible."""

import numpy as np
from scipy.spatial import ConvexHull

from svmviz.experiment.training import Training
from svmviz.model.arrays import Floats
from svmviz.model.errors import NotSeparable
from svmviz.scene.parts import Fill, Label, Paths, Shape, Stroke
from svmviz.scene.symbols import side_colours
from svmviz.text import tr


def _closed_hull(points: Floats) -> Paths:
    if len(points) > 3:
        # On a common scale, and joggled, so that points on one line have a hull too.
        scaled = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-300)
        points = points[ConvexHull(scaled, qhull_options="QJ").vertices]
    return Paths.of(np.vstack([points, points[:1]]))


def overlapping_hulls(training: Training, failure: NotSeparable) -> tuple[list[Shape], list[Label]]:
    """Both hulls, the few points that prove their overlap, and a spot that lies in both."""
    if training.experiment.kernel != "linear":
        return [], []
    shapes = []
    for side, colour in zip((1, -1), side_colours(training.experiment), strict=True):
        own = training.y == side
        hull = _closed_hull(np.unique(training.X[own], axis=0))
        blamed = _closed_hull(np.unique(training.X[own & (failure.witness > 0)], axis=0))
        shapes += [
            Shape(hull, Stroke("always", colour, 1), Fill("always", colour, 0.14, sheer=True)),
            Shape(blamed, Stroke("always", colour, 2.5)),
        ]
    x, y = (failure.witness * (training.y > 0)) @ training.X
    return shapes, [Label("always", x, y, tr("in both hulls"), pinned=True)]
