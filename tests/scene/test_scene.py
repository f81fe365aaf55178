import numpy as np
import pytest
from scipy.spatial.distance import cdist

from svmviz.experiment.experiment import Experiment, Points
from svmviz.experiment.links import from_fields
from svmviz.experiment.training import solve
from svmviz.experiment.view import Box
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window, sample
from svmviz.scene.parts import Mark, Paths
from svmviz.scene.sticks import sticks_to

WINDOW = Window(box=Box(xmin=-3, xmax=4, ymin=-2.5, ymax=3.1), width=840, height=672)


def scene_of(X, classes, focus=None, **settings):
    points = Points.of(np.array(X, float).reshape(-1, 2), np.array(classes, int))
    outcome = solve(Experiment(points=points, **{"kernel": "linear", **settings}))
    return compose(outcome, WINDOW, focus or Focus())


def drawn(scene, layer):
    return [s.paths.points for s in scene.shapes if s.stroke and s.stroke.layer == layer]


def in_sight(points):
    return points[((points > WINDOW.corners[0]) & (points < WINDOW.corners[1])).all(axis=1)]


def scores(outcome, places):
    return outcome.solution.decision_function(outcome.training.scaling.to_model(places))


@pytest.mark.parametrize("standardise", ["0", "1"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_the_grid_holds_the_decision_function(kernel, standardise):
    outcome = solve(from_fields({"kernel": kernel, "standardise": standardise, "degree": "5"}))
    grid = sample(outcome.solution.function, WINDOW, outcome.training.scaling)
    nodes = np.dstack(np.meshgrid(grid.xs, grid.ys)).reshape(-1, 2)
    assert grid.values.ravel() == pytest.approx(scores(outcome, nodes), rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("C", ["0.1", "10000"])
@pytest.mark.parametrize("gamma", ["0.01", "0.2", "1", "1e5"])
@pytest.mark.parametrize("kernel", ["rbf", "sigmoid"])
def test_the_grid_holds_a_function_of_many_support_vectors(kernel, gamma, C):
    data = {"data": "overlapping", "noise": "1", "n": "600"}
    outcome = solve(from_fields({**data, "kernel": kernel, "gamma": gamma, "C": C}))
    grid = sample(outcome.solution.function, WINDOW, outcome.training.scaling)
    nodes = np.dstack(np.meshgrid(grid.xs[::5], grid.ys[::5])).reshape(-1, 2)
    assert grid.values[::5, ::5].ravel() == pytest.approx(scores(outcome, nodes), abs=1e-5)


def test_a_stick_is_the_shortest_way_to_its_outline():
    rng = np.random.default_rng(0)
    line, points = rng.normal(size=(300, 2)).cumsum(axis=0) / 20, rng.uniform(-2, 2, (50, 2))
    sticks = sticks_to(Paths.of(line), points, WINDOW).points
    dense = np.linspace(line[:-1], line[1:], 200).reshape(-1, 2)
    lengths = np.linalg.norm(sticks[1::2] - sticks[::2], axis=1)
    assert lengths == pytest.approx(cdist(points, dense).min(axis=1), abs=1e-3)


@pytest.mark.parametrize("standardise", ["0", "1"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_each_violator_has_a_stick_that_ends_on_its_own_margin(kernel, standardise):
    outcome = solve(from_fields({"kernel": kernel, "standardise": standardise}))
    scene = compose(outcome, WINDOW, Focus())
    for side, sticks in zip((-1, 1), drawn(scene, "slack"), strict=True):
        violators = (outcome.solution.slack > 1e-5) & (outcome.training.y == side)
        assert sticks[::2] == pytest.approx(outcome.training.X[violators])
        assert scores(outcome, sticks[1::2]) == pytest.approx(side, abs=0.03)


@pytest.mark.parametrize("gamma", ["1", "100", "1000"])
def test_the_boundary_is_where_f_is_zero_even_for_narrow_bumps(gamma):
    outcome = solve(from_fields({"gamma": gamma, "C": "10"}))
    (boundary,) = drawn(compose(outcome, WINDOW, Focus()), "boundary")
    assert len(in_sight(boundary)) > 100
    assert np.abs(scores(outcome, in_sight(boundary))).max() < 0.08


def test_the_worked_example():
    scene = scene_of([[2.12, 1.16], [1.88, 0.84]], [1, 0], Focus(probe=(3, 2)), margin="hard")
    assert scene.equations == ["f(x) = 3·x₁ + 4·x₂ − 10"]
    assert {stat.key: stat.value for stat in scene.stats}["width"] == "0.4"
    assert [stat.value for stat in scene.card.stats] == ["7", "1.4", "+1"]


def test_the_equation_is_in_the_datas_own_units_when_standardised():
    scene = scene_of([[10, 0], [30, 0]], [0, 1], margin="hard", standardise=True)
    assert scene.equations[0] == "f(x) = 0.1·x₁ + 0·x₂ − 2"


def test_a_flat_classifier_has_no_boundary_and_says_why():
    scene = scene_of([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 0, 0], Focus(probe=(0, 0)))
    assert not drawn(scene, "boundary")
    assert [notice.title for notice in scene.notices] == ["w = 0", "b is not unique"]


@pytest.mark.parametrize(
    "X", [[[1, 1], [-1, -1], [1, -1], [-1, 1]], [[-2, 0], [2, 0], [0, 0], [0, 0]]]
)
def test_overlapping_hulls_show_a_shared_spot(X):
    scene = scene_of(X, [1, 1, 0, 0], margin="hard")
    assert scene.status == "not_separable"
    assert (scene.labels[0].x, scene.labels[0].y) == pytest.approx((0, 0), abs=1e-9)
    assert list(scene.marks[:2]) == [Mark.BLAMED] * 2


@pytest.mark.parametrize(
    ("X", "classes", "status"), [([], [], "empty"), ([[0, 0]], [1], "one_class")]
)
def test_too_little_data_is_a_notice_with_a_way_out(X, classes, status):
    scene = scene_of(X, classes, standardise=True)
    assert (scene.status, len(scene.notices[0].actions), scene.objective) == (status, 1, None)


def test_a_point_on_the_margin_without_weight_is_not_called_a_support_vector():
    X = [[0, 0], [2, 0], [2, 1]]
    scene = scene_of(X, [0, 1, 1], Focus(selected=2), margin="hard")
    assert "its α is 0" in scene.card.sentence
    assert not scene.marks[2]
