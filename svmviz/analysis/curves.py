"""Name what goes wrong on either side of a validation curve's peak."""

from typing import Literal

import numpy as np

from svmviz.analysis.grid import GridResult

Fit = Literal["under", "good", "over", "unknown"]

_NEGLIGIBLE = 0.01  # a loss of accuracy too small to name, however well the folds agree


def diagnose(curve: GridResult) -> list[Fit]:
    """One verdict per cell.

    A cell that validates clearly worse than the best overfits if it matches its training points
    at least as well as the best does, and underfits if it misses more of those too.
    """
    if (best := curve.best) is None:
        return ["unknown"] * curve.scores.size
    scores, training = curve.scores, curve.training.mean(axis=-1)
    good = scores >= scores[best] - max(curve.errors[best], _NEGLIGIBLE) - 1e-12
    cases = [np.isnan(scores), good, training >= training[best] - 1e-12]
    return np.select(cases, ["unknown", "good", "over"], "under").ravel().tolist()
