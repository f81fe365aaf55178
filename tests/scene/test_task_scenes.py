import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from svmviz.board.protocol import encode
from svmviz.experiment.experiment import Points
from svmviz.experiment.links import from_fields, link_fields
from svmviz.experiment.recordings import recording
from svmviz.experiment.tasks import sides_of, solve_task
from svmviz.experiment.training import Training
from svmviz.scene.compose import Focus
from svmviz.scene.field import Window
from svmviz.scene.multiclass import predictions
from svmviz.scene.parts import Mark
from svmviz.scene.replay import frame_scene
from svmviz.scene.table import point_columns
from svmviz.scene.tasks import task_scene
from svmviz.scene.territories import TIED, territories
from svmviz.solvers.run import Cancel


def solved(query):
    return solve_task(from_fields(link_fields(query)))


def window_of(outcome):
    return Window.around(outcome.training.X, 600, 480)


def scene_of(outcome, **focus):
    return task_scene(outcome, window_of(outcome), Focus(**focus))


def covers(paths, places):
    return sum(Path(line).contains_points(places).astype(int) for line in paths.lines()) % 2 == 1


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_each_region_is_where_its_class_is_predicted(kernel, strategy):
    outcome = solved(f"data=blobs5&noise=0.4&kernel={kernel}&strategy={strategy}")
    machine, window = outcome.result, window_of(outcome)
    places = np.random.default_rng(0).uniform(*window.corners, size=(6000, 2))
    regions = territories(machine, window, outcome.training.scaling)
    truth = {index: machine.predict(places) == index for index in range(5)}
    truth[TIED] = machine.ties(machine.decision_function(places).T)
    assert (TIED in regions) == (strategy == "ovo")
    for index, paths in regions.items():
        assert np.mean(covers(paths, places) != truth[index]) < 0.002


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("task", ["multi", "binary"])
def test_a_sub_problem_is_the_same_svm_on_every_page(task, strategy):
    whole = solved(f"data=iris3&standardise=1&strategy={strategy}")
    for (positive, negative), part in zip(sides_of(whole.result), whole.result.parts, strict=True):
        alone = whole.training.experiment.patched(task=task, positive=positive, negative=negative)
        scene = scene_of(solve_task(alone))
        assert scene.objective.value == pytest.approx(part.solution.primal_objective)
        assert np.count_nonzero(scene.marks & Mark.UNUSED) == 150 - len(part.rows)


def test_an_impossible_pair_is_named():
    scene = scene_of(solved("data=iris3&kernel=linear&margin=hard"))
    assert scene.notices[0].title == "virginica vs versicolor: No hard margin exists"
    assert not scene.marks[:50].any() or (scene.marks[:50] == Mark.UNUSED).all()
    assert (scene.marks == Mark.BLAMED).any()


def test_the_standardised_curve_is_scikit_learns_in_the_datas_own_units():
    outcome = solved("data=line&standardise=1&epsilon=0.3&C=2")
    scaler = StandardScaler().fit(outcome.training.X)
    Z = scaler.transform(outcome.training.X)
    peer = SVR(C=2, epsilon=0.3, gamma=1, tol=1e-7).fit(Z[:, :1], Z[:, 1])
    shapes = scene_of(outcome).shapes
    (curve,) = (s.paths.points for s in shapes if s.stroke and s.stroke.layer == "boundary")
    drawn = scaler.transform(curve)
    assert drawn[:, 1] == pytest.approx(peer.predict(drawn[:, :1]), abs=1e-3)
    for side, sticks in zip((1, -1), shapes[-2:], strict=True):
        feet = scaler.transform(sticks.paths.points[1::2])
        assert feet[:, 1] == pytest.approx(peer.predict(feet[:, :1]) + side * 0.3, abs=1e-3)


@pytest.mark.parametrize("nu", [0.01, 0.1, 0.37, 1])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_nu_lies_between_the_outliers_and_the_support_vectors(kernel, nu):
    marks = scene_of(solved(f"data=cloud&nu={nu}&kernel={kernel}&standardise=1")).marks
    assert np.mean(marks & Mark.WRONG > 0) <= nu <= np.mean(marks & Mark.SUPPORT > 0)


def test_points_around_the_origin_have_no_line():
    scene = scene_of(solved("data=ring&kernel=linear"))
    assert (scene.notices[0].title, list(scene.shapes)) == ("w = 0", [])


@pytest.mark.parametrize("data", ["blobs3", "sine", "cloud"])
def test_a_warm_start_and_a_replay_end_at_the_same_answer(data):
    before = solved(f"data={data}&n=30")
    rows = [*before.training.experiment.points.rows()[2:], (99, 0.3, 0.4, 1)]
    experiment = before.training.experiment.patched(points=Points.from_rows(rows))
    objective = pytest.approx(solve_task(experiment).result.primal_objective, rel=2e-6)
    assert solve_task(experiment, previous=before).result.primal_objective == objective
    frames = recording(experiment, "smo", "solve", Cancel())
    scenes = [frame_scene(frame, "solve", window_of(before), Focus()) for frame in frames]
    assert all(scene.caption for scene in scenes)
    assert (np.diff([frame.step for frame in frames]) > 0).all()
    assert scenes[-1].objective.value == objective


@pytest.mark.parametrize("task", ["binary", "multi", "regression", "novelty"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
@pytest.mark.parametrize("count", [0, 1, 2, 12])
def test_any_points_can_be_shown_under_any_task(task, kernel, count):
    experiment = from_fields({"data": "blobs5", "task": task, "kernel": kernel, "holdout": "0.3"})
    few = Points.from_rows(experiment.points.rows()[:count])
    outcome = solve_task(experiment.patched(points=few, standardise=count == 2))
    window = Window.around(Training.whole(experiment).X, 300, 200)
    for focus in (Focus(selected=0), Focus(probe=(0.5, 0.5))):
        scene = task_scene(outcome, window, focus)
        assert len(scene.marks) == count
        assert scene.objective or scene.notices
        assert encode({"scene": scene})
    assert {len(values) for _, values in point_columns(outcome).values()} == {count}


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("C", ["0.01", "10"])
def test_the_short_cut_predicts_each_point_as_the_whole_vote_does(strategy, C):
    outcome = solve_task(
        from_fields({"data": "blobs5", "noise": "0.6", "strategy": strategy, "C": C})
    )
    training, machine = outcome.training, outcome.result
    assert (predictions(training, machine) == machine.predict(training.Z)).all()
