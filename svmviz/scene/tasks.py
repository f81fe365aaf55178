"""The scene of any task's outcome."""

from dataclasses import replace

from svmviz.experiment.tasks import AnyOutcome
from svmviz.experiment.training import Failure, Outcome, Training
from svmviz.model.errors import NoSolution, NotSeparable, OneClass
from svmviz.model.machines import Machine
from svmviz.model.multiclass import Multiclass
from svmviz.scene.compose import Focus, compose, failure_scene
from svmviz.scene.field import Window
from svmviz.scene.multiclass import multiclass_scene
from svmviz.scene.novelty import novelty_scene
from svmviz.scene.parts import Scene
from svmviz.scene.regression import regression_scene
from svmviz.solvers.run import Cancel
from svmviz.text import tr


def machine_scene(training: Training, machine: Machine, window: Window, focus: Focus) -> Scene:
    draw = regression_scene if training.experiment.task == "regression" else novelty_scene
    return draw(training, machine, window, focus)


def _failed(training: Training, failure: Failure, window: Window) -> Scene:
    part = failure.part if isinstance(failure, NoSolution) else None
    if part is None or isinstance(failure, OneClass):
        return failure_scene(training, failure, window)
    positive, negative = part
    experiment = training.experiment.model_copy(update={"positive": positive, "negative": negative})
    pair = Training.of(experiment)
    if isinstance(failure, NotSeparable):
        failure = NotSeparable(str(failure), failure.witness[pair.rows])
    scene = failure_scene(pair, failure, window)
    (notice,) = scene.notices
    title = tr("{pair}: {text}", pair=experiment.pair_title(positive, negative), text=notice.title)
    return replace(scene, notices=[replace(notice, title=title)])


def task_scene(
    outcome: AnyOutcome, window: Window, focus: Focus, cancel: Cancel | None = None
) -> Scene:
    if isinstance(outcome, Outcome):
        return compose(outcome, window, focus, cancel)
    if isinstance(outcome.result, Multiclass):
        return multiclass_scene(outcome.training, outcome.result, window, focus)
    if isinstance(outcome.result, Machine):
        return machine_scene(outcome.training, outcome.result, window, focus)
    return _failed(outcome.training, outcome.result, window)
