"""Variants of one experiment, each solved and cross-validated, for showing side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from svmviz.analysis.validation import CrossValidation, TooFewPoints, cross_validate
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Outcome, solve
from svmviz.model.errors import NoSolution
from svmviz.solvers.run import Cancel


@dataclass(frozen=True, eq=False)
class Trial:
    outcome: Outcome
    validation: CrossValidation | None = None
    fault: str = ""  # why a solved trial has no validation


@dataclass(frozen=True, eq=False)
class Trials:
    done: tuple[Trial, ...]
    progress: float


def _trial(experiment: Experiment, cancel: Cancel) -> Trial:
    outcome = solve(experiment, cancel=cancel)
    if not outcome.solution:
        return Trial(outcome)
    try:
        start = outcome.solution.alpha
        return Trial(outcome, cross_validate(outcome.training, cancel, warm_start=start))
    except (TooFewPoints, NoSolution) as failure:
        return Trial(outcome, fault=str(failure))


def run_trials(experiments: Sequence[Experiment], cancel: Cancel) -> Iterator[Trials]:
    done: list[Trial] = []
    for experiment in experiments:
        done.append(_trial(experiment, cancel))
        yield Trials(tuple(done), len(done) / len(experiments))


def in_other_units(experiment: Experiment, feature: int, factor: float) -> Experiment:
    """The same points with one feature multiplied by `factor`. Raises if that is out of range."""
    points, name = experiment.points, ("x1", "x2")[feature]
    column = [factor * value for value in getattr(points, name)]
    return experiment.patched(points={**dict(points), name: column})
