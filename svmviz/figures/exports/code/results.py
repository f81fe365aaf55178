"""The cell that prints a program's results, and how far they are from the board's."""

import numpy as np

from svmviz.experiment.training import Training
from svmviz.figures.exports.code.cells import Cell, listed
from svmviz.figures.exports.code.fits import Fit
from svmviz.model.arrays import Floats
from svmviz.model.machines import Regression
from svmviz.model.multiclass import Multiclass
from svmviz.model.solution import Solution
from svmviz.scene.regression import predicted
from svmviz.text import tr

_CHECKED = 4  # points whose score on the board goes into the program


def _first_scores(training: Training, fit: Fit) -> Floats:
    if isinstance(fit, Multiclass):
        return fit.decision_function(training.Z[:_CHECKED])
    if isinstance(fit, Regression):
        return predicted(training, fit, training.X[:_CHECKED, 0])
    return fit.scores[:_CHECKED]


def _measures(training: Training, fit: Fit) -> list[str]:
    if isinstance(fit, Multiclass):
        return ['print("training accuracy:", np.mean(predict(X) == y))']
    if isinstance(fit, Regression):
        return ['print("mean absolute error:", abs(f(X) - y).mean())']
    if not isinstance(fit, Solution):
        return [
            f"outside = f(X) < {-1e-5 * fit.problem.unit:.1g}",
            'print("outliers:", outside.sum(), "of", len(X))',
        ]
    code = ['print("training accuracy:", np.mean((f(X) >= 0) == (y > 0)))']
    if len(training.test_set.y):
        code.append('print("test accuracy:", np.mean((f(X_test) >= 0) == (y_test > 0)))')
    return code


def results_cell(training: Training, fit: Fit, convex: bool) -> Cell:
    notes = [tr("The board's f at the first few points, to compare with.")]
    if isinstance(fit, Multiclass):
        notes.append(
            tr("f has a column for each pair of classes, and is positive for the later of the two.")
            if fit.strategy == "ovo"
            else tr("f has a column for each class against the rest.")
        )
    if training.experiment.task == "novelty":
        notes.append(tr("A point on the edge has f = 0 up to rounding, and is not an outlier."))
    if not convex:
        notes.append(
            tr(
                "This kernel is indefinite on these points. scikit-learn stops at a stationary "
                "point that depends on the order of the rows, so it may not be the board's."
            )
        )
    if fit.status == "stopped":
        notes.append(tr("The board stopped before it could prove its answer, so they may differ."))
    if len(np.unique(training.X, axis=0)) < len(training.X):
        notes.append(
            tr("Equal points can share α in many ways, so the support vectors may differ.")
        )
    scores = _first_scores(training, fit)
    places = 6
    if isinstance(fit, Regression):  # small targets need more places than a score near 1 does
        places += int(np.clip(-np.log10(abs(scores).max() or 1), 0, 30))
    board = listed(scores.round(places).ravel().tolist())
    code = [
        f"board = {board}" if scores.ndim == 1 else f"board = np.reshape({board}, {scores.shape})",
        f'print("largest difference from the board:", abs(f(X[:{len(scores)}]) - board).max())',
        'print("support vectors:", len(support), "of", len(X))',
        *_measures(training, fit),
    ]
    return Cell(tr("The results"), notes, code)
