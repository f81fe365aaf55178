"""Other losses than the hinge, and the classifier that the log loss gives."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from svmviz.analysis.textbook import modest_features
from svmviz.model.arrays import Floats
from svmviz.model.errors import BeyondPrecision
from svmviz.model.problem import Problem
from svmviz.model.solution import Classifier
from svmviz.solvers.run import Cancel
from svmviz.text import later, tr

_MOST_STEPS = 200
_KERNEL_ROUNDING = 1e-14  # the share of K(x, x) that explicit features may leave out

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


def _newton(Z: Floats, y: Floats, C: float, cancel: Cancel) -> Floats | None:
    """The minimum [b, w] by Newton's method with halved steps, or None if it is not reached."""
    signed = y[:, None] * np.column_stack([np.ones(len(y)), Z])  # y·f = signed @ p
    charged = np.r_[0.0, np.ones(Z.shape[1])]  # b is free

    def objective(p: Floats) -> float:
        return charged @ p**2 / 2 + C * LOSSES["log"](signed @ p).sum()

    p = np.zeros(len(charged))
    for _ in range(_MOST_STEPS):
        cancel.check()
        margins, value = signed @ p, objective(p)
        gradient = charged * p - C * expit(-margins) @ signed
        hessian = np.diag(charged) + C * (signed.T * expit(margins) * expit(-margins)) @ signed
        try:
            step = cho_solve(cho_factor(hessian), -gradient)
        except ValueError:  # singular to working precision, or overflowed
            return None
        gain = -gradient @ step  # about twice what is left to gain
        if gain <= 1e-10 * value:
            return p + step
        lengths = (
            t for t in 0.5 ** np.arange(40) if objective(p + t * step) < value - t * gain / 4
        )
        if (length := next(lengths, None)) is None:
            return None
        p += length * step
    return None


def logistic_regression(problem: Problem, C: float, cancel: Cancel) -> Classifier:
    """Minimise ½‖w‖² + C·Σ ln(1 + exp(−y·f)) in the problem's own feature space."""
    features = modest_features(problem, cancel)
    with np.errstate(all="ignore"):
        if (p := _newton(features.Z, problem.y, C, cancel)) is not None:
            model = features.classifier(problem, p[1:], p[0])
            value = model.norm_squared / 2 + C * LOSSES["log"](model.margins).sum()
            # Each point pulls on w, like an SVM's α. That bounds what rounding hid from the fit.
            pull = C * expit(-model.margins) @ np.linalg.norm(features.Z + features.centre, axis=1)
            if problem.kernel.name == "linear" or _KERNEL_ROUNDING * pull**2 <= 1e-3 * value:
                return model
    raise BeyondPrecision(tr("Logistic regression did not converge."))
