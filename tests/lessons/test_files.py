"""A teacher's own lesson files, starting from the manual's example."""

import re
from pathlib import Path

import pytest

from svmviz.lessons.__main__ import faults_of
from svmviz.lessons.loader import FOLDER_VARIABLE, BadLesson, find_step, load_course
from svmviz.text.catalogue import speaking

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return tmp_path / "04a-outlier.toml"


def test_the_example_joins_the_course_and_plays(file):
    file.write_text(EXAMPLE, encoding="utf-8-sig")
    names = list(load_course().lessons)
    assert names[names.index("soft") + 1] == "outlier"
    assert faults_of(file) == []
    with speaking("vi"):
        assert find_step("outlier", 1).title() == "Let it go"


@pytest.mark.parametrize(
    ("good", "bad", "fault"),
    [
        ("width > 5", "widht > 5", "step 1: “goal” names “widht”"),
        ("width > 5 * start_width", "wider", "step 1: “goal” must read like"),
        ("{errors}", "{mistakes}", "step 1: “explain.en” names “mistakes”"),
        ("task.en", "task.fr", "step 1: “task.fr” is not a known setting"),
        ("right = 2", "right = 3", "step 1: “right” must be"),
        ("right = 2", "", "step 1: “ask”, “choices” and “right” go together"),
        ('"linear"', '"cubic"', "kernel” must be one of"),
        ("C = 1 }", "C = -1 }", "C” must be at least"),
        ("right = 2", "right = 2\npoint = 99", "step 1: There is no point 99"),
        ('["C"]', '["D"]', "step 1: “controls” must be one of"),
        ("C = 10000 }", 'task = "novelty" }\nboard = "smo"', "needs a two-class task"),
        ("right = 2", "right = ", "line 11"),
        ('title.en = "One outlier"', "", "“title” is missing"),
    ],
)
def test_a_malformed_file_names_its_fault_and_spares_the_others(file, good, bad, fault):
    others = list(load_course().lessons)
    file.write_text(EXAMPLE.replace(good, bad), encoding="utf-8")
    course = load_course()
    (message,) = course.faults
    assert message.startswith(file.name) and fault in message
    assert list(course.lessons) == others


def test_another_encoding_is_named(file):
    file.write_text(EXAMPLE, encoding="utf-16")
    assert "UTF-8" in load_course().faults[0]


@pytest.mark.parametrize(
    ("good", "bad", "fault"),
    [("> 5 *", "> 0.5 *", "met before"), ("C = 1 }", "C = 9000 }", "is false")],
)
def test_the_check_finds_a_goal_that_cannot_be_played(file, good, bad, fault):
    file.write_text(EXAMPLE.replace(good, bad), encoding="utf-8")
    (message,) = faults_of(file)
    assert fault in message


@pytest.mark.parametrize("place", [("nothing", 1), ("score", 0), ("score", 99)])
def test_an_unknown_step_is_refused(place):
    with pytest.raises(BadLesson):
        find_step(*place)
