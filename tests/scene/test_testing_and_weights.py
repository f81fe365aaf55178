"""Held-out points, class weights and probabilities, from the experiment to the scene."""

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import Cancel
from svmviz.analysis.calibration import calibrate
from svmviz.experiment.links import from_fields, link_fields
from svmviz.experiment.recordings import recording
from svmviz.experiment.training import Training, solve
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window
from svmviz.scene.parts import Mark
from svmviz.scene.probability import EVEN_COLOUR
from svmviz.scene.table import point_columns


def solved(link, method="auto"):
    return solve(from_fields(link_fields(link)), method)


def scene_of(outcome, **focus):
    return compose(outcome, Window.around(outcome.training.X, 600, 400), Focus(**focus))


def test_deleting_a_point_never_reshuffles_the_split():
    before = solved("n=100&holdout=0.3").training
    points = {name: column[1:] for name, column in before.experiment.points}
    after = Training.of(before.experiment.patched(points=points))
    assert len(before.test_set.y) == pytest.approx(30, abs=2)
    assert set(after.test_set.ids) == set(before.test_set.ids) - {0}


def test_no_test_row_reaches_the_scaler_or_the_fit():
    before = solved("holdout=0.3&standardise=1")
    experiment, rows = before.training.experiment, before.training.test_set.rows
    x1, classes = np.array(experiment.points.x1), np.array(experiment.points.classes)
    x1[rows], classes[rows] = 1e6, 1 - classes[rows]
    points = dict(experiment.points) | {"x1": x1.tolist(), "classes": classes.tolist()}
    after = solve(experiment.patched(points=points))
    assert np.array_equal(after.training.Z, before.training.Z)
    assert np.array_equal(after.solution.scores, before.solution.scores)


def test_held_out_points_are_marked_scored_and_listed():
    outcome = solved("noise=0.4&holdout=0.25")
    training, test = outcome.training, outcome.training.test_set
    scene = scene_of(outcome, selected=int(test.ids[0]))
    accuracy = SVC(C=3, gamma=1).fit(training.X, training.y).score(test.X, test.y)
    shown = {stat.key: stat.value for stat in scene.stats}["test"]
    assert float(shown[:-1]) == pytest.approx(100 * accuracy, abs=0.05)
    assert np.flatnonzero(scene.marks & Mark.HELD_OUT).tolist() == test.rows.tolist()
    assert "Held out" in scene.card.sentence
    columns = point_columns(outcome)
    assert {len(values) for _, values in columns.values()} == {80}
    roles = columns["role"][1]
    assert [row for row in range(80) if "held out" in roles[row]] == test.rows.tolist()


@pytest.mark.parametrize("method", ["auto", "primal", "dual", "smo", "sgd"])
def test_every_solver_honours_the_weights(method):
    outcome = solved("data=imbalanced&n=100&kernel=linear&balanced=1", method)
    training = outcome.training
    peer = SVC(C=3, kernel="linear", class_weight="balanced", tol=1e-7).fit(training.X, training.y)
    close = 0.1 if method == "sgd" else 1e-3
    assert outcome.solution.w == pytest.approx(peer.coef_[0], rel=close)


def test_a_weighted_ceiling_is_not_called_c():
    outcome = solved("data=imbalanced&n=100&kernel=linear&balanced=1")
    scene = scene_of(outcome, selected=int(outcome.solution.slack.argmax()))
    assert scene.legend["ceiling"] == "with α = C × weight"
    assert "C × weight allows" in scene.card.sentence


def test_weights_hold_still_in_a_stream():
    experiment = from_fields(link_fields("data=imbalanced&n=50&kernel=linear&balanced=1"))
    frames = recording(experiment, "smo", "stream", Cancel())
    assert {round(frame.outcome.solution.problem.costs.max(), 9) for frame in frames} == {15}


def test_the_even_line_is_where_p_is_a_half():
    outcome = solved("data=imbalanced&n=200&kernel=linear&balanced=1&probability=1")
    shapes = scene_of(outcome).shapes
    (line,) = (shape for shape in shapes if shape.stroke and shape.stroke.colour == EVEN_COLOUR)
    p = calibrate(outcome, Cancel())(outcome.solution.function(line.paths.points))
    on_line = line.paths.points[abs(p - 0.5) < 1e-9]
    assert len(on_line) >= 2
    card = scene_of(outcome, probe=tuple(on_line[0])).card
    assert {stat.key: stat.value for stat in card.stats}["probability"] == "0.5"


def test_probabilities_are_not_fitted_while_they_are_off(monkeypatch):
    monkeypatch.delattr("svmviz.scene.probability.calibrate")
    assert "even" not in scene_of(solved("n=40")).legend


def test_too_few_points_get_no_probabilities():
    scene = scene_of(solved("data=paper&probability=1"))
    assert "even" not in scene.legend
    assert "at least 5" in scene.notices[-1].text
