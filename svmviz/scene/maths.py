"""What the maths page adds to a board: point numbers, and a second classifier's boundary."""

from dataclasses import replace

import numpy as np

from svmviz.experiment.training import Training
from svmviz.model.problem import Problem
from svmviz.model.solution import Classifier
from svmviz.scene.contours import outlines
from svmviz.scene.field import Window, sample
from svmviz.scene.parts import Label, Paths, Scene, Shape, Stroke

_MOST_NUMBERED = 12


def stated_problem(training: Training) -> Problem:
    """The problem that the points pose, whether or not it has an answer."""
    experiment, y = training.experiment, training.y
    costs = np.full(len(y), experiment.cost or np.inf)
    kernel, classes = experiment.kernel_function, np.array([-1, 1])
    return Problem(training.Z.copy(), y.copy(), classes, kernel, experiment.cost, costs)


def numbered(scene: Scene, training: Training, window: Window) -> Scene:
    """Number the points as the formulas do, while they are few."""
    if len(training.y) > _MOST_NUMBERED:
        return scene
    places = training.X + window.pixel * [18, 16]
    numbers = [
        Label("always", x, y, str(point + 1), "muted")
        for point, (x, y) in zip(training.ids, places, strict=True)
    ]
    return replace(scene, labels=[*scene.labels, *numbers])


def with_rival(
    scene: Scene, training: Training, rival: Classifier, window: Window, name: str
) -> Scene:
    """Draw another classifier's boundary in green, with its name on it."""
    (boundary,) = outlines(sample(rival.function, window, training.scaling), (0,))
    low, high = window.corners
    # A straight boundary has corners only at the view's edges, so look between corners too.
    between = [np.linspace(line[:-1], line[1:], 12).reshape(-1, 2) for line in boundary.lines()]
    places = Paths.of(*between).points
    across = (places - low) / (high - low)
    in_sight = ((across > 0.08) & (across < 0.92)).all(axis=1)
    labels = list(scene.labels)
    if in_sight.any():
        x, y = places[in_sight][across[in_sight, 1].argmin()]
        labels.append(Label("always", x, y, name, "good"))
    shape = Shape(boundary, Stroke("always", "good", 2.5))
    return replace(scene, shapes=[*scene.shapes, shape], labels=labels)
