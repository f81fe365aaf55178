import numpy as np
import pytest
from pydantic import ValidationError

from svmviz.board.maths_requests import LineRequest, MathsRequest
from svmviz.board.requests import Memory
from svmviz.experiment.links import from_fields
from svmviz.scene.field import Window
from svmviz.solvers.run import Cancel

WINDOW = Window(box={"xmin": -2, "xmax": 7, "ymin": -2, "ymax": 7}, width=400, height=400)
PAPER = {"data": "paper", "kernel": "linear", "C": "0.2"}
LINE = {"w1": 1, "w2": 0.5, "b": -3}


def ask(fields, kind=LineRequest, **request):
    return kind(experiment=from_fields(fields), window=WINDOW, **request).answer(Memory(), Cancel())


def test_the_worked_example():
    reply = ask({"data": "worked", "C": "1"})
    assert dict(reply["line"]) == {"w1": 3, "w2": 4, "b": -10}
    assert reply["comparison"].rows[0][1:] == ["0.4", "–"]
    numbers = [row[2:] for row in reply["points"].rows]
    assert numbers == [["0", "0", "1"], ["7", "1.4", "0"], ["0.4", "0.08", "0.6"]]


@pytest.mark.parametrize("standardise", ["0", "1"])
@pytest.mark.parametrize(("handle", "score"), [("shift", 0), ("turn", 0), ("widen", 1)])
def test_a_handle_brings_its_line_to_the_hand(handle, score, standardise):
    fields = PAPER | {"standardise": standardise}
    reply = ask(fields, line=LINE | {"b": -0.5}, drag={"handle": handle, "to": (4, 5)})
    points = from_fields(fields).points
    X = np.column_stack([points.x1, points.x2])
    hand = ([4, 5] - X.mean(axis=0)) / X.std(axis=0) if standardise == "1" else np.array([4, 5])
    line = reply["line"]
    assert line.w @ hand + line.b == pytest.approx(score)
    if handle == "widen":
        assert [line.w2 / line.w1, line.b / line.w1] == pytest.approx([0.5, -0.5])
    else:
        assert line.norm == pytest.approx(np.hypot(1, 0.5))


def test_verdicts():
    best = ask(PAPER)["optimum"]
    assert "is an optimum" in ask(PAPER, line=best)["verdict"]
    assert "is an optimum" in ask(PAPER | {"kernel": "rbf"}, line=best)["verdict"]
    assert "Not allowed" in ask(PAPER | {"margin": "hard"}, line=best)["verdict"]
    assert "186% above" in ask(PAPER, line={"w1": 1, "w2": 1, "b": -4})["verdict"]
    assert "no line" in ask(PAPER, line={"w1": 0, "w2": 0, "b": 1})["verdict"]


@pytest.mark.parametrize("w1", [1e31, 1e-200, float("nan")])
def test_a_line_that_cannot_be_measured_is_refused(w1):
    with pytest.raises(ValidationError):
        ask(PAPER, line={"w1": w1, "w2": 0, "b": 0})


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_logistic_boundary_is_named_on_the_board(kernel):
    scene = ask(PAPER | {"kernel": kernel, "C": "10"}, MathsRequest, logistic=True)["scene"]
    assert "logistic regression" in [label.text for label in scene.labels]
