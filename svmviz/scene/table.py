"""Every point with its numbers, as columns."""

from typing import Any

import numpy as np

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Outcome
from svmviz.scene.readouts import axis_names, class_name
from svmviz.scene.roles import Roles
from svmviz.text import tr


def class_choices(experiment: Experiment) -> dict[int, str]:
    return {number: class_name(experiment, number) for number in (0, 1)}


def point_columns(outcome: Outcome) -> dict[str, tuple[str, Any]]:
    """Each column's heading and values, by a key that does not depend on the language."""
    training = outcome.training
    experiment, whole, test = training.experiment, training.with_every_point(), training.test_set
    names = np.array(list(class_choices(experiment).values()))
    first, second = axis_names(experiment)
    columns: dict[str, tuple[str, Any]] = {
        "point": (tr("Point"), whole.ids + 1),
        "x1": (first, whole.X[:, 0]),
        "x2": (second, whole.X[:, 1]),
        "class": (tr("Class"), names[list(experiment.points.classes)]),
    }
    if solution := outcome.solution:
        roles = Roles.of(solution)
        assert solution.alpha is not None
        scores = training.spread(solution.scores, np.nan)
        names = training.spread(np.array(roles.names(), object), np.nan)
        if len(test.y):
            scores[test.rows] = solution.function(test.Z)
            right = (scores[test.rows] >= 0) == (test.y > 0)
            names[test.rows] = np.where(
                right, tr("held out, correct"), tr("held out, misclassified")
            )
        columns |= {
            "score": (tr("Score f(x)"), scores.round(9)),
            "margin": ("y·f(x)", (whole.y * scores).round(9)),
            "slack": (tr("Slack ξ"), training.spread(roles.slack, np.nan)),
            "alpha": (tr("Multiplier α"), training.spread(solution.alpha, np.nan)),
            "role": (tr("Role"), names.tolist()),
        }
    return columns
