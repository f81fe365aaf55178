"""Every number that a lesson can test, show or quote. A new one is one more line in MEASURES."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svmviz.analysis.calibration import calibrate
from svmviz.analysis.cost import gram_bytes
from svmviz.analysis.feature_maps import lifted
from svmviz.analysis.losses import LOSSES
from svmviz.analysis.optimality import Multipliers
from svmviz.analysis.validation import TooFewPoints, accuracy_of, cross_validate
from svmviz.lessons.attempt import Attempt, Unmeasurable, needed, of_kind
from svmviz.model.errors import NoSolution, NotSeparable, TooLarge
from svmviz.model.machines import Novelty, Regression
from svmviz.model.qp import QP, primal_qp
from svmviz.model.solution import Classifier
from svmviz.scene.probability import probability_text
from svmviz.scene.readouts import tidy
from svmviz.text import later, percent, tr

START = "start_"  # before a name: its value when the step opened


def _short(value: float) -> str:
    return tidy(value, 3)


@dataclass(frozen=True)
class Measure:
    label: str
    compute: Callable[[Attempt], Any]
    write: Callable[[float], str] = _short


def _yes_or_no(value: float) -> str:
    return tr("yes") if value else tr("no")


def _tilt(classifier: Classifier) -> float:
    w1, w2 = needed(classifier.w)
    return math.degrees(math.atan2(w2, w1))


def _width(classifier: Classifier) -> float:
    return 2 / np.sqrt(classifier.norm_squared)


def _test_accuracy(attempt: Attempt) -> float:
    test = attempt.training.test_set
    return accuracy_of(attempt.shown.function(test.Z), test.y) if len(test.y) else math.nan


def _mean_bias(attempt: Attempt) -> float:
    return Multipliers.of(attempt.best).bias_estimates[attempt.best.support].mean()


def _probability(attempt: Attempt) -> float:
    return calibrate(attempt.two_class, attempt.cancel)(np.array([attempt.probe_score]))[0]


def _pair(attempt: Attempt) -> Any:
    """Point A above the probe."""
    return np.vstack([attempt.training.Z[attempt.row], attempt.probe])


def _qp(attempt: Attempt) -> QP:
    return primal_qp(attempt.best.problem, attempt.training.Z)


def _scores_at_probe(attempt: Attempt) -> Any:
    return attempt.multiclass.decision_function(attempt.probe)[0]


def _votes(number: int, attempt: Attempt) -> float:
    machine = attempt.multiclass
    return machine.votes(_scores_at_probe(attempt))[machine.classes == number].sum()


def _slope(attempt: Attempt) -> float:
    """In the data's own units."""
    across, up = attempt.training.scaling.unit
    return needed(of_kind(attempt.machine, Regression).w)[0] * up / across


_MODEL = {
    "points": Measure(later("training points m"), lambda a: len(a.training.y)),
    "C": Measure("C", lambda a: a.training.experiment.C),
    "gamma": Measure("γ", lambda a: a.training.experiment.gamma),
    "degree": Measure(later("Degree d"), lambda a: a.training.experiment.degree),
    "standardised": Measure(
        later("standardised"), lambda a: a.training.experiment.standardise, _yes_or_no
    ),
    "solvable": Measure(
        later("a solution exists"),
        lambda a: not isinstance(a.outcome.result, NotSeparable) and bool(a.best),
        _yes_or_no,
    ),
    "certified": Measure(
        later("proved optimal"),
        lambda a: a.best.status == "optimal",
        _yes_or_no,
    ),
    "w1": Measure("w₁", lambda a: a.w[0]),
    "w2": Measure("w₂", lambda a: a.w[1]),
    "b": Measure(later("bias b"), lambda a: a.shown.b),
    "norm": Measure(later("length ‖w‖"), lambda a: a.norm),
    "tilt": Measure(later("direction of w, in degrees"), lambda a: _tilt(a.shown)),
    "width": Measure(later("street width 2/‖w‖"), lambda a: _width(a.shown)),
    "best_width": Measure(later("width of the best street"), lambda a: _width(a.best)),
    "clearance": Measure(
        later("room to the nearest point"), lambda a: a.shown.margins.min() / np.float64(a.norm)
    ),
    "best_clearance": Measure(later("the most room possible"), lambda a: _width(a.best) / 2),
    "errors": Measure(later("misclassified points"), lambda a: a.roles.wrong.sum()),
    "violations": Measure(later("margin violations"), lambda a: a.roles.violates.sum()),
    "accuracy": Measure(later("training accuracy"), lambda a: 1 - a.roles.wrong.mean(), percent),
    "test_accuracy": Measure(later("test accuracy"), _test_accuracy, percent),
    "cv_accuracy": Measure(
        later("cross-validated accuracy"),
        lambda a: cross_validate(a.two_class.training, a.cancel).accuracy,
        percent,
    ),
    "logistic_tilt": Measure(later("direction of the green line's w"), lambda a: _tilt(a.logistic)),
}

_OPTIMISATION = {
    "half_norm": Measure(later("size of w, ½‖w‖²"), lambda a: a.shown.norm_squared / 2),
    "slack": Measure(later("total slack Σξ"), lambda a: a.roles.slack.sum()),
    "objective": Measure(later("primal objective J"), lambda a: a.shown.primal_objective, tidy),
    "best_objective": Measure(later("the least J"), lambda a: a.best.primal_objective, tidy),
    "excess": Measure(
        later("J above the optimum"),
        lambda a: max(0, a.shown.primal_objective / a.best.primal_objective - 1),
        percent,
    ),
    "dual": Measure(later("dual objective W"), lambda a: needed(a.shown.dual_objective), tidy),
    "gap": Measure(
        later("gap, as a share of J"),
        lambda a: abs(1 - needed(a.shown.dual_objective) / a.shown.primal_objective),
        percent,
    ),
    "support": Measure(later("support vectors"), lambda a: a.support.sum()),
    "idle": Measure(later("points with α = 0"), lambda a: (~a.support).sum()),
    "free": Measure(
        later("points with 0 < α < C"), lambda a: (a.roles.support & ~a.roles.at_ceiling).sum()
    ),
    "capped": Measure(later("points with α = C"), lambda a: a.roles.at_ceiling.sum()),
    "least_alpha": Measure(later("smallest α"), lambda a: a.alpha.min()),
    "most_alpha": Measure(later("largest α"), lambda a: a.alpha.max()),
    "pull_plus": Measure(later("Σα of class +1"), lambda a: a.alpha[a.training.y > 0].sum()),
    "pull_minus": Measure(later("Σα of class −1"), lambda a: a.alpha[a.training.y < 0].sum()),
    "mean_bias": Measure(later("b as a mean over all support vectors"), _mean_bias),
    "variables": Measure(later("unknowns in p"), lambda a: _qp(a).variables),
    "constraints": Measure(later("rows of A"), lambda a: _qp(a).constraints),
    "weights": Measure(later("primal unknowns, w and b"), lambda a: len(a.w) + 1),
    "multipliers": Measure(later("dual unknowns α"), lambda a: len(a.alpha)),
    "wrong_blocks": Measure(later("blocks still to mend"), lambda a: needed(a.blocks).wrong),
    "gram_megabytes": Measure(
        later("MB for all m² kernel values"), lambda a: gram_bytes(len(a.training.y)) / 1e6
    ),
    "milliseconds": Measure(later("milliseconds to solve"), lambda a: 1000 * a.best.seconds),
    "steps": Measure(later("steps so far"), lambda a: a.frame.step),
    "replayed": Measure(later("replayed"), lambda a: (a.position + 1) / len(a.frames), percent),
}

_POINT = {
    "point_x1": Measure("x₁", lambda a: a.training.Z[a.row, 0]),
    "point_x2": Measure("x₂", lambda a: a.training.Z[a.row, 1]),
    "point_y": Measure(later("class y of the point"), lambda a: a.y[a.row]),
    "point_margin": Measure(later("y·f of the point"), lambda a: a.shown.margins[a.row]),
    "point_slack": Measure(later("its slack ξ, or hinge loss"), lambda a: a.roles.slack[a.row]),
    "point_stick": Measure(
        later("length of its stick"), lambda a: a.roles.slack[a.row] / np.float64(a.norm)
    ),
    "point_alpha": Measure(later("its multiplier α"), lambda a: a.alpha[a.row]),
    "point_mu": Measure(later("its multiplier μ"), lambda a: Multipliers.of(a.best).mu[a.row]),
    "point_log_loss": Measure(
        later("its log loss"), lambda a: LOSSES["log"](a.logistic.margins)[a.row]
    ),
    "point_loss_01": Measure(
        later("its loss with labels 0/1"),
        lambda a: LOSSES["hinge"]((a.training.y > 0) * a.shown.scores)[a.row],
    ),
}

_PROBE = {
    "probe_x1": Measure("x₁", lambda a: a.probe[0, 0]),
    "probe_x2": Measure("x₂", lambda a: a.probe[0, 1]),
    "probe_score": Measure(later("score f at the probe"), lambda a: a.probe_score),
    "probe_distance": Measure(
        later("distance |f|/‖w‖"), lambda a: abs(a.probe_score) / np.float64(a.norm)
    ),
    "probe_votes": Measure(later("sum of the votes"), lambda a: a.probe_score - a.shown.b),
    "probe_similarity": Measure(
        later("largest similarity K"),
        lambda a: a.best.problem.kernel(a.probe, a.training.Z[a.best.support]).max(),
    ),
    "probe_probability": Measure(later("probability of +1"), _probability, probability_text),
    "probe_kernel": Measure(
        later("kernel K(A, probe)"),
        lambda a: a.training.experiment.kernel_function(_pair(a), _pair(a))[0, 1],
        tidy,
    ),
    "probe_features": Measure(
        later("features φ(A)·φ(probe)"), lambda a: np.dot(*lifted("squares", _pair(a))), tidy
    ),
}

_OTHER_TASKS = {
    "svms": Measure(later("two-class SVMs"), lambda a: len(a.multiclass.parts)),
    "votes_a": Measure(later("votes for class A"), partial(_votes, 0)),
    "votes_b": Measure(later("votes for class B"), partial(_votes, 1)),
    "votes_c": Measure(later("votes for class C"), partial(_votes, 2)),
    "tied": Measure(
        later("tied votes"), lambda a: a.multiclass.ties(_scores_at_probe(a)), _yes_or_no
    ),
    "epsilon": Measure(later("half the tube's height, ε"), lambda a: a.training.experiment.epsilon),
    "slope": Measure(later("slope of the line"), _slope),
    "nu": Measure(later("the share ν"), lambda a: a.training.experiment.nu, percent),
    "outlier_share": Measure(
        later("outliers"),
        lambda a: len(of_kind(a.machine, Novelty).outliers) / len(a.support),
        percent,
    ),
    "support_share": Measure(later("support vectors"), lambda a: a.support.mean(), percent),
    "point_score": Measure(later("score f of the point"), lambda a: a.machine.scores[a.row]),
    "point_outside": Measure(later("slack ξ of the point"), lambda a: a.standing.slack[a.row]),
    "point_pull": Measure(later("pull of the point"), lambda a: abs(a.machine.beta[a.row])),
}

MEASURES = _MODEL | _OPTIMISATION | _POINT | _PROBE | _OTHER_TASKS


def is_measure(name: str) -> bool:
    return name.removeprefix(START) in MEASURES


class Readings:
    """An attempt's measures, each worked out when first asked for. NaN where there is none."""

    def __init__(self, attempt: Attempt, start: Readings | None = None) -> None:
        self.attempt, self._start = attempt, start or self
        self._known: dict[str, float] = {}

    def __getitem__(self, name: str) -> float:
        if name.startswith(START):
            return self._start[name.removeprefix(START)]
        if name not in self._known:
            try:
                with np.errstate(all="ignore"):
                    self._known[name] = float(MEASURES[name].compute(self.attempt))
            except Unmeasurable, NoSolution, TooFewPoints, TooLarge, ZeroDivisionError:
                self._known[name] = math.nan
        return self._known[name]

    def text(self, name: str) -> str:
        value = self[name]
        return "–" if math.isnan(value) else MEASURES[name.removeprefix(START)].write(value)
