"""The scene of the one-class SVM."""

from dataclasses import replace

import numpy as np

from svmviz.experiment.training import Training
from svmviz.model.machines import Machine
from svmviz.scene import readouts
from svmviz.scene.compose import Focus
from svmviz.scene.contours import outlines
from svmviz.scene.field import Window, sample
from svmviz.scene.geometry import STRONG_TINT, line_widths, stick_width
from svmviz.scene.machines import Standing, bare_scene
from svmviz.scene.parts import (
    Action,
    Card,
    Fill,
    Label,
    LossPlot,
    Mark,
    Notice,
    Scene,
    Shape,
    Stat,
    Stroke,
)
from svmviz.scene.sticks import sticks_to
from svmviz.text import number, percent, tr


def _region(
    training: Training, machine: Machine, standing: Standing, window: Window
) -> list[Shape]:
    if not machine.norm_squared:
        return []
    grid = sample(machine.function, window, training.scaling)
    (edge,) = outlines(grid, [0])
    sticks = sticks_to(edge, training.X[standing.outside], window)
    width, _ = line_widths(machine.function, training, window)
    return [
        Shape(edge, Stroke("boundary", "ink", width), Fill("regions", "class1", STRONG_TINT)),
        Shape(sticks, Stroke("slack", "class1", stick_width(training))),
    ]


def _origin(training: Training, machine: Machine) -> list[Notice]:
    rbf = [Action(tr("Use the RBF kernel"), {"kernel": "rbf"})]
    if machine.norm_squared == 0:
        text = tr(
            "A one-class SVM separates the points from the origin. Here they surround it, in this "
            "kernel's feature space, so no plane can: f is the same everywhere."
        )
        return [Notice("w = 0", text, rbf)]
    if training.experiment.kernel != "linear":
        return []
    text = tr(
        "A line can only cut the points off from the origin, so the outliers are those nearest "
        "to it. That is why the data is never centred here."
    )
    return [Notice(tr("The origin matters"), text, rbf)]


def role_names(standing: Standing) -> list[str]:
    cases = {tr("outlier"): standing.outside, tr("support vector on the edge"): standing.support}
    return np.select(list(cases.values()), list(cases), tr("in the region")).tolist()


def _sentence(standing: Standing, row: int) -> str:
    if not standing.balanced:
        return tr("Outside this region.") if standing.outside[row] else tr("Inside this region.")
    if standing.outside[row]:
        return tr("An outlier: it is left outside the region, and its α is at the ceiling, 1.")
    if standing.support[row]:
        return tr("A support vector: it sits exactly on the region's edge and helps to hold it.")
    return tr("An ordinary point in the region: it has no pull.")


def _bounds(nu: float, standing: Standing) -> list[str]:
    if not standing.balanced:
        return []
    shares = {"outliers": standing.outside.mean(), "nu": nu, "support": standing.support.mean()}
    shown = {name: percent(share) for name, share in shares.items()}
    return [tr("outliers {outliers} ≤ ν = {nu} ≤ support vectors {support}", **shown)]


def _loss_plot(machine: Machine, standing: Standing) -> LossPlot:
    reach = 2 ** np.ceil(np.log2(max(abs(machine.scores).max(), 1e-12)))
    curve = np.array([[-reach, reach], [0, 0], [reach, 0]])
    return LossPlot(tr("Slack of each point"), "f(x)", machine.scores, standing.slack, curve)


def novelty_scene(training: Training, machine: Machine, window: Window, focus: Focus) -> Scene:
    standing = Standing.of(machine)
    penalty = f"Σξ − νmρ = {number(machine.penalty)}"
    scene = bare_scene(training, machine, standing, window, penalty)
    labels, card = [], None
    if training.experiment.kernel != "rbf":
        labels.append(Label("always", 0, 0, tr("origin"), pinned=True))
    if focus.probe:
        score = round(machine.function(training.scaling.to_model(np.array([focus.probe])))[0], 9)
        labels.append(Label("always", *focus.probe, f"f = {number(score)}", "focus", pinned=True))
        values = [
            Stat("score", number(score), tr("score f(x)")),
            Stat("class", tr("ordinary") if score >= 0 else tr("outlier"), tr("prediction")),
        ]
        sentence = tr("A new point is an outlier where f is negative.")
        card = Card(readouts.probe_title(focus.probe), values, sentence)
    elif (row := focus.row_in(training)) is not None:
        values = [
            Stat("margin", readouts.tidy(machine.scores[row]), tr("score f(x)")),
            Stat("slack", readouts.tidy(standing.slack[row]), tr("slack ξ")),
            Stat("alpha", number(machine.beta[row]), tr("multiplier α")),
        ]
        card = Card(readouts.point_title(training, row), values, _sentence(standing, row))
    outliers = f"{np.count_nonzero(standing.outside)} / {len(standing.outside)}"
    return replace(
        scene,
        marks=scene.marks | standing.outside * np.uint8(Mark.WRONG),
        shapes=_region(training, machine, standing, window),
        labels=labels,
        stats=[Stat("outliers", outliers, tr("outliers")), standing.support_stat()],
        equations=_bounds(training.experiment.nu, standing),
        losses=_loss_plot(machine, standing),
        card=card,
        notices=[*_origin(training, machine), *scene.notices],
        legend={
            "boundary": tr("edge of the region, f = 0"),
            "support": tr("support vector"),
            "ceiling": tr("with α = {C}", C=1),
            "slack": tr("slack ξ"),
            "wrong": tr("outlier"),
        },
    )
