"""`python -m svmviz.lessons [FILE ...]` plays lessons and reports their faults."""

import sys
from pathlib import Path

from svmviz.lessons.loader import BadLesson, at_step, lesson_files, read_lesson
from svmviz.lessons.playing import rehearse
from svmviz.text import tr


def faults_of(path: Path) -> list[str]:
    try:
        steps = read_lesson(path).step
    except BadLesson as fault:
        return [str(fault)]
    return [
        at_step(path.name, number, fault)
        for number, step in enumerate(steps, 1)
        for fault in rehearse(step)
    ]


if __name__ == "__main__":
    paths = list(map(Path, sys.argv[1:])) or list(lesson_files().values())
    faults = [fault for path in paths for fault in faults_of(path)]
    if faults:
        sys.exit("\n".join(faults))
    print(tr("Every step plays."))
