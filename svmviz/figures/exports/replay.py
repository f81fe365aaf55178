"""A recorded run as one HTML file that needs nothing else."""

import base64
import html
from importlib.resources import files
from itertools import groupby
from string import Template

import numpy as np

from svmviz.experiment.recordings import Mode, Recording, record
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Method
from svmviz.figures.exports.slide import Slide
from svmviz.scene.comparison import METHOD_NAMES
from svmviz.scene.compose import Focus
from svmviz.scene.palette import COLOURS, Theme
from svmviz.scene.replay import frame_scene
from svmviz.solvers.run import Cancel
from svmviz.text import tr
from svmviz.text.catalogue import current_language

MAX_FRAMES = 40
MAX_BYTES = 8_000_000
_PAGE_BYTES = 100_000  # room for everything but the pictures


def spaced(count: int, most: int) -> list[int]:
    """The first and the last of `count` frames, and more of the early ones, where most happens."""
    if count <= most:
        return list(range(count))
    skipped = np.linspace(0, 1, most) ** 3 * (count - most)
    return (np.arange(most) + skipped.astype(int)).tolist()


def _kept(frames: Recording) -> list[int]:
    """Several classes are solved one sub-problem after another, and each gets its share."""
    shown = [frame.outcome.training.experiment for frame in frames]
    sides = [(experiment.positive, experiment.negative) for experiment in shown]
    runs = [list(run) for _, run in groupby(range(len(frames)), sides.__getitem__)]
    share = MAX_FRAMES // len(runs)
    if share < 2:
        return [runs[k][-1] for k in spaced(len(runs), MAX_FRAMES)]
    return [run[k] for run in runs for k in spaced(len(run), share)]


def replay_page(snapshot: Snapshot, method: Method, mode: Mode, theme: Theme) -> str:
    frames = record(snapshot.experiment, method, mode, Cancel())
    name = tr(METHOD_NAMES[method])
    slide, figures = Slide(snapshot, theme, name), []
    for index in _kept(frames):
        scene = frame_scene(frames[index], mode, slide.window, Focus())
        shown = frames[index].outcome.training.experiment
        image = slide.render(scene, "webp", 125, shown, pil_kwargs={"quality": 85, "method": 1})
        caption = scene.caption or " ".join(notice.text for notice in scene.notices)
        figures.append(
            f'<figure hidden><img alt="{html.escape(scene.status_text)}" '
            f'src="data:image/webp;base64,{base64.b64encode(image).decode()}">'
            f"<figcaption>{html.escape(caption)}</figcaption></figure>"
        )
    while sum(map(len, figures)) > MAX_BYTES - _PAGE_BYTES and len(figures) > 2:
        figures = [figures[k] for k in spaced(len(figures), len(figures) - 1)]
    note = tr(
        "Each frame is a real state of the run. This file keeps {kept} of the {recorded} recorded.",
        kept=len(figures),
        recorded=len(frames),
    )
    words = {
        "language": current_language(),
        "title": tr("{method}, step by step", method=name),
        "note": note,
        "play": tr("Play"),
        "pause": tr("Pause"),
        "back": tr("Step back"),
        "forward": tr("Step forward"),
        "timeline": tr("Timeline"),
    }
    page = Template(files(__package__).joinpath("replay.html").read_text("utf-8"))
    escaped = {key: html.escape(text) for key, text in words.items()}
    return page.substitute(COLOURS[theme] | escaped, theme=theme, figures="\n".join(figures))
