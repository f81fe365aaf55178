"""The numbers beside the board, each with a plain name."""

from collections.abc import Sequence

import numpy as np

from svmviz.experiment.experiment import OWN_DATA, Experiment
from svmviz.experiment.training import Training
from svmviz.model.arrays import Floats
from svmviz.model.solution import Classifier
from svmviz.scene.parts import Card, LossPlot, Objective, Stat
from svmviz.scene.roles import ON_THE_LINE, Roles, is_weighted
from svmviz.text import number, percent, tr


def tidy(value: float, digits: int = 4) -> str:
    """For numbers on the scale of a score, where a billionth is only rounding."""
    return number(round(float(value), 9), digits)


def class_name(experiment: Experiment, class_number: int) -> str:
    """The name of side 1 (+1) or side 0 (−1) of the two-class problem."""
    sign = "+1" if class_number == 1 else "−1"
    if not experiment.names.classes and experiment.positive is None:
        return sign
    return f"{experiment.class_title(experiment.sides[1 - class_number])} ({sign})"


def _width_label(experiment: Experiment) -> str:
    if experiment.kernel != "linear":
        return tr("margin width, in feature space")
    return tr("margin width, standardised") if experiment.standardise else tr("margin width")


def stats(training: Training, classifier: Classifier, roles: Roles) -> list[Stat]:
    norm_squared = classifier.norm_squared
    return [
        Stat(
            "support",
            f"{np.count_nonzero(roles.support)} / {len(roles.support)}",
            tr("α above 1% of the largest") if roles.fuzzy else tr("support vectors"),
            tr("Points with y·f ≤ 1: this method has no α.")
            if classifier.alpha is None
            else tr("Points with α > 0. The model is built from these alone."),
        ),
        Stat(
            "accuracy",
            percent(1 - np.count_nonzero(roles.wrong) / len(roles.wrong)),
            tr("training accuracy"),
            tr("The share of these points on the correct side of the boundary."),
        ),
        Stat(
            "width",
            number(2 / np.sqrt(norm_squared), 3) if norm_squared > 0 else "–",
            _width_label(training.experiment),
            tr("2/‖w‖: the whole street, from one margin to the other."),
        ),
        Stat(
            "violations",
            str(np.count_nonzero(roles.violates)),
            tr("margin violations"),
            tr("Points with y·f < 1, whether or not they are misclassified."),
        ),
    ]


def shown_penalty(classifier: Classifier) -> float:
    """C·Σξ, unless every ξ is only rounding."""
    return classifier.penalty if classifier.worst_violation > ON_THE_LINE else 0.0


def objective(classifier: Classifier) -> Objective:
    if classifier.problem.C is None:
        penalty = tr("worst violation {value}", value=tidy(classifier.worst_violation, 2))
    elif is_weighted(classifier.problem):
        penalty = tr("C·Σ weight·ξ = {value}", value=number(shown_penalty(classifier)))
    else:
        penalty = f"C·Σξ = {number(shown_penalty(classifier))}"
    return split_objective(classifier.primal_objective, classifier.norm_squared, penalty)


def split_objective(total: float, norm_squared: float, penalty: str) -> Objective:
    norm = norm_squared / 2
    share = min(1.0, norm / total) if total > 0 and norm >= 0 else None
    return Objective(total, number(total), share, f"½‖w‖² = {number(norm)}", penalty)


def affine(w: Floats, b: float, symbols: Sequence[str]) -> str:
    """For example 3·x₁ − 4·x₂ + 10. Terms that are only rounding are written as 0."""
    terms = np.append(w, b)
    terms[np.abs(terms) < 1e-12 * np.abs(w).max()] = 0.0
    text = " + ".join(
        f"{number(term)}{symbol}"
        for term, symbol in zip(terms, [*(f"·{s}" for s in symbols), ""], strict=True)
    )
    return text.replace("+ −", "− ")


def equations(training: Training, classifier: Classifier) -> list[str]:
    if classifier.w is None:
        return []
    w = classifier.w / training.scaling.unit
    own_units = "f(x) = " + affine(
        w, float(classifier.b - w @ training.scaling.centre), ["x₁", "x₂"]
    )
    if not training.experiment.standardise:
        return [own_units]
    standardised = affine(classifier.w, classifier.b, ["z₁", "z₂"])
    return [own_units, tr("standardised: {formula}", formula=standardised)]


def hinge_plot(training: Training, roles: Roles) -> LossPlot:
    # Whole-number limits keep the axis still during most of a drag.
    left = min(-1.0, np.floor(roles.margins.min()))
    right = max(2.0, np.ceil(roles.margins.max()))
    curve = np.array([[left, 1 - left], [1, 0], [right, 0]])
    margins = training.spread(roles.margins.round(4), np.nan)  # a pixel needs no more digits
    slack = training.spread(roles.slack, 0)
    return LossPlot(tr("Hinge loss of each point"), "y·f(x)", margins, slack, curve)


def point_title(training: Training, row: int) -> str:
    x1, x2 = training.X[row]
    return tr(
        "Point {index} at ({x1}, {x2})", index=training.ids[row] + 1, x1=number(x1), x2=number(x2)
    )


def point_card(training: Training, classifier: Classifier, roles: Roles, row: int) -> Card:
    values = [
        Stat("margin", tidy(roles.margins[row]), "y·f(x)"),
        Stat("slack", tidy(roles.slack[row]), tr("slack ξ"), tr("The slack is the hinge loss.")),
    ]
    if classifier.alpha is not None:
        alpha = number(classifier.alpha[row])
        label = tr("multiplier α")
        if classifier.alpha[row] == classifier.problem.costs[row]:
            if roles.weighted:
                label = f"α = {roles.ceiling}"
            else:
                alpha += " = C"
        values.append(Stat("alpha", alpha, label))
    return Card(point_title(training, row), values, roles.sentence(row))


def probe_card(training: Training, classifier: Classifier, place: Floats) -> Card:
    experiment = training.experiment
    score = classifier.function(training.scaling.to_model(place[None]))[0]
    if classifier.norm_squared <= 0:
        distance, sentence = "–", tr("There is no w to measure a distance along.")
    else:
        distance = number(abs(score) / np.sqrt(classifier.norm_squared))
        if experiment.kernel != "linear":
            sentence = tr("The distance |f|/‖w‖ is in feature space, not on this picture.")
        elif experiment.standardise:
            sentence = tr("The distance |f|/‖w‖ is in standard deviations.")
        else:
            sentence = tr("The distance to the boundary is |f|/‖w‖.")
    values = [
        Stat("score", tidy(score), tr("score f(x)")),
        Stat("distance", distance, tr("distance")),
        Stat("class", class_name(experiment, int(score >= 0)), tr("predicted class")),
    ]
    return Card(probe_title(place), values, sentence)


def probe_title(place: Floats | tuple[float, float]) -> str:
    return tr("Probe at ({x1}, {x2})", x1=number(place[0]), x2=number(place[1]))


def axis_names(experiment: Experiment) -> tuple[str, str]:
    across, up = experiment.names.axes or ("x₁", "x₂")
    return (across, up) if experiment.source.data == OWN_DATA else (tr(across), tr(up))
