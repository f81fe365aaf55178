"""The scene of ε-SVR: x₁ is the feature, and x₂ the target."""

from dataclasses import replace

import numpy as np

from svmviz.experiment.training import Training
from svmviz.model.arrays import Floats
from svmviz.model.machines import Machine
from svmviz.scene import readouts
from svmviz.scene.compose import Focus
from svmviz.scene.field import Window
from svmviz.scene.geometry import STRONG_TINT, stick_width
from svmviz.scene.machines import Standing, bare_scene
from svmviz.scene.parts import (
    Card,
    Fill,
    Label,
    LossPlot,
    Notice,
    Paths,
    Scene,
    Shape,
    Stat,
    Stroke,
)
from svmviz.text import number, tr

_MOST_SAMPLES = 700


def predicted(training: Training, machine: Machine, x: Floats) -> Floats:
    """The curve above each x, in the target's own units."""
    centre, unit = training.scaling.centre, training.scaling.unit
    return machine.function((x[:, None] - centre[0]) / unit[0]) * unit[1] + centre[1]


def _tube(training: Training, machine: Machine, standing: Standing, window: Window) -> list[Shape]:
    (left, bottom), (right, top) = window.padded_corners
    x = np.linspace(left, right, min(_MOST_SAMPLES, int(window.width / 2) + 2))
    if training.experiment.kernel == "rbf":
        # A bump can be narrower than a pixel, and its tip is at a support vector.
        x = np.union1d(x, training.X[standing.support, 0].clip(left, right))
    middle, unit = predicted(training, machine, x), training.scaling.unit[1]
    half, far = training.experiment.epsilon * unit, 100 * (top - bottom)
    lower, curve, upper = (
        np.column_stack([x, np.nan_to_num(middle + shift).clip(bottom - far, top + far)])
        for shift in (-half, 0, half)
    )
    shapes = [
        Shape(
            Paths.of(np.vstack([lower, upper[::-1]])), fill=Fill("regions", "class1", STRONG_TINT)
        ),
        Shape(Paths.of(lower, upper), Stroke("margins", "class1", dashed=True)),
        Shape(Paths.of(curve), Stroke("boundary", "ink", 2.5)),
    ]
    above = training.Z[:, 1] > machine.scores
    for side, rows, colour in ((1, above, "class0"), (-1, ~above, "class2")):
        rows = rows & standing.outside
        points = training.X[rows]
        feet = points - np.outer(side * standing.slack[rows], [0, unit])
        shapes.append(
            Shape(Paths.segments(points, feet), Stroke("slack", colour, stick_width(training)))
        )
    return shapes


def _stats(training: Training, machine: Machine, standing: Standing) -> list[Stat]:
    errors = (training.Z[:, 1] - machine.scores) * training.scaling.unit[1]
    counts = (np.count_nonzero(standing.outside & side) for side in (errors > 0, errors < 0))
    return [
        standing.support_stat(),
        Stat("error", number(abs(errors).mean(), 3), tr("mean absolute error")),
        Stat("above", str(next(counts)), tr("points above the tube")),
        Stat("below", str(next(counts)), tr("points below the tube")),
    ]


def _loss_plot(residuals: Floats, standing: Standing, epsilon: float) -> LossPlot:
    # A power of two keeps the axis still during most of a drag.
    reach = 2 ** np.ceil(np.log2(max(abs(residuals).max(), 1.5 * epsilon, 1e-12)))
    curve = [[-reach, reach - epsilon], [-epsilon, 0], [epsilon, 0], [reach, reach - epsilon]]
    title = tr("ε-insensitive loss of each point")
    return LossPlot(title, "y − f(x)", residuals, standing.slack, np.array(curve))


def role_names(standing: Standing, residuals: Floats) -> list[str]:
    cases = {
        tr("above the tube"): standing.outside & (residuals > 0),
        tr("below the tube"): standing.outside,
        tr("support vector on the tube's edge"): standing.support,
    }
    return np.select(list(cases.values()), list(cases), tr("in the tube")).tolist()


def _sentence(standing: Standing, row: int) -> str:
    if not standing.balanced:
        if standing.outside[row]:
            return tr("Outside this tube, so it has some loss.")
        return tr("In this tube, so it has no loss.")
    if standing.outside[row]:
        return tr("Outside the tube, so it pulls the curve as hard as C allows, and no harder.")
    if standing.support[row]:
        return tr("A support vector: it sits exactly on the tube's edge and helps to hold it.")
    return tr("In the tube: its error costs nothing, and it has no pull.")


def _equations(training: Training, machine: Machine) -> list[str]:
    lines = []
    if machine.w is not None:
        unit = training.scaling.unit
        intercept = float(predicted(training, machine, np.zeros(1))[0])
        lines.append("f(x) = " + readouts.affine(machine.w * unit[1] / unit[0], intercept, ["x"]))
    if training.experiment.standardise:
        lines.append(tr("ε, ξ and y − f(x) are in standard deviations of the target."))
    return lines


def regression_scene(training: Training, machine: Machine, window: Window, focus: Focus) -> Scene:
    standing, residuals = Standing.of(machine), training.Z[:, 1] - machine.scores
    scene = bare_scene(training, machine, standing, window, f"C·Σξ = {number(machine.penalty)}")
    shapes, labels, card = _tube(training, machine, standing, window), [], None
    if focus.probe:
        x, y = focus.probe[0], float(predicted(training, machine, np.array(focus.probe[:1]))[0])
        labels = [Label("always", x, y, f"f = {number(y)}", "focus", pinned=True)]
        values = [Stat("score", number(y), tr("prediction f(x)"))]
        sentence = tr("The prediction is the height of the curve here.")
        card = Card(tr("Probe at {x}", x=number(x)), values, sentence)
    elif (row := focus.row_in(training)) is not None:
        values = [
            Stat("margin", readouts.tidy(residuals[row]), "y − f(x)"),
            Stat("slack", readouts.tidy(standing.slack[row]), tr("slack ξ")),
            Stat("alpha", number(machine.beta[row]), tr("pull α − α*")),
        ]
        card = Card(readouts.point_title(training, row), values, _sentence(standing, row))
    notices = list(scene.notices)
    if standing.balanced and not standing.support.any():
        text = tr("A flat line already has every point within ε, so no point needs to pull.")
        notices.insert(0, Notice(tr("The tube holds every point"), text))
    return replace(
        scene,
        shapes=shapes,
        labels=labels,
        stats=_stats(training, machine, standing),
        equations=_equations(training, machine),
        losses=_loss_plot(residuals, standing, training.experiment.epsilon),
        card=card,
        notices=notices,
        legend={
            "boundary": tr("curve f(x)"),
            "margins": tr("tube f ± ε"),
            "support": tr("support vector"),
            "ceiling": tr("with α = {C}", C="C"),
            "above": tr("slack above"),
            "below": tr("slack below"),
        },
    )
