"""A 16:9 slide: the settings, the picture, its legend and its numbers."""

import io
import re
import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.text import Text

from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Outcome
from svmviz.figures.exports.framing import one_line, settings_line, window_of
from svmviz.figures.exports.painter import Painter
from svmviz.scene.comparison import METHOD_NAMES
from svmviz.scene.compose import Focus, compose
from svmviz.scene.palette import COLOURS, Theme
from svmviz.scene.parts import Scene
from svmviz.scene.readouts import axis_names, class_name
from svmviz.text import tr

Format = Literal["png", "svg"]

INCHES = (12.8, 7.2)
_LEFT, _BOTTOM, _WIDTH, _HEIGHT = 0.085, 0.11, 0.635, 0.79  # of the plot, as shares of the slide
_PANEL, _EDGE = 0.74, 0.985
_PANEL_LETTERS = 26

# matplotlib's settings and fonts belong to the whole process.
_lock = threading.Lock()


def _style(theme: Theme) -> dict[str, Any]:
    colours = COLOURS[theme]
    return {
        "font.family": "DejaVu Sans",  # it ships with matplotlib, and has Vietnamese and Greek
        "font.size": 15,
        "text.parse_math": False,
        "text.color": colours["ink"],
        "svg.fonttype": "path",
        "svg.hashsalt": "svmviz",
        "figure.facecolor": colours["paper"],
        "axes.facecolor": colours["paper"],
        "axes.edgecolor": colours["rule"],
        "axes.labelcolor": colours["ink"],
        "axes.labelsize": 18,
        "axes.formatter.limits": (-3, 5),
        "xtick.color": colours["muted"],
        "ytick.color": colours["muted"],
    }


class Slide:
    """One view, on which scenes are drawn one after another."""

    def __init__(self, snapshot: Snapshot, theme: Theme, method_name: str = "") -> None:
        self.window = window_of(snapshot, 100 * INCHES[0] * _WIDTH, 100 * INCHES[1] * _HEIGHT)
        self._experiment, self._theme = snapshot.experiment, theme
        box, (across, up) = self.window.box, map(one_line, axis_names(self._experiment))
        title = " · ".join(filter(None, [method_name, settings_line(self._experiment)]))
        with self._styled():
            self.figure = Figure(INCHES)
            self.axes = self.figure.add_axes((_LEFT, _BOTTOM, _WIDTH, _HEIGHT))
            self.axes.set(xlim=(box.xmin, box.xmax), ylim=(box.ymin, box.ymax))
            self.axes.locator_params(nbins=6, steps=[1, 2, 5, 10])
            self._shrink(self.axes.set_xlabel(across), _WIDTH)
            self._shrink(self.axes.set_ylabel(up), _HEIGHT * INCHES[1] / INCHES[0])
            heading = self.figure.text(_LEFT, 0.945, title, size=21, weight="bold")
            self._shrink(heading, _EDGE - _LEFT)
        self._painter = Painter(self.axes, theme, snapshot.hidden)

    @contextmanager
    def _styled(self) -> Iterator[None]:
        with _lock, matplotlib.style.context(["default", _style(self._theme)]):
            yield

    def _shrink(self, text: Text, room: float) -> None:
        """`room` is a share of the slide's width."""
        length = max(*text.get_window_extent().size, 1) / self.figure.bbox.width
        text.set_fontsize(float(text.get_fontsize()) * min(1, room / length))

    def _legend(self, scene: Scene) -> float:
        """Return where it ends, as a share of the slide's height."""
        painter, experiment = self._painter, self._experiment
        entries = [
            (painter.class_key(number), one_line(class_name(experiment, number)))
            for number in sorted(set(experiment.points.classes), reverse=True)
        ]
        entries += [(painter.key(k), text) for k, text in scene.legend.items() if painter.shows(k)]
        if not entries:
            return _BOTTOM + _HEIGHT
        legend = self.figure.legend(
            [key for key, _ in entries],
            [textwrap.fill(text, _PANEL_LETTERS - 4) for _, text in entries],
            loc="upper left",
            bbox_to_anchor=(_PANEL, _BOTTOM + _HEIGHT),
            frameon=False,
            borderpad=0,
            borderaxespad=0,
            handlelength=1.5,
            labelspacing=0.42,
        )
        return legend.get_window_extent().y0 / self.figure.bbox.height

    def _numbers(self, scene: Scene, top: float) -> Text:
        lines = [scene.status_text]
        lines += [notice.title for notice in scene.notices if notice.title != scene.status_text]
        lines += [f"{stat.label}: {stat.value}".replace(" / ", "/") for stat in scene.stats]
        if scene.objective:
            lines.append(tr("objective: {value}", value=scene.objective.text))
        else:
            lines += [one_line(notice.text) for notice in scene.notices]
        # A sign stays on the same line as its term.
        lines += [re.sub("([+−]) ", "\\1\u00a0", formula) for formula in scene.equations[:1]]
        lines.append(one_line(self._experiment.names.note))
        wrapped = "\n".join(textwrap.fill(line, _PANEL_LETTERS + 4) for line in lines)
        text = self.figure.text(_PANEL, top, wrapped, size=14, va="top", linespacing=1.45)
        height = text.get_window_extent().height / self.figure.bbox.height
        text.set_fontsize(14 * min(1, max(top - 0.02, 0.1) / height))
        return text

    def render(self, scene: Scene, kind: str, dpi: int, **options: Any) -> bytes:
        axes, file = self.axes, io.BytesIO()
        with self._styled():
            self._painter.paint(scene, self._experiment.points)
            numbers = self._numbers(scene, self._legend(scene) - 0.04)
            self.figure.savefig(file, format=kind, dpi=dpi, **options)
            for part in [*axes.patches, *axes.lines, *axes.texts, *self.figure.legends, numbers]:
                part.remove()
        return file.getvalue()


def picture(snapshot: Snapshot, outcome: Outcome, theme: Theme, kind: Format) -> bytes:
    """A PNG is 2560 × 1440. An SVG has its letters as outlines, so it needs no font."""
    method_name = "" if outcome.method == "auto" else tr(METHOD_NAMES[outcome.method])
    slide = Slide(snapshot, theme, method_name)
    return slide.render(compose(outcome, slide.window, Focus()), kind, dpi=200)
