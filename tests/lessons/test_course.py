"""Play every step of the built-in course, and check the figures that its words quote."""

import re
from pathlib import Path

import numpy as np
import orjson
import pytest
from sklearn.svm import SVC, SVR, OneClassSVM

from svmviz.analysis.cost import gram_bytes
from svmviz.board.protocol import Envelope, encode, respond
from svmviz.board.requests import Memory
from svmviz.experiment.experiment import Points
from svmviz.lessons import playing
from svmviz.lessons.goals import FIELD, all_hold
from svmviz.lessons.loader import find_step, load_course
from svmviz.lessons.measures import MEASURES
from svmviz.lessons.schema import Worded
from svmviz.solvers.run import Cancel
from svmviz.text.catalogue import LANGUAGES, speaking
from svmviz.ui.lessons.reference import reference

COURSE = load_course()
PLACES = [(name, k + 1) for name, lesson in COURSE.lessons.items() for k in range(len(lesson.step))]
WINDOW = {"box": {"xmin": -3, "xmax": 6, "ymin": -3, "ymax": 5}, "width": 360, "height": 320}
every_step = pytest.mark.parametrize(("lesson", "part"), PLACES)


def ask(kind, language, **body):
    envelope = Envelope(id=1, channel="test", kind=kind, language=language, body=body)
    return orjson.loads(respond(envelope, Memory(), Cancel()))


def submit(lesson, part, state, language):
    body = orjson.loads(encode(dict(state)))
    if (frame := body.pop("frame")) is not None:
        method, mode = playing.REPLAYS[find_step(lesson, part).board]
        body["moment"] = {"method": method, "mode": mode, "index": frame}
    return ask("attempt", language, lesson=lesson, part=part, window=WINDOW, **body)


def with_settings(lesson, part, **settings):
    step = find_step(lesson, part)
    return playing.read(step, playing.State(experiment=step.experiment.patched(**settings)))


def test_the_whole_course_loads():
    assert COURSE.faults == []
    assert len(COURSE.lessons) >= 16
    assert len(COURSE.lessons["check"].step) == 5


@every_step
def test_the_goal_is_unmet_then_met_and_the_claims_hold(lesson, part):
    assert playing.rehearse(find_step(lesson, part)) == []


@every_step
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_board_hears_the_same_verdicts(lesson, part, language):
    step = ask("step", language, lesson=lesson, part=part)
    before, after = (submit(lesson, part, step[state], language) for state in ("opening", "solved"))
    assert (before["met"], before["explanation"], after["met"]) == (False, None, True)
    assert not re.search("[{}]", " ".join([step["say"], *step["choices"], after["explanation"]]))


@every_step
def test_both_languages_quote_the_same_measures(lesson, part):
    step = find_step(lesson, part)
    assert step.hint
    for text in (COURSE.lessons[lesson].title, *dict(step).values()):
        if isinstance(text, Worded):
            assert text.en and text.vi
            assert set(FIELD.findall(str(text.en))) == set(FIELD.findall(str(text.vi)))
    assert not step.choices or len(step.choices.en) == len(step.choices.vi)


@pytest.mark.parametrize(("lesson", "part"), [("soft", 2), ("predict", 1), ("tuning", 2)])
def test_measures_agree_with_scikit_learn(lesson, part):
    step = find_step(lesson, part)
    ours, settings = playing.read(step, playing.solved(step)), step.solved_experiment
    X, y = ours.attempt.training.Z, ours.attempt.training.y
    peer = SVC(kernel=settings.kernel, C=settings.C, gamma=settings.gamma, tol=1e-9).fit(X, y)
    assert ours["accuracy"] == pytest.approx(peer.score(X, y))
    assert ours["support"] == len(peer.support_)
    slack = np.maximum(0, 1 - y * peer.decision_function(X)).sum()
    assert ours["slack"] == pytest.approx(slack, abs=1e-3)


def test_the_other_tasks_measures_agree_with_scikit_learn():
    tube = with_settings("regression", 3)
    x, y = np.hsplit(tube.attempt.training.X, 2)
    peer = SVR(kernel="linear", C=1, epsilon=0.5, tol=1e-9).fit(x, y.ravel())
    assert tube["slope"] == pytest.approx(peer.coef_[0, 0], abs=1e-4)
    assert tube["point_outside"] == pytest.approx(y[-1, 0] - peer.predict(x)[-1] - 0.5, abs=1e-4)
    region = with_settings("outliers", 1, nu=0.5)
    X = region.attempt.training.X
    peer = OneClassSVM(gamma=0.5, nu=0.5, tol=1e-9).fit(X)
    assert region["support_share"] == len(peer.support_) / len(X)
    assert region["outlier_share"] == np.mean(peer.decision_function(X) < -1e-5)


@pytest.mark.parametrize("lesson", ["soft", "classes", "regression", "outliers"])
def test_a_measure_of_another_task_has_no_value(lesson):
    readings = playing.at_start(find_step(lesson, 1))
    valued = {name for name in MEASURES if readings.text(name) != "–"}
    telling = {"soft": "cv_accuracy", "classes": "tied", "regression": "slope"}
    telling["outliers"] = "outlier_share"
    assert valued & set(telling.values()) == {telling[lesson]}


def test_a_wide_tube_is_flat_and_centred_points_give_no_direction():
    assert with_settings("regression", 2, epsilon=2.0).attempt.machine.norm_squared == 0
    X = with_settings("outliers", 2).attempt.training.X
    centred = Points.of(X - X.mean(axis=0), np.ones(len(X), int))
    assert with_settings("outliers", 2, points=centred).attempt.machine.norm_squared == 0


def test_only_rbf_follows_the_spirals_and_the_sigmoid_is_not_certified():
    for kernel in ("linear", "poly", "sigmoid"):
        assert with_settings("kernels", 3, kernel=kernel)["errors"] > 0
    assert with_settings("kernels", 3, kernel="sigmoid")["certified"] == 0


@pytest.mark.parametrize("raised", [{"C": 1000.0}, {"gamma": 3.0}])
def test_raising_either_setting_mends_the_underfit(raised):
    assert all_hold(find_step("check", 5).goal, with_settings("check", 5, **raised))


def test_a_million_points_need_eight_terabytes():
    assert gram_bytes(10**6) == 8e12


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_reference_is_complete_and_its_links_lead_to_steps(language):
    with speaking(language):
        sheets = reference()
    assert len(sheets) == 6
    for sheet in sheets:
        for row in sheet["rows"]:
            assert len(row["cells"]) == len(sheet["headings"])
            assert not row.get("see") or tuple(row["see"]) in PLACES


def test_the_manual_lists_every_measure():
    manual = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    assert [name for name in MEASURES if f"`{name}`" not in manual] == []
