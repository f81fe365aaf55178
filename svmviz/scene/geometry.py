"""The lines and regions of a two-class classifier."""

import numpy as np

from svmviz.experiment.training import Training
from svmviz.model.arrays import Floats
from svmviz.model.functions import DecisionFunction
from svmviz.model.solution import Classifier
from svmviz.scene.contours import outlines
from svmviz.scene.field import Window, detail, sample
from svmviz.scene.parts import Fill, Label, Paths, Shape, Stroke
from svmviz.scene.roles import Roles
from svmviz.scene.sticks import sticks_to
from svmviz.scene.symbols import side_colours
from svmviz.text import number

LIGHT_TINT, STRONG_TINT = 0.06, 0.16


def backdrop(window: Window, colour: str, strength: float = LIGHT_TINT) -> Shape:
    (left, bottom), (right, top) = window.corners.tolist()
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    return Shape(Paths.of(corners), fill=Fill("regions", colour, strength))


def foot_on_level(classifier: Classifier, Z: Floats, level: float) -> Floats:
    """The nearest place to each row of Z where a linear f equals `level`."""
    assert classifier.w is not None
    return Z + np.outer(level - classifier.function(Z), classifier.w / classifier.norm_squared)


def is_flat(classifier: Classifier) -> bool:
    """Whether w = 0, so that f is the same everywhere."""
    return classifier.norm_squared == 0


def stick_width(training: Training) -> float:
    return 1.75 if len(training.y) <= 300 else 0.6


def line_widths(
    function: DecisionFunction, training: Training, window: Window
) -> tuple[float, float]:
    """Of a boundary, and of a margin.

    Intricate lines read better thin, and a hairline is over ten times quicker to paint.
    """
    bump = detail(function, window, training.scaling) or np.inf
    return 2.5 if bump > 6 else 1, 1.5 if bump > 30 else 1


def street(training: Training, classifier: Classifier, roles: Roles, window: Window) -> list[Shape]:
    """Regions, boundary, margins and slack sticks, back to front."""
    positive, negative = side_colours(training.experiment)
    if is_flat(classifier):
        return [backdrop(window, positive if classifier.b >= 0 else negative)]
    scaling = training.scaling
    grid = sample(classifier.function, window, scaling)
    lower, boundary, upper = outlines(grid, (-1, 0, 1))
    solid, dashes = line_widths(classifier.function, training, window)
    shapes = [
        backdrop(window, negative, STRONG_TINT),
        Shape(
            lower, Stroke("margins", negative, dashes, True), Fill("regions", negative, LIGHT_TINT)
        ),
        Shape(boundary, Stroke("boundary", "ink", solid), Fill("regions", positive, LIGHT_TINT)),
        Shape(
            upper, Stroke("margins", positive, dashes, True), Fill("regions", positive, STRONG_TINT)
        ),
    ]
    for side, margin, colour in ((-1, lower, negative), (1, upper, positive)):
        violators = roles.violates & (training.y == side)
        if classifier.w is None:
            sticks = sticks_to(margin, training.X[violators], window)
        else:
            feet = foot_on_level(classifier, training.Z[violators], side)
            sticks = Paths.segments(training.X[violators], scaling.to_data(feet))
        shapes.append(Shape(sticks, Stroke("slack", colour, stick_width(training))))
    return shapes


def normal_and_ruler(
    training: Training, classifier: Classifier, window: Window
) -> tuple[list[Shape], list[Label]]:
    """The direction of w and the width of the street, on either side of the view's centre."""
    if classifier.w is None or is_flat(classifier):
        return [], []
    scaling = training.scaling
    corners = scaling.to_model(window.corners)
    reach = np.ptp(corners, axis=0).min()
    norm = np.sqrt(classifier.norm_squared)
    across = classifier.w / norm
    along = np.array([-across[1], across[0]]) * (1 if across[0] >= 0 else -1)
    middle = foot_on_level(classifier, corners.mean(axis=0, keepdims=True), 0.0)[0]

    tail, gauge = middle - 0.36 * reach * along, middle + 0.36 * reach * along
    arrow = scaling.to_data(tail + np.outer([0, 0.13, 0.16], reach * across))
    ruler = scaling.to_data(gauge + np.outer([-1, 1], across / norm))
    caption = scaling.to_data(gauge + across * min(1 / norm + 0.04 * reach, 0.2 * reach))
    shapes = [
        Shape(Paths.of(arrow[:2]), Stroke("normal", "ink", 2, ends="arrow")),
        Shape(Paths.of(ruler), Stroke("normal", "ink", 1.25, ends="bars")),
    ]
    labels = [
        Label("normal", arrow[2, 0], arrow[2, 1], "w"),
        Label("normal", caption[0], caption[1], f"2/‖w‖ = {number(2 / norm, 3)}"),
    ]
    return shapes, labels
