"""Outcome -> Scene: the one path to every picture of the board."""

from dataclasses import replace

import numpy as np

from svmviz.experiment.experiment import PointId
from svmviz.experiment.schema import Coordinate, Value
from svmviz.experiment.training import Failure, Outcome, Training
from svmviz.model.errors import NotSeparable
from svmviz.model.solution import Classifier, Solution
from svmviz.scene import geometry, notices, readouts
from svmviz.scene.field import Window
from svmviz.scene.held_out import with_test_points
from svmviz.scene.parts import Label, Mark, Paths, Scene, Shape, Stroke, Tone
from svmviz.scene.probability import with_probability
from svmviz.scene.roles import Roles
from svmviz.scene.witness import overlapping_hulls
from svmviz.solvers.run import Cancel
from svmviz.text import tr


class Focus(Value):
    """What the reader is asking about."""

    selected: PointId | None = None
    probe: tuple[Coordinate, Coordinate] | None = None

    def row_in(self, training: Training) -> int | None:
        """The selected point's row, if it is among these."""
        rows = (
            () if self.selected is None else np.flatnonzero(training.ids == self.selected).tolist()
        )
        return rows[0] if rows else None


def failure_scene(training: Training, failure: Failure, window: Window) -> Scene:
    status, notice = notices.explain_failure(training, failure)
    marks = training.spread(np.zeros(len(training.y), np.uint8), Mark.UNUSED)
    scene = Scene(
        box=window.box,
        status=status,
        status_text=notice.title,
        tone="muted" if status in ("empty", "one_class") else "warning",
        marks=marks,
        notices=[notice],
    )
    if not isinstance(failure, NotSeparable):
        return scene
    marks[training.rows[failure.rows]] = Mark.BLAMED
    shapes, labels = overlapping_hulls(training, failure)
    legend = {"blamed": tr("points that rule out a hard margin")}
    return replace(scene, shapes=shapes, labels=labels, legend=legend)


def _legend(classifier: Classifier, roles: Roles) -> dict[str, str]:
    legend = {"boundary": tr("boundary f = 0"), "margins": tr("margins f = ±1")}
    legend["support"] = tr("α above 1% of the largest") if roles.fuzzy else tr("support vector")
    if classifier.alpha is not None and classifier.problem.C is not None:
        legend["ceiling"] = (
            tr("α within 1% of {C}", C=roles.ceiling)
            if roles.fuzzy
            else tr("with α = {C}", C=roles.ceiling)
        )
    return legend | {"slack": tr("slack ξ"), "wrong": tr("misclassified")}


def classifier_scene(
    training: Training,
    classifier: Classifier,
    window: Window,
    focus: Focus,
    status: tuple[str, str, Tone],
) -> Scene:
    """Draw any classifier, solved or not. `status` is its code, its words and their tone."""
    roles = Roles.of(classifier)
    shapes, labels = geometry.normal_and_ruler(training, classifier, window)
    card = None
    if focus.probe:
        place = np.array([focus.probe])
        card = readouts.probe_card(training, classifier, place[0])
        labels.append(Label("always", *focus.probe, f"f = {card.stats[0].value}", "focus", True))
        if classifier.w is not None and not geometry.is_flat(classifier):
            foot = geometry.foot_on_level(classifier, training.scaling.to_model(place), 0.0)
            perpendicular = Paths.segments(place, training.scaling.to_data(foot))
            shapes.append(Shape(perpendicular, Stroke("always", "focus", dashed=True)))
    elif (row := focus.row_in(training)) is not None:
        card = readouts.point_card(training, classifier, roles, row)
    scene = Scene(
        box=window.box,
        status=status[0],
        status_text=status[1],
        tone=status[2],
        marks=training.spread(roles.marks(), Mark.UNUSED),
        shapes=geometry.street(training, classifier, roles, window) + shapes,
        labels=labels,
        stats=readouts.stats(training, classifier, roles),
        equations=readouts.equations(training, classifier),
        support=int(np.count_nonzero(roles.support)),
        objective=readouts.objective(classifier),
        losses=readouts.hinge_plot(training, roles),
        card=card,
        legend=_legend(classifier, roles),
    )
    return with_test_points(scene, training, classifier, focus.selected)


def compose(outcome: Outcome, window: Window, focus: Focus, cancel: Cancel | None = None) -> Scene:
    training, result = outcome.training, outcome.result
    if not isinstance(result, Solution):
        return with_test_points(failure_scene(training, result, window), training, None)
    status = (result.status, *notices.describe_status(result.status, result.solver))
    scene = classifier_scene(training, result, window, focus, status)
    scene = replace(scene, notices=notices.caveats(training.experiment, result))
    # The sigmoid is fitted on the exact solver's scores, so it is no measure of another method's.
    if training.experiment.probability and outcome.method == "auto":
        return with_probability(scene, outcome, window, focus.probe, cancel or Cancel())
    return scene
