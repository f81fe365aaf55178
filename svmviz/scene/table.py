"""Every point with its numbers, as columns."""

from typing import Any

import numpy as np

from svmviz.experiment.experiment import MAX_CLASSES, Experiment
from svmviz.experiment.tasks import AnyOutcome
from svmviz.experiment.training import Training
from svmviz.model.machines import Machine
from svmviz.model.multiclass import Multiclass
from svmviz.model.solution import Solution
from svmviz.scene import multiclass, novelty, regression
from svmviz.scene.machines import Standing
from svmviz.scene.readouts import axis_names, class_name
from svmviz.scene.roles import Roles
from svmviz.text import tr

Columns = dict[str, tuple[str, Any]]


def class_choices(experiment: Experiment) -> dict[int, str]:
    """The classes that a point can be given, each with a name of its own."""
    if experiment.task in ("regression", "novelty"):
        return {}
    if (
        experiment.task == "binary"
        and experiment.positive is None
        and max(experiment.points.classes, default=0) < 2
    ):
        return {number: class_name(experiment, number) for number in (0, 1)}
    titles = [experiment.class_title(number) for number in range(MAX_CLASSES)]
    return {
        number: title if titles.count(title) == 1 else f"{title} ({number + 1})"
        for number, title in enumerate(titles)
    }


def _two_class(training: Training, solution: Solution) -> Columns:
    assert solution.alpha is not None
    roles, test = Roles.of(solution), training.test_set
    scores, margins = (
        training.spread(values, np.nan) for values in (solution.scores, roles.margins)
    )
    names = np.full(len(scores), tr("on neither side"), object)
    names[training.rows] = roles.names()
    if len(test.y):
        scores[test.rows] = solution.function(test.Z)
        margins[test.rows] = test.y * scores[test.rows]
        right = (scores[test.rows] >= 0) == (test.y > 0)
        names[test.rows] = np.where(right, tr("held out, correct"), tr("held out, misclassified"))
    return {
        "score": (tr("Score f(x)"), scores.round(9)),
        "margin": ("y·f(x)", margins.round(9)),
        "slack": (tr("Slack ξ"), training.spread(roles.slack, np.nan)),
        "alpha": (tr("Multiplier α"), training.spread(solution.alpha, np.nan)),
        "role": (tr("Role"), names.tolist()),
    }


def _several_classes(training: Training, machine: Multiclass) -> Columns:
    names = class_choices(training.experiment)
    return {
        "predicted": (
            tr("Predicted class"),
            [names[k] for k in multiclass.predictions(training, machine).tolist()],
        ),
        "supports": (tr("SVMs that it supports"), multiclass.support_counts(training, machine)),
    }


def _regression(training: Training, machine: Machine) -> Columns:
    standing = Standing.of(machine)
    return {
        "score": (tr("Prediction f(x)"), regression.predicted(training, machine, training.X[:, 0])),
        "slack": (tr("Slack ξ"), standing.slack),
        "alpha": ("α − α*", machine.beta),
        "role": (tr("Role"), regression.role_names(standing, training.Z[:, 1] - machine.scores)),
    }


def _outliers(training: Training, machine: Machine) -> Columns:
    standing = Standing.of(machine)
    return {
        "score": (tr("Score f(x)"), machine.scores.round(9)),
        "slack": (tr("Slack ξ"), standing.slack),
        "alpha": (tr("Multiplier α"), machine.beta),
        "role": (tr("Role"), novelty.role_names(standing)),
    }


def point_columns(outcome: AnyOutcome) -> Columns:
    """Each column's heading and values, by a key that does not depend on the language."""
    training, result = outcome.training, outcome.result
    experiment, (first, second) = training.experiment, axis_names(training.experiment)
    points = experiment.points
    columns: Columns = {
        "point": (tr("Point"), np.array(points.ids, int) + 1),
        "x1": (first, np.array(points.x1, float)),
        "x2": (second, np.array(points.x2, float)),
    }
    if names := class_choices(experiment):
        columns["class"] = (tr("Class"), np.array([names[k] for k in points.classes], str))
    if isinstance(result, Solution):
        return columns | _two_class(training, result)
    if isinstance(result, Multiclass):
        return columns | _several_classes(training, result)
    if isinstance(result, Machine):
        return columns | (_regression if experiment.task == "regression" else _outliers)(
            training, result
        )
    return columns
