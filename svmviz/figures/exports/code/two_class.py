"""The cells of a two-class program."""

import numpy as np

from svmviz.analysis.calibration import calibrate
from svmviz.analysis.validation import TooFewPoints
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Outcome, Training
from svmviz.figures.exports.code import two_class_models as models
from svmviz.figures.exports.code.cells import Cell, listed
from svmviz.figures.exports.code.shared import Library, picture_cell, points_cell
from svmviz.figures.exports.framing import one_line
from svmviz.model.errors import NoSolution
from svmviz.model.solution import Solution
from svmviz.scene.notices import explain_failure
from svmviz.scene.palette import COLOURS
from svmviz.scene.readouts import class_name
from svmviz.solvers.convexity import is_convex
from svmviz.solvers.run import Cancel
from svmviz.text import tr

_CHECKED = 4  # points whose score on the board goes into the program
_NEGATIVE, _POSITIVE, _WRONG, _EVEN = (
    COLOURS["light"][name] for name in ("class0", "class1", "wrong", "dual")
)


def _check(training: Training, solution: Solution, convex: bool) -> Cell:
    notes = [tr("The board's f at the first few points, to compare with.")]
    if not convex:
        notes.append(
            tr(
                "This kernel is indefinite on these points. SVC stops at a stationary point that "
                "depends on the order of the rows, so it may not be the one on the board."
            )
        )
    if solution.status == "stopped":
        notes.append(tr("The board stopped before it could prove its answer, so they may differ."))
    if len(np.unique(training.X, axis=0)) < len(training.X):
        notes.append(
            tr("Equal points can share α in many ways, so the support vectors may differ.")
        )
    scores = solution.scores[:_CHECKED].round(6).tolist()
    code = [
        f"board = {listed(scores)}",
        f'print("largest difference from the board:", abs(f(X[:{len(scores)}]) - board).max())',
        'print("support vectors:", len(support), "of", len(y))',
        'print("training accuracy:", np.mean((f(X) >= 0) == (y > 0)))',
    ]
    if len(training.test_set.y):
        code.append('print("test accuracy:", np.mean((f(X_test) >= 0) == (y_test > 0)))')
    return Cell(tr("The results"), notes, code)


def _probability(outcome: Outcome, library: Library) -> Cell:
    try:
        calibrate(outcome, Cancel())
    except (TooFewPoints, NoSolution) as failure:
        return Cell(tr("No probabilities"), [str(failure)])
    recipe = models.sklearn_probability if library == "sklearn" else models.cvxopt_probability
    note = tr("Platt's sigmoid, fitted on scores from 5 folds, gives the probability of +1.")
    return Cell(tr("Probabilities"), [note], *recipe())


def _field(hidden: tuple[str, ...], probability: bool) -> list[str]:
    sides = f'colors=["{_NEGATIVE}", "{_POSITIVE}"]'
    shading = f"ax.contourf(x1, x2, scores, [-np.inf, 0, np.inf], {sides}, alpha=0.12)"
    lines = [("always", "scores = [f(row) for row in grid]")]
    if probability:
        shading = 'ax.contourf(x1, x2, p, np.linspace(0, 1, 11), cmap="RdBu", alpha=0.3)'
        lines += [
            ("always", "p = [probability(row) for row in grid]"),
            ("always", f'ax.contour(x1, x2, p, [0.5], colors="{_EVEN}")'),
        ]
    lines += [
        ("regions", shading),
        ("margins", f'ax.contour(x1, x2, scores, [-1, 1], {sides}, linestyles="--")'),
        ("boundary", 'ax.contour(x1, x2, scores, [0], colors="black", linewidths=2)'),
        ("support", 'ax.scatter(*X[support].T, s=170, facecolors="none", edgecolors="black")'),
        ("wrong", f'ax.scatter(*X[(f(X) >= 0) != (y > 0)].T, s=150, marker="x", c="{_WRONG}")'),
    ]
    return [line for layer, line in lines if layer not in hidden]


def _marks(training: Training) -> list[str]:
    names = [one_line(class_name(training.experiment, number)) for number in (1, 0)]
    code = [
        "dots = []",
        f'for side, colour, marker in (1, "{_POSITIVE}", "o"), (-1, "{_NEGATIVE}", "D"):',
        "    dots.append(ax.scatter(*X[y == side].T, c=colour, marker=marker))",
    ]
    if len(training.test_set.y):
        code.append(
            '    ax.scatter(*X_test[y_test == side].T, c="white", edgecolors=colour, marker=marker)'
        )
    return [*code, f"ax.legend(dots, {names!r})"]


def cells(snapshot: Snapshot, outcome: Outcome, library: Library) -> list[Cell]:
    training, result = outcome.training, outcome.result
    signs = 2 * np.array(training.experiment.points.classes) - 1
    points = points_cell(training, signs, "y = 2 * y - 1")

    def without_model(title: str, reason: str) -> list[Cell]:
        notes = [reason, tr("So this program draws the points alone.")]
        return [points, Cell(title, notes), picture_cell(snapshot, [], _marks(training))]

    if not isinstance(result, Solution):
        reason = tr("The board has no SVM here. A boundary from a library would not be an answer.")
        return without_model(explain_failure(training, result)[1].title, reason)
    convex = is_convex(result.problem, Cancel())
    if library == "cvxopt" and not convex:
        reason = tr(
            "This kernel is indefinite on these points, and cvxopt solves only convex problems. "
            "The scikit-learn program can still find a stationary point."
        )
        return without_model(tr("Not a valid kernel here"), reason)
    model = models.sklearn_model if library == "sklearn" else models.cvxopt_model
    extras = [_probability(outcome, library)] if training.experiment.probability else []
    field = _field(snapshot.hidden, any(cell.code for cell in extras))
    return [
        points,
        model(training, result),
        _check(training, result, convex),
        *extras,
        picture_cell(snapshot, field, _marks(training)),
    ]
