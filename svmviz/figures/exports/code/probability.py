"""Platt's probabilities. The cell defines `probability`, unless the board has none either."""

from svmviz.analysis.calibration import calibrate
from svmviz.analysis.validation import TooFewPoints
from svmviz.experiment.training import Outcome
from svmviz.figures.exports.code.cells import Cell
from svmviz.figures.exports.code.shared import Library, scaled_with_others
from svmviz.model.errors import NoSolution
from svmviz.solvers.run import Cancel
from svmviz.text import tr

_CALIBRATED = """\
calibrated = CalibratedClassifierCV(model, method="sigmoid", cv=5, ensemble=False).fit(X, y)


def probability(points):
    return calibrated.predict_proba(points)[:, 1]
"""
_SCALED_ON = "np.vstack([X[learn], X_other])"
_SKLEARN_FOLD = f"""\
scaler = FrozenEstimator(StandardScaler().fit({_SCALED_ON}))
    fold = make_pipeline(scaler, clone(svm)).fit(X[learn], y[learn]).decision_function"""
_BY_HAND = """\
unseen = np.empty(len(y))
for learn, check in StratifiedKFold(5).split(X, y):
    {fold}
    unseen[check] = fold(X[check])
target = np.where(y > 0, 1 - 1 / ((y > 0).sum() + 2), 1 / ((y < 0).sum() + 2))


def log_loss(line):
    odds = line[0] * unseen + line[1]
    return (np.logaddexp(0, odds) - target * odds).sum()


def probability(points):
    return expit(slope * f(points) + intercept)


slope, intercept = minimize(log_loss, [0, 0]).x"""


def probability_cell(outcome: Outcome, library: Library) -> Cell:
    try:
        calibrate(outcome, Cancel())
    except (TooFewPoints, NoSolution) as failure:
        return Cell(tr("No probabilities"), [str(failure)])
    title, others = tr("Probabilities"), scaled_with_others(outcome.training)
    notes = [tr("Platt's sigmoid, fitted on scores from 5 folds, gives the probability of +1.")]
    if library == "sklearn" and not others:
        imports = ["from sklearn.calibration import CalibratedClassifierCV"]
        return Cell(title, notes, [_CALIBRATED], imports)
    imports = [
        "from scipy.optimize import minimize",
        "from scipy.special import expit",
        "from sklearn.model_selection import StratifiedKFold",
    ]
    if library == "sklearn":
        fold = _SKLEARN_FOLD
        imports.append("from sklearn.base import clone")
    else:
        fold = f"fold, _ = train(X[learn], y[learn]{f', {_SCALED_ON}' if others else ''})"
    return Cell(title, notes, [_BY_HAND.format(fold=fold)], imports)
