import numpy as np
import pytest

from svmviz.experiment.links import from_fields
from svmviz.experiment.recordings import recording
from svmviz.experiment.training import Training, solve
from svmviz.scene.compose import Focus
from svmviz.scene.field import Window
from svmviz.scene.parts import Mark
from svmviz.scene.replay import curves, frame_scene
from svmviz.solvers.fit import SOLVERS
from svmviz.solvers.run import Cancel

EXPERIMENT = from_fields({"n": "30", "epochs": "3"})
WINDOW = Window.around(Training.of(EXPERIMENT).X, 200, 150)


@pytest.mark.parametrize("mode", ["solve", "stream"])
@pytest.mark.parametrize("method", SOLVERS)
def test_every_frame_has_a_caption_and_its_own_objective(method, mode):
    frames = recording(EXPERIMENT, method, mode, Cancel())
    run = curves(frames)
    assert (np.diff(run.step) > 0).all()
    assert (np.diff(run.time) >= 0).all()
    for frame, objective in zip(frames, run.primal, strict=True):
        scene = frame_scene(frame, mode, WINDOW, Focus())
        assert scene.caption
        assert scene.objective.value == objective


@pytest.mark.parametrize("method", ["primal", "dual", "smo"])
def test_the_two_objectives_close_on_the_optimum_from_either_side(method):
    run = curves(recording(EXPERIMENT, method, "solve", Cancel()))
    assert run.optimum == solve(EXPERIMENT).solution.primal_objective
    assert run.primal.min() >= run.optimum * (1 - 2e-6)
    assert np.nanmax(run.bound) <= run.optimum * (1 + 2e-6)
    assert run.distance[-1] < 2e-6


def test_a_stream_fades_the_points_that_have_not_arrived():
    frame = recording(EXPERIMENT, "dual", "stream", Cancel())[5]
    marks = frame_scene(frame, "stream", WINDOW, Focus()).marks
    assert np.count_nonzero(marks & Mark.UNUSED) == 30 - frame.step


@pytest.mark.parametrize(("n", "words"), [("30", "every α is 0"), ("1500", "close first guess")])
def test_the_exact_method_says_where_it_starts(n, words):
    experiment = from_fields({"n": n, "kernel": "linear"})
    first = recording(experiment, "auto", "solve", Cancel())[0]
    assert words in frame_scene(first, "solve", WINDOW, Focus()).caption
