"""Platt scaling: a sigmoid that turns held-out scores into probabilities."""

from dataclasses import dataclass
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np
from scipy.special import expit

from svmviz.analysis.validation import cross_validate
from svmviz.experiment.training import Outcome
from svmviz.model.arrays import Floats, Indices
from svmviz.solvers.run import Cancel

_BINS = 5


@dataclass(frozen=True, eq=False)
class Calibration:
    """P(y = +1 | f) = 1 / (1 + exp(−(slope·f + intercept))), and what it was fitted on."""

    slope: float
    intercept: float
    scores: Floats
    y: Floats

    @classmethod
    def of(cls, scores: Floats, y: Floats) -> Self:
        """Minimise the log loss. Platt's targets stop short of 0 and 1, so the slope is finite."""
        from scipy.optimize import minimize

        positive, negative = np.count_nonzero(y > 0), np.count_nonzero(y < 0)
        targets = np.where(y > 0, (positive + 1) / (positive + 2), 1 / (negative + 2))
        centre = scores.mean()
        # Scores that differ only by rounding carry no information.
        unit = scores.std() if np.ptp(scores) > 1e-9 * abs(centre) else np.inf
        design = np.column_stack([(scores - centre) / unit, np.ones(len(y))])

        def loss(line: Floats) -> tuple[float, Floats]:
            odds = design @ line
            return (np.logaddexp(0, odds) - targets * odds).sum(), (expit(odds) - targets) @ design

        slope, level = minimize(loss, np.zeros(2), jac=True, method="L-BFGS-B", tol=1e-12).x
        return cls(slope / unit, level - slope * centre / unit, scores, y)

    def log_odds(self, scores: Floats) -> Floats:
        return self.slope * scores + self.intercept

    def __call__(self, scores: Floats) -> Floats:
        return expit(self.log_odds(scores))

    @property
    def even_score(self) -> float | None:
        """The f at which p = 0.5, unless p does not depend on f."""
        return -self.intercept / self.slope if self.slope else None


def reliability(p: Floats, y: Floats) -> tuple[Floats, Floats, Indices]:
    """For each band of p that has points: the mean p, the share that are +1, and their number."""
    band = np.minimum((p * _BINS).astype(np.intp), _BINS - 1)
    counts = np.bincount(band)
    used = counts > 0
    mean, share = (np.bincount(band, values)[used] / counts[used] for values in (p, y > 0))
    return mean, share, counts[used]


# An entry lasts as long as its outcome, so that panning and probing refit nothing.
_known: WeakKeyDictionary[Outcome, Calibration] = WeakKeyDictionary()


def calibrate(outcome: Outcome, cancel: Cancel) -> Calibration:
    """Fit on cross-validated scores. Raises what `cross_validate` raises."""
    if outcome not in _known:
        alpha = outcome.solution.alpha if outcome.solution else None
        validation = cross_validate(outcome.training, cancel, warm_start=alpha)
        _known[outcome] = Calibration.of(validation.scores, outcome.training.y)
    return _known[outcome]
