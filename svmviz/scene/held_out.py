"""What the points that were kept for testing add to a scene."""

from dataclasses import replace

import numpy as np

from svmviz.experiment.training import Training
from svmviz.model.solution import Classifier
from svmviz.scene.parts import Card, Mark, Scene, Stat
from svmviz.scene.readouts import point_title, tidy
from svmviz.text import percent, tr


def _card(test: Training, row: int, score: float, wrong: bool) -> Card:
    if wrong:
        sentence = tr("Held out for testing: the SVM never saw this point, and gets it wrong.")
    else:
        sentence = tr("Held out for testing: the SVM never saw this point, and gets it right.")
    return Card(
        point_title(test, row), [Stat("margin", tidy(test.y[row] * score), "y·f(x)")], sentence
    )


def with_test_points(
    scene: Scene, training: Training, classifier: Classifier | None, selected: int | None = None
) -> Scene:
    """Draw them hollow and, if there is a classifier, test it on them."""
    if not training.experiment.holdout or not len((test := training.test_set).y):
        return scene
    marks = scene.marks.copy()
    marks[test.rows] = Mark.HELD_OUT
    scene = replace(scene, marks=marks, legend=scene.legend | {"held": tr("held out for testing")})
    if classifier is None:
        return scene
    scores = classifier.function(test.Z)
    wrong = (scores >= 0) != (test.y > 0)
    marks[test.rows[wrong]] |= np.uint8(Mark.WRONG)
    added = [
        Stat("held", str(len(wrong)), tr("held-out points")),
        Stat(
            "test",
            percent(1 - wrong.mean()),
            tr("test accuracy"),
            tr("The share of the hollow points on the correct side. The SVM never saw them."),
        ),
    ]
    card = scene.card
    for row in np.flatnonzero(test.ids == selected).tolist():
        card = card or _card(test, row, scores[row], wrong[row])
    return replace(scene, stats=[*scene.stats[:2], *added, *scene.stats[2:]], card=card)
