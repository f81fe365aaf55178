"""A 16:9 slide: the settings, the picture, its legend and its numbers."""

import io
import re
import textwrap
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import matplotlib.style
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from svmviz.data.files.table import shortened
from svmviz.experiment.experiment import Experiment, Names
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.tasks import AnyOutcome
from svmviz.experiment.training import Outcome
from svmviz.figures.exports.framing import one_line, settings_line, window_of
from svmviz.figures.exports.painter import Painter
from svmviz.figures.groups import point_groups
from svmviz.scene.comparison import METHOD_NAMES
from svmviz.scene.compose import Focus
from svmviz.scene.palette import COLOURS, Theme
from svmviz.scene.parts import Scene
from svmviz.scene.readouts import axis_names
from svmviz.scene.tasks import task_scene
from svmviz.text import tr

Format = Literal["png", "svg"]

INCHES = (12.8, 7.2)
_LEFT, _BOTTOM, _WIDTH, _HEIGHT = 0.085, 0.11, 0.635, 0.79  # of the plot, as shares of the slide
_PANEL, _EDGE = 0.74, 0.985
_PANEL_LETTERS = 26
_MOST_AT_FULL_SIZE = 5  # classes in the legend
_FONT = "DejaVu Sans"  # it ships with matplotlib, and has Vietnamese, Greek and Cyrillic
# For Chinese, Japanese and Korean names, on Linux, Windows and macOS.
_SPARE_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")

# It would put the letters of a user's names in the log.
warnings.filterwarnings("ignore", "Glyph .* missing from font")

# matplotlib's settings and fonts belong to the whole process.
_lock = threading.Lock()


def _font_covers(names: Names) -> bool:
    letters = one_line("".join([*(names.axes or ()), *names.classes, names.note]))
    known = font_manager.get_font(font_manager.findfont(_FONT)).get_charmap()
    return all(ord(letter) in known for letter in letters)


def _style(theme: Theme, names: Names) -> dict[str, Any]:
    colours, installed = COLOURS[theme], font_manager.get_font_names()
    return {
        "font.family": [_FONT, *(font for font in _SPARE_FONTS if font in installed), "sans-serif"],
        "font.size": 15,
        "text.parse_math": False,
        "text.color": colours["ink"],
        "svg.fonttype": "path" if _font_covers(names) else "none",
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
        with (
            _lock,
            matplotlib.style.context(["default", _style(self._theme, self._experiment.names)]),
        ):
            yield

    def _shrink(self, text: Text, room: float) -> None:
        """`room` is a share of the slide's width."""
        length = max(*text.get_window_extent().size, 1) / self.figure.bbox.width
        text.set_fontsize(float(text.get_fontsize()) * min(1, room / length))

    def _legend(self, entries: list[tuple[Line2D, str]], top: float, dense: bool = False) -> float:
        """Return where it ends, as a share of the slide's height."""
        if not entries:
            return top
        keys, texts = zip(*entries, strict=True)
        if dense:
            lines = [shortened(text, _PANEL_LETTERS) for text in texts]
        else:
            lines = [textwrap.fill(text, _PANEL_LETTERS - 4) for text in texts]
        legend = self.figure.legend(
            keys,
            lines,
            loc="upper left",
            bbox_to_anchor=(_PANEL, top),
            ncols=2 if dense and max(map(len, lines)) < _PANEL_LETTERS // 2 - 2 else 1,
            fontsize=12 if dense else 15,
            frameon=False,
            borderpad=0,
            borderaxespad=0,
            columnspacing=0.5,
            handlelength=1.5,
            labelspacing=0.2 if dense else 0.42,
        )
        return legend.get_window_extent().y0 / self.figure.bbox.height - 0.012

    def _legends(self, scene: Scene, experiment: Experiment) -> float:
        painter = self._painter
        groups = point_groups(experiment) if experiment.task in ("binary", "multi") else []
        classes = [(painter.class_key(group.symbol), one_line(group.name)) for group in groups]
        marks = [(painter.key(k), text) for k, text in scene.legend.items() if painter.shows(k)]
        dense = len(classes) > _MOST_AT_FULL_SIZE
        return self._legend(marks, self._legend(classes, _BOTTOM + _HEIGHT, dense))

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

    def render(
        self, scene: Scene, kind: str, dpi: int, shown: Experiment | None = None, **options: Any
    ) -> bytes:
        """`shown` is the sub-problem that the scene is about, if it is not the whole."""
        axes, file, experiment = self.axes, io.BytesIO(), shown or self._experiment
        with self._styled():
            self._painter.paint(scene, experiment)
            numbers = self._numbers(scene, self._legends(scene, experiment) - 0.028)
            self.figure.savefig(file, format=kind, dpi=dpi, **options)
            for part in [*axes.patches, *axes.lines, *axes.texts, *self.figure.legends, numbers]:
                part.remove()
        return file.getvalue()


def picture(snapshot: Snapshot, outcome: AnyOutcome, theme: Theme, kind: Format) -> bytes:
    """A PNG is 2560 × 1440. An SVG has its letters as outlines, if the font has them all."""
    method = outcome.method if isinstance(outcome, Outcome) else "auto"
    method_name = "" if method == "auto" else tr(METHOD_NAMES[method])
    slide = Slide(snapshot, theme, method_name)
    return slide.render(task_scene(outcome, slide.window, Focus()), kind, dpi=200)
