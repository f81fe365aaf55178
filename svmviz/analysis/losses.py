"""Other losses than the hinge, and the classifier that the log loss gives."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from svmviz.analysis.textbook import modest_features
from svmviz.model.arrays import Floats
from svmviz.model.errors import BeyondPrecision
from svmviz.model.problem import Problem
from svmviz.model.solution import Classifier
from svmviz.solvers.run import Cancel
from svmviz.text import later, tr

# Each is a function of y·f.
LOSSES: dict[str, Callable[[Floats], Floats]] = {
    "hinge": lambda t: np.maximum(0, 1 - t),
    "squared": lambda t: np.maximum(0, 1 - t) ** 2,
    "log": lambda t: np.logaddexp(0, -t),
    "zero_one": lambda t: (t < 0).astype(float),
}
LOSS_NAMES = {
    "hinge": later("hinge"),
    "squared": later("squared hinge"),
    "log": later("log loss"),
    "zero_one": later("0/1 loss"),
}


def logistic_regression(problem: Problem, C: float, cancel: Cancel) -> Classifier:
    """Minimise ½‖w‖² + C·Σ ln(1 + exp(−y·f)) in the problem's own feature space."""
    from sklearn.linear_model import LogisticRegression

    features = modest_features(problem, cancel)
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10).fit(features.Z, problem.y)
    w = model.coef_[0]
    classifier = features.classifier(problem, w, model.intercept_[0])
    # At the minimum these pulls balance and add up to w, like an SVM's α·y.
    pulls = C * problem.y * expit(-classifier.margins)
    error = np.append(w - pulls @ features.Z, pulls.sum())
    size = np.append(np.abs(pulls) @ np.abs(features.Z), np.abs(pulls).sum())
    if not np.linalg.norm(error) <= 1e-3 * np.linalg.norm(size):
        raise BeyondPrecision(tr("Logistic regression did not converge."))
    return classifier
