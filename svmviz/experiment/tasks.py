"""Solving an experiment for whichever task it has."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Failure, Method, Outcome, Training, carried, solve
from svmviz.model.errors import NoSolution, TooLarge
from svmviz.model.machines import Machine
from svmviz.model.multiclass import Multiclass
from svmviz.solvers.multiclass import fit_multiclass
from svmviz.solvers.novelty import fit_novelty
from svmviz.solvers.regression import fit_regression
from svmviz.solvers.run import Cancel


@dataclass(frozen=True, eq=False)
class TaskOutcome:
    """The outcome of a task that is not one two-class problem. Every point takes part."""

    training: Training
    result: Multiclass | Machine | Failure


AnyOutcome = Outcome | TaskOutcome


def _warm_start(previous: AnyOutcome | None, training: Training) -> Any:
    if not isinstance(previous, TaskOutcome):
        return None
    before, result = previous.training, previous.result
    same = ("task", "source", "strategy")
    if any(getattr(before.experiment, name) != getattr(training.experiment, name) for name in same):
        return None
    if isinstance(result, Machine):
        return carried(result.beta, before.ids, training.ids)
    if not isinstance(result, Multiclass):
        return None
    alphas = np.zeros((len(before.ids), len(result.parts)))
    for column, part in enumerate(result.parts):
        alphas[part.rows, column] = part.solution.alpha
    return dict(zip(sides_of(result), carried(alphas, before.ids, training.ids).T, strict=True))


def sides_of(machine: Multiclass) -> list[tuple[int, int | None]]:
    """Each part's positive and negative class number; None is all the rest."""
    numbers = machine.classes.tolist()
    return [
        (numbers[part.positive], None if part.negative is None else numbers[part.negative])
        for part in machine.parts
    ]


def train_task(
    training: Training, warm_start: Any = None, cancel: Cancel | None = None, **how: Any
) -> TaskOutcome:
    """`how` is the solver and whether to trace, for regression and outlier detection."""
    experiment, Z = training.experiment, training.Z
    shared: dict[str, Any] = {
        "kernel": experiment.kernel_function,
        "warm_start": warm_start,
        "cancel": cancel,
    }
    result: Multiclass | Machine | Failure
    try:
        if experiment.task == "multi":
            classes = np.array(experiment.points.classes, np.intp)
            result = fit_multiclass(
                Z, classes, C=experiment.cost, strategy=experiment.strategy, **shared
            )
        elif experiment.task == "regression":
            result = fit_regression(
                Z[:, :1], Z[:, 1], C=experiment.C, epsilon=experiment.epsilon, **shared, **how
            )
        else:
            result = fit_novelty(Z, nu=experiment.nu, **shared, **how)
    except (NoSolution, TooLarge) as failure:
        result = failure.with_traceback(None)
    return TaskOutcome(training, result)


def solve_task(
    experiment: Experiment,
    method: Method = "auto",
    previous: AnyOutcome | None = None,
    cancel: Cancel | None = None,
) -> AnyOutcome:
    """Like `solve`, for any task. Only a two-class problem has a choice of `method`."""
    if experiment.is_two_class:
        return solve(
            experiment, method, previous if isinstance(previous, Outcome) else None, cancel
        )
    if previous and previous.training.experiment == experiment:
        return previous
    training = replace(Training.whole(experiment), experiment=experiment)
    return train_task(training, _warm_start(previous, training), cancel)
