"""Scenes of recorded frames, and the curves of a whole recording."""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.experiment.recordings import Frame, Mode, Recording
from svmviz.model import events
from svmviz.model.arrays import Floats
from svmviz.model.machines import Machine
from svmviz.model.solution import Classifier, Iterate
from svmviz.scene import captions
from svmviz.scene.compose import Focus, classifier_scene
from svmviz.scene.field import Window
from svmviz.scene.parts import Label, LossPlot, Mark, Scene
from svmviz.scene.tasks import machine_scene, task_scene
from svmviz.text import tr

_CLOSEST = 1e-12


def _multipliers(frame: Frame, classifier: Classifier) -> LossPlot | None:
    """α against y·f, over the step that the KKT conditions allow."""
    alpha, margins = classifier.alpha, classifier.margins
    if alpha is None:
        return None
    top = float(classifier.problem.costs.max())
    left, right = min(-1.0, np.floor(margins.min())), max(2.0, np.ceil(margins.max()))
    if classifier.problem.C is None:
        curve = [[left, 0], [1, 0], [1, max(alpha.max(), _CLOSEST)], [1, 0], [right, 0]]
    else:
        low = float(classifier.problem.costs.min())  # class weights give the step two shelves
        shelf = [[1, low], [left, low], [1, low]] if low < top else []
        curve = [[left, top], [1, top], *shelf, [1, 0], [right, 0]]
    spread = frame.outcome.training.spread
    title = tr("Multiplier α of each point")
    return LossPlot(
        title, "y·f(x)", spread(margins, np.nan), spread(alpha, 0), np.array(curve, float)
    )


def _with_active_points(scene: Scene, frame: Frame, event: events.Event | None) -> Scene:
    training, labels = frame.outcome.training, list(scene.labels)
    match event:
        case events.PairStep(first=first, second=second):
            rows = [first, second]
        case events.SampleStep(rows=batch):
            rows = list(batch)
        case _:
            return scene
    if len(rows) <= 2:
        labels += [
            Label("always", x1, x2, str(point + 1), "focus", rise=26)
            for (x1, x2), point in zip(training.X[rows], training.ids[rows], strict=True)
        ]
    scene.marks[training.rows[rows]] |= np.uint8(Mark.ACTIVE)
    return replace(scene, labels=labels, legend={**scene.legend, "active": tr("in this step")})


def _still(frame: Frame, mode: Mode, window: Window, focus: Focus) -> Scene:
    training, moment = frame.outcome.training, frame.moment
    if moment is None:
        return task_scene(frame.outcome, window, focus)
    text = tr("Step {step}", step=frame.step) if mode == "solve" else tr("Approximate")
    if isinstance(moment, Machine):
        scene = machine_scene(training, moment, window, focus)
        return replace(scene, status="iterate", status_text=text, tone="muted", notices=())
    return classifier_scene(training, moment, window, focus, ("iterate", text, "muted"))


def frame_scene(frame: Frame, mode: Mode, window: Window, focus: Focus) -> Scene:
    scene = _still(frame, mode, window, focus)
    if scene.objective is None:
        return scene
    if isinstance(frame.moment, Iterate | Machine):
        scene = _with_active_points(scene, frame, frame.moment.event)
    multipliers = _multipliers(frame, frame.classifier) if frame.classifier else None
    return replace(scene, caption=captions.caption(frame, mode), multipliers=multipliers)


@dataclass(frozen=True, eq=False)
class Curves:
    """One value per frame; NaN where there is none."""

    step: Floats
    time: Floats
    primal: Floats
    dual: Floats
    bound: Floats  # the dual objective, only where α is feasible and so it is a true bound
    distance: Floats  # from the optimum, as a share of it
    optimum: float | None


def _is_bound(classifier: Classifier) -> bool:
    event = classifier.event if isinstance(classifier, Iterate) else None
    if isinstance(event, events.Start):
        return classifier.alpha is not None and not classifier.alpha.any()
    return event.dual_feasible if isinstance(event, events.InteriorStep) else True


def _measures(frame: Frame) -> tuple[float, float, float, float]:
    if not (classifier := frame.classifier):
        return np.nan, np.nan, np.nan, np.nan
    primal = classifier.primal_objective
    dual = np.nan if classifier.dual_objective is None else classifier.dual_objective
    distance = np.nan
    if frame.optimum:
        # A hard margin's objective can be low merely because the constraints are broken.
        broken = classifier.worst_violation if classifier.problem.C is None else 0.0
        distance = max(abs(primal / frame.optimum - 1), broken, _CLOSEST)
    return primal, dual, dual if _is_bound(classifier) else np.nan, distance


def curves(recording: Recording) -> Curves:
    rows = [(frame.step, frame.seconds, *_measures(frame)) for frame in recording]
    step, time, primal, dual, bound, distance = np.array(rows, float).T.copy()
    return Curves(step, time, primal, dual, bound, distance, recording[-1].optimum)
