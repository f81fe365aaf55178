"""The parts of a program that both libraries share: points, scale and kernel."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from svmviz.experiment.training import Training, held_out
from svmviz.figures.exports.code.cells import Cell, listed
from svmviz.figures.exports.framing import one_line
from svmviz.model.kernels import Kernel
from svmviz.text import tr

Library = Literal["sklearn", "cvxopt"]
Preparation = Literal["standardise", "centre", "stretch", "none"]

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


def has_bystanders(training: Training) -> bool:
    """Whether a two-class problem has points on neither side."""
    return training.experiment.is_two_class and not training.with_every_point().y.all()


def scaled_with_others(training: Training) -> bool:
    """Whether points outside the problem help to set its scale, as they do on the board."""
    return training.experiment.standardise and has_bystanders(training)


def _all_rows(training: Training) -> Cell:
    experiment, points = training.experiment, training.experiment.points
    title, labelled = tr("The points"), experiment.task in ("binary", "multi")
    if labelled and experiment.positive is None and (call := _preset_call(training)):
        code = [f"X, y = {call[0]}({call[1]})", *["y = 2 * y - 1"] * experiment.is_two_class]
        return Cell(title, [], code, [NUMPY, f"from sklearn.datasets import {call[0]}"])
    columns: list[Sequence[float]] = [points.x1, points.x2]
    if labelled:
        signs = training.with_every_point().y.astype(int).tolist()
        columns.append(signs if experiment.is_two_class else points.classes)
        note = tr("Each row is one point: its two features, then y.")
        split = "X, y = data[:, :2], data[:, 2]"
    elif experiment.task == "regression":
        note = tr("Each row is one point: its feature, then its target y.")
        split = "X, y = data[:, :1], data[:, 1]"
    else:
        note, split = tr("Each row is one point's two features."), "X = data"
    rows = listed(map(list, zip(*columns, strict=True)))
    return Cell(
        title, [note], [f"data = np.array({rows}).reshape(-1, {len(columns)})", split], [NUMPY]
    )


def points_cell(training: Training) -> Cell:
    """Defines X and y; X_test and y_test for held-out points; X_all and X_other for a pair."""
    cell, experiment = _all_rows(training), training.experiment
    notes, code = list(cell.notes), list(cell.code)
    if note := experiment.names.note:
        code.insert(0, f"# {one_line(note)!r}")
    held, others = np.flatnonzero(held_out(experiment)), has_bystanders(training)
    if len(held):
        notes.append(tr("The held-out rows reach neither the scaling nor the SVM."))
        tested = "held & (y != 0)" if others else "held"
        code += [
            f"held = np.isin(np.arange(len(y)), {listed(held.tolist())})",
            f"X, y, X_test, y_test = X[~held], y[~held], X[{tested}], y[{tested}]",
        ]
    if others:
        notes.append(tr("Rows with y = 0 are on neither side, so the SVM does not see them."))
        if experiment.standardise:
            notes.append(tr("They do count in the scaling, which all the classes share."))
            code.append("X_all = X")
        code.append("X, y, X_other = X[y != 0], y[y != 0], X[y == 0]")
    return replace(cell, notes=notes, code=code)


def preparation(training: Training) -> tuple[Preparation, list[str]]:
    """What is done to the features before solving, and a note if that needs one."""
    experiment, task = training.experiment, training.experiment.task
    if experiment.standardise and task == "novelty":
        return "stretch", [tr("The origin matters here, so the points are scaled but not centred.")]
    if experiment.standardise:
        note = tr("The target is standardised too, so ε is in its standard deviations.")
        return "standardise", [note] if task == "regression" else []
    X = training.X[:, :1] if task == "regression" else training.X
    far = np.abs(X.mean(axis=0)).max() > _FAR * X.std(axis=0).max()
    if far and (
        experiment.kernel == "rbf" or (experiment.kernel == "linear" and task != "novelty")
    ):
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
