"""The cell that draws the board's view with matplotlib."""

import numpy as np

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Training
from svmviz.figures.exports.code.cells import Cell
from svmviz.figures.exports.code.fits import Fit
from svmviz.figures.exports.code.shared import has_bystanders
from svmviz.figures.exports.framing import one_line, settings_line, window_of
from svmviz.figures.exports.markers import MARKERS
from svmviz.figures.groups import point_groups
from svmviz.model.machines import Novelty, Regression
from svmviz.model.multiclass import Multiclass
from svmviz.scene.palette import COLOURS, class_colour
from svmviz.scene.readouts import axis_names, class_name
from svmviz.scene.symbols import BYSTANDER
from svmviz.text import tr

Layers = list[tuple[str, str]]  # each line of code, after the board's layer that it draws

_INK = COLOURS["light"]
_BLUE = f'color="{_INK["class1"]}"'
_MESH = [
    ("always", "x1, x2 = np.meshgrid(np.linspace(*xlim, 300), np.linspace(*ylim, 210))"),
    ("always", "grid = np.dstack([x1, x2])"),
]
_SCORES = ("always", "scores = [f(row) for row in grid]")
_BOUNDARY = ("boundary", 'ax.contour(x1, x2, scores, [0], colors="black", linewidths=2)')


def _rings(places: str = "*X[support].T") -> tuple[str, str]:
    return "support", f'ax.scatter({places}, s=170, facecolors="none", edgecolors="black")'


def _crosses(rows: str) -> tuple[str, str]:
    return "wrong", f'ax.scatter(*X[{rows}].T, s=150, marker="x", c="{_INK["wrong"]}")'


def _side_symbols(experiment: Experiment) -> tuple[int, int]:
    positive, negative = experiment.sides if experiment.task == "multi" else (1, 0)
    return positive, BYSTANDER if negative is None else negative


def _two_class(experiment: Experiment, probability: bool) -> Layers:
    positive, negative = (_INK[class_colour(symbol)] for symbol in _side_symbols(experiment))
    sides = f'colors=["{negative}", "{positive}"]'
    shading = f"ax.contourf(x1, x2, scores, [-np.inf, 0, np.inf], {sides}, alpha=0.12)"
    lines = [*_MESH, _SCORES]
    if probability:
        shading = 'ax.contourf(x1, x2, p, np.linspace(0, 1, 11), cmap="RdBu", alpha=0.3)'
        lines += [
            ("always", "p = [probability(row) for row in grid]"),
            ("always", f'ax.contour(x1, x2, p, [0.5], colors="{_INK["dual"]}")'),
        ]
    margins = ("margins", f'ax.contour(x1, x2, scores, [-1, 1], {sides}, linestyles="--")')
    wrong = _crosses("(f(X) >= 0) != (y > 0)")
    return [*lines, ("regions", shading), margins, _BOUNDARY, _rings(), wrong]


def _several_classes(fit: Multiclass) -> Layers:
    colours = {number: _INK[class_colour(number)] for number in fit.classes.tolist()}
    return [
        *_MESH,
        ("always", "winners = np.array([predict(row) for row in grid])"),
        ("always", f"for number, colour in {colours}.items():"),
        ("always", "    region = 1.0 * (winners == number)"),
        ("regions", "    ax.contourf(x1, x2, region, [0.5, 2], colors=colour, alpha=0.13)"),
        ("boundary", '    ax.contour(x1, x2, region, [0.5], colors="black")'),
        _rings("*X[list(support)].T"),
        _crosses("predict(X) != y"),
    ]


def _regression(training: Training) -> Layers:
    half = float(training.experiment.epsilon * training.scaling.unit[1])
    return [
        ("always", "x = np.linspace(*xlim, 700)"),
        ("always", f"curve, tube = f(x[:, None]), {half!r}"),
        ("regions", f"ax.fill_between(x, curve - tube, curve + tube, {_BLUE}, alpha=0.12)"),
        ("margins", f'ax.plot(x, curve - tube, "--", x, curve + tube, "--", {_BLUE})'),
        ("boundary", 'ax.plot(x, curve, color="black", linewidth=2)'),
        _rings("X[support], y[support]"),
    ]


def _outliers(fit: Novelty) -> Layers:
    shading = f'ax.contourf(x1, x2, scores, [0, np.inf], colors="{_INK["class1"]}", alpha=0.12)'
    # With w = 0, a contour of f would trace rounding errors.
    region = [*_MESH, _SCORES, ("regions", shading), _BOUNDARY] if fit.norm_squared else []
    return [*region, _rings(), _crosses("outside")]


def _layers(training: Training, fit: Fit, probability: bool) -> Layers:
    if isinstance(fit, Multiclass):
        return _several_classes(fit)
    if isinstance(fit, Regression):
        return _regression(training)
    if isinstance(fit, Novelty):
        return _outliers(fit)
    return _two_class(training.experiment, probability)


def _dots(training: Training) -> list[str]:
    experiment = training.experiment
    if experiment.task in ("regression", "novelty"):
        return [f"ax.scatter({'*X.T' if experiment.task == 'novelty' else 'X, y'}, {_BLUE})"]
    kinds = [(group.symbol, group.symbol, group.name) for group in point_groups(experiment)]
    if experiment.is_two_class:
        names = class_name(experiment, 1), class_name(experiment, 0)
        kinds = list(zip((1, -1), _side_symbols(experiment), names, strict=True))
    code = [
        "dots = []",
        "for label, colour, marker in [",
        *(f"    {(y, _INK[class_colour(symbol)], MARKERS[symbol])!r}," for y, symbol, _ in kinds),
        "]:",
        "    dots.append(ax.scatter(*X[y == label].T, c=colour, marker=marker))",
    ]
    if len(training.test_set.y):
        code.append(
            '    ax.scatter(*X_test[y_test == label].T, c="w", edgecolors=colour, marker=marker)'
        )
    if has_bystanders(training):
        code.append(f'ax.scatter(*X_other.T, c="{_INK[class_colour(BYSTANDER)]}", alpha=0.3)')
    return [*code, f"ax.legend(dots, {[one_line(name) for *_, name in kinds]!r})"]


def picture_cell(
    snapshot: Snapshot, training: Training, fit: Fit | None, probability: bool = False
) -> Cell:
    window, experiment = window_of(snapshot, 800, 560), snapshot.experiment
    # Digits finer than a pixel only make the script harder to read.
    places = (1 - np.floor(np.log10(window.pixel))).astype(int).tolist()
    across, up = (
        tuple(round(edge, digits) for edge in edges)
        for edges, digits in zip(window.corners.T.tolist(), places, strict=True)
    )
    first, second = map(one_line, axis_names(experiment))
    layers = _layers(training, fit, probability) if fit else []
    code = [
        'plt.rcParams["text.parse_math"] = False',
        'fig, ax = plt.subplots(figsize=(9, 6.5), layout="constrained")',
        f"xlim, ylim = {across}, {up}",
        *(line for layer, line in layers if layer not in snapshot.hidden),
        *_dots(training),
        f"ax.set(xlim=xlim, ylim=ylim, box_aspect=0.7, xlabel={first!r}, ylabel={second!r})",
        f"ax.set_title({settings_line(experiment)!r})",
        "plt.show()",
    ]
    return Cell(tr("The picture"), [], code, ["import matplotlib.pyplot as plt"])
