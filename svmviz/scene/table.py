"""Every point with its numbers, as columns."""

from typing import Any

import numpy as np

from svmviz.experiment.training import Outcome
from svmviz.scene.readouts import axis_names, class_name
from svmviz.scene.roles import Roles
from svmviz.text import tr


def point_columns(outcome: Outcome) -> dict[str, tuple[str, Any]]:
    """Each column's heading and values, by a key that does not depend on the language."""
    training = outcome.training
    experiment = training.experiment
    names = np.array([class_name(experiment, number) for number in (0, 1)])
    first, second = axis_names(experiment)
    columns: dict[str, tuple[str, Any]] = {
        "point": (tr("Point"), training.ids + 1),
        "x1": (first, training.X[:, 0]),
        "x2": (second, training.X[:, 1]),
        "class": (tr("Class"), names[list(experiment.points.classes)]),
    }
    if solution := outcome.solution:
        roles = Roles.of(solution)
        columns |= {
            "score": (tr("Score f(x)"), solution.scores.round(9)),
            "margin": ("y·f(x)", roles.margins.round(9)),
            "slack": (tr("Slack ξ"), roles.slack),
            "alpha": (tr("Multiplier α"), solution.alpha),
            "role": (tr("Role"), roles.names()),
        }
    return columns
