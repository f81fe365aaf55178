"""Finding and reading lesson files. A bad one names its fault, and the others still load."""

import os
import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from svmviz.experiment.schema import explain
from svmviz.lessons.schema import Lesson, Step
from svmviz.text import tr

OURS = Path(__file__).with_name("course")
FOLDER_VARIABLE = "SVMVIZ_LESSONS"
REFERENCE = "reference"  # the name in a link of the pages after the last lesson
_MOST_BYTES = 200_000


class BadLesson(ValueError):
    """The message names the file, the step and the fault."""


def at_step(file: str, number: int, fault: str) -> str:
    return tr("{file}, step {step}: {fault}", file=file, step=number, fault=fault)


def _step(content: Any, file: str, number: int) -> Step:
    try:
        return Step.model_validate(content)
    except ValidationError as error:
        raise BadLesson(at_step(file, number, explain(error, whole_path=True))) from error


@lru_cache(maxsize=128)
def _read(path: Path, changed: int) -> Lesson:
    """`changed` is only part of the cache's key."""
    # Notepad may put a byte-order mark first.
    content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if isinstance(steps := content.get("step"), list):
        content["step"] = [_step(step, path.name, k) for k, step in enumerate(steps, 1)]
    return Lesson.model_validate(content)


def read_lesson(path: Path) -> Lesson:
    """Read again whenever the file has changed."""
    try:
        facts = path.stat()
        if name_of(path) == REFERENCE:
            fault = tr("This name belongs to the reference. Choose another.")
        elif facts.st_size > _MOST_BYTES:
            fault = tr("It is over 200 kB. Split it into shorter lessons.")
        else:
            return _read(path, facts.st_mtime_ns)
    except UnicodeDecodeError:
        fault = tr("Save it with the UTF-8 encoding.")
    except ValidationError as error:
        fault = explain(error, whole_path=True)
    except (tomllib.TOMLDecodeError, OSError) as error:
        fault = str(error)
    raise BadLesson(f"{path.name}: {fault}")


def name_of(path: Path) -> str:
    """A leading number only sets the order, so that links survive a reordering."""
    return re.sub(r"^\d+\w?-(?=.)", "", path.stem)


def _teachers_folder() -> Path | None:
    return Path(folder) if (folder := os.environ.get(FOLDER_VARIABLE)) else None


def lesson_files() -> dict[str, Path]:
    """By name, in the order of their file names. A teacher's file replaces ours of that name."""
    folders = filter(None, [OURS, _teachers_folder()])
    files = {name_of(path): path for folder in folders for path in sorted(folder.glob("*.toml"))}
    return dict(sorted(files.items(), key=lambda named: named[1].name))


def find_step(lesson: str, part: int) -> Step:
    path = lesson_files().get(lesson)
    steps = read_lesson(path).step if path else ()
    if not 1 <= part <= len(steps):
        raise BadLesson(tr("The course has no such step. Choose one from its outline."))
    return steps[part - 1]


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]
    faults: list[str]


def load_course() -> Course:
    course = Course({}, [])
    if (folder := _teachers_folder()) and not folder.is_dir():
        course.faults.append(tr("{variable} does not name a folder.", variable=FOLDER_VARIABLE))
    for name, path in lesson_files().items():
        try:
            course.lessons[name] = read_lesson(path)
        except BadLesson as fault:
            course.faults.append(str(fault))
    return course
