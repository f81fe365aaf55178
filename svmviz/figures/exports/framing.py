"""What every export says about an experiment: the part of the plane, and the settings."""

import numpy as np

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Training
from svmviz.scene.field import Window
from svmviz.scene.formulas import kernel_names
from svmviz.text import number, percent, tr


def window_of(snapshot: Snapshot, width: float, height: float) -> Window:
    """The board's view on a canvas of another shape. It grows along one axis to fill it."""
    if view := snapshot.view:
        box = view.box
        corners = np.array([[box.xmin, box.ymin], [box.xmax, box.ymax]])
        return Window.around(corners, width, height, np.array([1, view.aspect]), rim=0)
    points = Training.whole(snapshot.experiment)
    return Window.around(points.X, width, height, points.scaling.unit)


def _task_words(experiment: Experiment, named: bool) -> list[str]:
    words = {
        "multi": [tr("One vs one") if experiment.strategy == "ovo" else tr("One vs rest")],
        "regression": [tr("Regression")],
        "novelty": [tr("Outlier detection")],
    }
    if not experiment.is_two_class:
        return words[experiment.task]
    if experiment.positive is None or not named:
        return []
    return [one_line(experiment.pair_title(*experiment.sides))]


def settings_line(experiment: Experiment, named: bool = True) -> str:
    """Only the settings that shape this answer. Unless `named`, it has none of the user's text."""
    kernel, task = experiment.kernel, experiment.task
    soft, binary = experiment.margin == "soft" or task == "regression", task == "binary"
    held = tr("about {share} held out", share=percent(experiment.holdout))
    parts = [
        *((True, words) for words in _task_words(experiment, named)),
        (True, tr("{name} kernel", name=kernel_names()[kernel])),
        (kernel != "linear", f"γ = {number(experiment.gamma)}"),
        (kernel == "poly", f"d = {experiment.degree}"),
        (kernel in ("poly", "sigmoid"), f"coef0 = {number(experiment.coef0)}"),
        (task != "novelty", f"C = {number(experiment.C)}" if soft else tr("hard margin")),
        (task == "regression", f"ε = {number(experiment.epsilon)}"),
        (task == "novelty", f"ν = {number(experiment.nu)}"),
        (experiment.standardise, tr("standardised")),
        (binary and soft and experiment.balanced, tr("balanced classes")),
        (binary and experiment.holdout > 0, held),
    ]
    return " · ".join(text for applies, text in parts if applies)


def one_line(name: str) -> str:
    """A user's name for something, without the characters that have no glyph."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())
