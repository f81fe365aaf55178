"""The parts of a program that do not depend on the task: points, kernel, scale and axes."""

from typing import Literal

import numpy as np

from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Training
from svmviz.figures.exports.code.cells import Cell, listed
from svmviz.figures.exports.framing import one_line, settings_line, window_of
from svmviz.model.arrays import Floats
from svmviz.model.kernels import Kernel
from svmviz.scene.readouts import axis_names
from svmviz.text import tr

Library = Literal["sklearn", "cvxopt"]
Preparation = Literal["standardise", "centre", "none"]

NUMPY = "import numpy as np"
_FAR = 10  # standard deviations from the origin


def _preset_call(training: Training) -> tuple[str, str] | None:
    """scikit-learn's function and its arguments, if they give exactly these points."""
    source = training.experiment.source
    shape = {
        "moons": f"noise={source.noise!r}",
        "circles": f"noise={source.noise / 2!r}, factor=0.45",
    }.get(source.data)
    if not shape or source.load()["points"] != training.experiment.points:
        return None
    return f"make_{source.data}", f"{source.n}, {shape}, random_state={source.seed}"


def points_cell(training: Training, targets: Floats, from_preset: str) -> Cell:
    """Defines X and y, and X_test and y_test if some points are held out.

    `targets` is y for every point. `from_preset` turns a preset's own y into that.
    """
    imports, notes = [NUMPY], []
    if call := _preset_call(training):
        imports.append(f"from sklearn.datasets import {call[0]}")
        code = [f"X, y = {call[0]}({call[1]})", from_preset]
    else:
        points = training.experiment.points
        rows = listed(map(list, zip(points.x1, points.x2, targets.tolist(), strict=True)))
        notes.append(tr("Each row is one point: its two features, then y."))
        code = [f"data = np.array({rows}).reshape(-1, 3)", "X, y = data[:, :2], data[:, 2]"]
    if note := training.experiment.names.note:
        code.insert(0, f"# {one_line(note)!r}")
    if len(held := training.test_set.rows):
        notes.append(tr("The held-out rows reach neither the scaling nor the SVM."))
        code += [
            f"held = np.isin(np.arange(len(y)), {listed(held.tolist())})",
            "X, y, X_test, y_test = X[~held], y[~held], X[held], y[held]",
        ]
    return Cell(tr("The points"), notes, code, imports)


def preparation(training: Training) -> tuple[Preparation, list[str]]:
    """What is done to the features before solving, and a note if the board does not show it."""
    experiment, X = training.experiment, training.X
    if experiment.standardise:
        return "standardise", []
    far = np.abs(X.mean(axis=0)).max() > _FAR * X.std(axis=0).max()
    if far and experiment.kernel in ("linear", "rbf"):
        note = tr("The points are far from 0. Centring them keeps digits, and does not change f.")
        return "centre", [note]
    return "none", []


def kernel_arguments(kernel: Kernel) -> str:
    used = {"linear": [], "rbf": ["gamma"], "sigmoid": ["gamma", "coef0"]}
    names = used.get(kernel.name, ["gamma", "degree", "coef0"])
    return ", ".join([f'kernel="{kernel.name}"', *(f"{n}={getattr(kernel, n)!r}" for n in names)])


def kernel_expression(kernel: Kernel) -> str:
    """K between the rows of A and those of B."""
    inner = f"{kernel.gamma!r} * A @ B.T + {kernel.coef0!r}".replace("+ -", "- ")
    return {
        "linear": "A @ B.T",
        "poly": f"({inner}) ** {kernel.degree}",
        "rbf": f"np.exp(-{kernel.gamma!r} * ((A[:, None] - B) ** 2).sum(axis=2))",
        "sigmoid": f"np.tanh({inner})",
    }[kernel.name]


def picture_cell(snapshot: Snapshot, field: list[str], marks: list[str]) -> Cell:
    """`field` draws on `ax` from the mesh `x1`, `x2`, whose rows of points are `grid`."""
    window, experiment = window_of(snapshot, 800, 560), snapshot.experiment
    # Digits finer than a pixel only make the script harder to read.
    places = (1 - np.floor(np.log10(window.pixel))).astype(int).tolist()
    across, up = (
        tuple(round(edge, digits) for edge in edges)
        for edges, digits in zip(window.corners.T.tolist(), places, strict=True)
    )
    first, second = map(one_line, axis_names(experiment))
    mesh = [
        "x1, x2 = np.meshgrid(np.linspace(*xlim, 300), np.linspace(*ylim, 210))",
        "grid = np.dstack([x1, x2])",
    ]
    code = [
        'plt.rcParams["text.parse_math"] = False',
        'fig, ax = plt.subplots(figsize=(9, 6.5), layout="constrained")',
        f"xlim, ylim = {across}, {up}",
        *(mesh + field if field else []),
        *marks,
        f"ax.set(xlim=xlim, ylim=ylim, box_aspect=0.7, xlabel={first!r}, ylabel={second!r})",
        f"ax.set_title({settings_line(experiment)!r})",
        "plt.show()",
    ]
    return Cell(tr("The picture"), [], code, ["import matplotlib.pyplot as plt"])
