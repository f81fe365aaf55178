"""A whole program: the points, the SVM, its results and the picture."""

from dataclasses import replace

from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.tasks import AnyOutcome
from svmviz.experiment.training import Failure, Outcome, Training
from svmviz.figures.exports.code import with_cvxopt, with_sklearn
from svmviz.figures.exports.code.cells import Cell, with_imports
from svmviz.figures.exports.code.drawing import picture_cell
from svmviz.figures.exports.code.fits import pieces
from svmviz.figures.exports.code.probability import probability_cell
from svmviz.figures.exports.code.results import results_cell
from svmviz.figures.exports.code.shared import Library, points_cell
from svmviz.figures.exports.framing import settings_line
from svmviz.scene.notices import explain_failure
from svmviz.solvers.convexity import is_convex
from svmviz.solvers.run import Cancel
from svmviz.text import tr

_PACKAGES = {"sklearn": "scikit-learn"}


def _after_the_points(snapshot: Snapshot, outcome: AnyOutcome, library: Library) -> list[Cell]:
    training, fit, experiment = outcome.training, outcome.result, outcome.training.experiment

    def without_model(title: str, reason: str) -> list[Cell]:
        notes = [reason, tr("So this program draws the points alone.")]
        return [Cell(title, notes), picture_cell(snapshot, training, None)]

    if isinstance(fit, Failure):
        reason = tr("The board has no SVM here. A boundary from a library would not be an answer.")
        return without_model(explain_failure(training, fit)[1].title, reason)
    closed_form = with_cvxopt.has_every_point_outside(experiment)
    convex = closed_form or all(is_convex(piece.problem, Cancel()) for piece in pieces(fit))
    if library == "cvxopt" and not convex:
        reason = tr(
            "This kernel is indefinite on these points, and cvxopt solves only convex problems. "
            "The scikit-learn program can still find a stationary point."
        )
        return without_model(tr("Not a valid kernel here"), reason)
    model = with_cvxopt.model if library == "cvxopt" or closed_form else with_sklearn.model
    extras = []
    if isinstance(outcome, Outcome) and experiment.probability:
        extras = [probability_cell(outcome, library)]
    return [
        model(training, fit),
        results_cell(training, fit, convex),
        *extras,
        picture_cell(snapshot, training, fit, any(cell.code for cell in extras)),
    ]


def program(snapshot: Snapshot, outcome: AnyOutcome, library: Library) -> list[Cell]:
    if not isinstance(outcome, Outcome):  # without the settings that only two classes have
        outcome = replace(outcome, training=Training.whole(outcome.training.experiment))
    cells = [points_cell(outcome.training), *_after_the_points(snapshot, outcome, library)]
    modules = {line.split()[1].partition(".")[0] for cell in cells for line in cell.imports}
    packages = " ".join(sorted(_PACKAGES.get(module, module) for module in modules))
    needs = tr("It needs: pip install {packages}", packages=packages)
    notes = [settings_line(snapshot.experiment, named=False), needs]
    return with_imports(tr("An SVM from the svmviz board"), notes, cells)
