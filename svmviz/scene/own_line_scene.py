"""The picture of a hand-made line, and its numbers beside the optimum's."""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.experiment.training import Outcome, Training
from svmviz.model.solution import Classifier, Solution
from svmviz.scene import notices, readouts
from svmviz.scene.compose import Focus, classifier_scene
from svmviz.scene.field import Window
from svmviz.scene.maths import numbered
from svmviz.scene.parts import Mark, Scene
from svmviz.scene.readouts import tidy
from svmviz.scene.roles import ON_THE_LINE, Roles
from svmviz.text import number, tr

_MOST_LISTED = 6


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]


def line_scene(outcome: Outcome, own: Classifier, window: Window, focus: Focus) -> Scene:
    """`outcome` is the linear SVM on the same points."""
    training, result = outcome.training, outcome.result
    scene = classifier_scene(training, own, window, focus, ("own", tr("Your line"), "muted"))
    failed = [] if isinstance(result, Solution) else [notices.explain_failure(training, result)[1]]
    scene = replace(
        scene,
        # Only an optimum has support vectors.
        marks=scene.marks & ~np.uint8(Mark.SUPPORT),
        support=0,
        legend={key: text for key, text in scene.legend.items() if key != "support"},
        notices=failed,
    )
    return numbered(scene, training, window)


def _measures(classifier: Classifier) -> dict[str, str]:
    roles, norm = Roles.of(classifier), np.sqrt(classifier.norm_squared)
    nearest = np.abs(classifier.scores).min()
    measures = {
        tr("margin width 2/‖w‖"): number(2 / norm) if norm else "–",
        tr("distance to the nearest point"): number(round(nearest, 9) / norm) if norm else "–",
        tr("misclassified points"): str(np.count_nonzero(roles.wrong)),
        tr("margin violations, y·f < 1"): str(np.count_nonzero(roles.violates)),
    }
    if classifier.problem.C is None:
        return measures | {tr("objective ½‖w‖²"): number(classifier.primal_objective)}
    return measures | {
        tr("size of w, ½‖w‖²"): number(classifier.norm_squared / 2),
        tr("price of the slack, C·Σξ"): number(classifier.problem.C * roles.slack.sum()),
        tr("objective, their sum"): number(classifier.primal_objective),
    }


def comparison(own: Classifier, best: Solution | None) -> Table:
    theirs = _measures(best) if best else {}
    rows = [[name, value, theirs.get(name, "–")] for name, value in _measures(own).items()]
    stopped = best and best.status != "optimal"
    return Table(["", tr("Your line"), tr("Best found") if stopped else tr("Optimum")], rows)


def point_table(training: Training, own: Classifier, selected: int | None) -> Table:
    """The first few points, and the selected one."""
    listed = (np.arange(len(training.y)) < _MOST_LISTED) | (training.ids == selected)
    norm, rows = np.sqrt(own.norm_squared), []
    for row in np.flatnonzero(listed):
        (x1, x2), score = training.Z[row], round(own.scores[row], 9)
        rows.append(
            [
                f"{training.ids[row] + 1}:  ({number(x1)}, {number(x2)})",
                "+1" if training.y[row] > 0 else "−1",
                number(score),
                number(abs(score) / norm) if norm else "–",
                tidy(own.slack[row]),
            ]
        )
    point = tr("Point")
    if not listed.all():
        point = tr("Point ({shown} of {all})", shown=len(rows), all=len(listed))
    return Table([point, "y", tr("score f"), tr("distance |f|/‖w‖"), tr("hinge loss")], rows)


def verdict(own: Classifier, best: Solution | None) -> str:
    if not own.norm_squared:
        return tr("With w = 0 the score is b everywhere, so there is no line. Type another w.")
    if best is None:
        return tr("These points have no optimum to compare with.")
    if own.problem.C is None and own.worst_violation > ON_THE_LINE:
        return tr("Not allowed: a hard margin needs y·f ≥ 1 at every point.")
    if best.status != "optimal":
        return tr("The solver stopped early, so its line may not be the best.")
    excess = own.primal_objective / best.primal_objective - 1
    if excess <= 2 * ON_THE_LINE:
        return tr("This is an optimum: no line has a lower objective.")
    return tr("Your objective is {excess}% above the optimum.", excess=number(100 * excess, 3))


def remarks(training: Training, own: Classifier, kernel: str) -> list[str]:
    """The line's equation, and what it is being compared with."""
    lines = readouts.equations(training, own)
    if training.experiment.standardise:
        lines.append(tr("Your w and b act on the standardised features."))
    if kernel != "linear":
        lines.append(tr("A line is compared with the best line, so the kernel is set aside here."))
    return lines
