import numpy as np
import orjson
import pytest
from sklearn.svm import SVC

from svmviz.board.kernel_requests import FigureRequest, LiftRequest, VotesRequest
from svmviz.board.protocol import encode
from svmviz.board.requests import Memory
from svmviz.experiment.experiment import Points
from svmviz.experiment.links import from_fields, link_fields
from svmviz.experiment.training import Training
from svmviz.scene.field import Window
from svmviz.scene.lift import Lifted
from svmviz.solvers.run import Cancel

MAPS = {
    "bowl": lambda a, b: np.column_stack([a, b, a * a + b * b]),
    "squares": lambda a, b: np.column_stack([a * a, 2**0.5 * a * b, b * b]),
}
AWKWARD = [
    "data=empty",
    "data=worked",
    "data=xor&n=4&noise=0&kernel=linear",
    "data=xor&n=4&noise=0&kernel=poly&degree=2&margin=hard",
    "n=30&noise=0.6&kernel=linear&margin=hard",
    "n=30&kernel=sigmoid&gamma=2&coef0=-1",
    "n=30&kernel=sigmoid&gamma=2&coef0=-1&margin=hard",
    "n=30&gamma=1e-12",
    "n=30&kernel=poly&degree=10&gamma=1000&C=1e9",
    "data=iris&standardise=1&holdout=0.3&balanced=1",
    "n=5000",
]


def opened(link):
    return from_fields(link_fields(link))


def ask(kind, experiment, **fields):
    if kind is FigureRequest:
        fields["theme"] = "light"
    else:
        fields["window"] = Window.around(Training.of(experiment).X, 400, 300)
    return orjson.loads(encode(kind(experiment=experiment, **fields).answer(Memory(), Cancel())))


def places(trace):
    points = np.array([trace[axis] for axis in "xyz"], float).T
    return points[np.isfinite(points).all(axis=1)]


@pytest.mark.parametrize("lift", MAPS)
def test_the_drawn_planes_and_curve_are_scikit_learns(lift):
    experiment = opened("data=circles&n=60&noise=0.2&C=2&holdout=0.2&balanced=1")
    training = Training.of(experiment)
    peer = SVC(C=2, kernel="linear", tol=1e-9, class_weight="balanced")
    peer.fit(MAPS[lift](*training.X.T), training.y)
    traces = ask(FigureRequest, experiment, view=lift)["figure"]["data"]
    planes = [trace for trace in traces if trace["type"] == "mesh3d"]
    for level, plane in zip((-1, 0, 1), planes, strict=True):
        assert peer.decision_function(places(plane)) == pytest.approx(level, abs=1e-4)
    curve = places(traces[traces.index(planes[0]) - 1])
    assert len(curve) > 50
    assert peer.decision_function(curve) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("lift", MAPS)
@pytest.mark.parametrize("scale", [1e-3, 1, 1e3])
def test_the_board_shows_the_same_function_as_the_plane(lift, scale):
    experiment = opened("data=circles&n=40&noise=0.1&margin=hard")
    training = Training.of(experiment)
    points = Points.of(scale * training.X, (training.y > 0).astype(int))
    solution = Lifted.of(experiment.patched(points=points), lift).outcome.solution
    assert solution.function(scale * training.X) == pytest.approx(solution.scores, abs=1e-6)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_listed_shares_add_up_to_scikit_learns_score(kernel):
    experiment = opened(f"n=60&C=1&standardise=1&kernel={kernel}")
    training, place = Training.of(experiment), (0.3, 0.8)
    peer = SVC(kernel=kernel, gamma=1, coef0=1, tol=1e-9).fit(training.Z, training.y)
    (wanted,) = peer.decision_function(training.scaling.to_model(np.array([place])))
    steps = ask(VotesRequest, experiment, place=place)["steps"]
    *terms, score = (float(step["share"].replace("−", "-")) for step in steps)
    assert (sum(terms), score) == pytest.approx((wanted, wanted), abs=0.01)


def test_far_away_an_rbf_score_is_b():
    experiment = opened("gamma=0.05")
    reply = ask(VotesRequest, experiment, place=ask(VotesRequest, experiment)["far"])
    *_, bias, score = reply["steps"]
    assert score["share"] == bias["share"] != "0"


@pytest.mark.parametrize("link", AWKWARD)
def test_every_view_has_something_to_say(link):
    experiment = opened(link)
    replies = [ask(FigureRequest, experiment, view=view) for view in (*MAPS, "surface", "gram")]
    replies += [ask(VotesRequest, experiment, place=place) for place in (None, (1e15, -1e15))]
    for reply in replies:
        assert reply["note"]["sentence"]
        assert not {stat["value"] for stat in reply["note"]["stats"]} & {"–", "∞", "−∞"}
    for lift in MAPS:
        scene = ask(LiftRequest, experiment, lift=lift)["scene"]
        assert scene["objective"] or scene["notices"]
