"""What every export says about an experiment: the part of the plane, and the settings."""

import numpy as np

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Scaling
from svmviz.scene.field import Window
from svmviz.scene.formulas import kernel_names
from svmviz.text import number, percent, tr

_FEW_POINTS = 12


def window_of(snapshot: Snapshot, width: float, height: float) -> Window:
    """The board's view on a canvas of another shape. It grows along one axis to fill it."""
    if view := snapshot.view:
        box = view.box
        corners = np.array([[box.xmin, box.ymin], [box.xmax, box.ymax]])
        return Window.around(corners, width, height, np.array([1, view.aspect]), rim=0)
    experiment = snapshot.experiment
    X = np.column_stack([experiment.points.x1, experiment.points.x2])
    unit = Scaling.of(X, experiment.standardise).unit
    return Window.around(X, width, height, unit, rim=0.3 if len(X) < _FEW_POINTS else 0.08)


def settings_line(experiment: Experiment) -> str:
    """Only the settings that shape this answer."""
    kernel, soft = experiment.kernel, experiment.margin == "soft"
    parts = [
        (True, tr("{name} kernel", name=kernel_names()[kernel])),
        (kernel != "linear", f"γ = {number(experiment.gamma)}"),
        (kernel == "poly", f"d = {experiment.degree}"),
        (kernel in ("poly", "sigmoid"), f"coef0 = {number(experiment.coef0)}"),
        (True, f"C = {number(experiment.C)}" if soft else tr("hard margin")),
        (experiment.standardise, tr("standardised")),
        (soft and experiment.balanced, tr("balanced classes")),
        (experiment.holdout > 0, tr("about {share} held out", share=percent(experiment.holdout))),
    ]
    return " · ".join(text for applies, text in parts if applies)


def one_line(name: str) -> str:
    """A user's name for something, without the characters that have no glyph."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())
