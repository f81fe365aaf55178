"""A scene on matplotlib axes, in the board's own style. It knows nothing of any task."""

from collections.abc import Collection
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from svmviz.experiment.experiment import Experiment, Points
from svmviz.figures.exports.markers import MARKERS
from svmviz.figures.groups import point_groups
from svmviz.scene.multiclass import TIED_TINT
from svmviz.scene.palette import COLOURS, SYMBOLS, Theme, class_colour, tint
from svmviz.scene.parts import Label, Mark, Paths, Scene, Shape, Stroke
from svmviz.text import number as numeral

_LINE_SCALE = 1.15  # typographic points for each of the board's pixels
_MOST_VALUES = 150
_KEY_SIZE = 10
# These even out how large the symbols look.
_MARKER_SCALES = {"diamond": 0.88, "square": 0.9, "cross": 1.2, "star": 1.45, "pentagon": 1.15}
_LAYER_OF_MARK = {"ceiling": "support", "above": "slack", "below": "slack", "tied": "regions"}
# By legend key: the mark, the marker, its size in point diameters, its colour and its line width.
_RINGS = {
    "support": (Mark.SUPPORT, "o", 1.9, "ink", 0.12),
    "ceiling": (Mark.AT_CEILING, "o", 1.9, "ink", 0.12),
    "blamed": (Mark.BLAMED, "o", 1.9, "wrong", 0.25),
    "active": (Mark.ACTIVE, "o", 2.6, "focus", 0.27),
    "wrong": (Mark.WRONG, "x", 1.75, "wrong", 0.2),
}
_LINE_KEYS = {
    "margins": Stroke("margins", "ink", dashed=True),
    "slack": Stroke("slack", "class1", 1.75),
    "above": Stroke("slack", "class0", 1.75),
    "below": Stroke("slack", "class2", 1.75),
    "even": Stroke("always", "dual", 2.5),
}


def _path(paths: Paths) -> Path:
    return Path.make_compound_path(*(Path(line) for line in paths.lines() if len(line)))


class Painter:
    def __init__(self, axes: Axes, theme: Theme, hidden: Collection[str]) -> None:
        self._axes, self._theme, self._hidden = axes, theme, hidden
        self._colours = COLOURS[theme]

    def shows(self, layer: str) -> bool:
        return _LAYER_OF_MARK.get(layer, layer) not in self._hidden

    def paint(self, scene: Scene, experiment: Experiment) -> None:
        points = experiment.points
        for shape in scene.shapes:
            if len(shape.paths.points):
                self._shape(shape)
        self._points(scene, experiment)
        for label in [*scene.labels, *self._values(scene, points)]:
            if self.shows(label.layer):
                self._label(label)

    def class_key(self, number: int) -> Line2D:
        return Line2D([], [], **self._dot(number, _KEY_SIZE))

    def key(self, name: str) -> Line2D:
        """The sample beside one entry of a scene's legend."""
        if name in _RINGS:
            return Line2D([], [], **self._ring(name, 0.8 * _KEY_SIZE))
        if name == "tied":
            grey = tint(self._theme, "muted", TIED_TINT)
            return Line2D([], [], color=grey, linestyle="", marker="s", markersize=1.4 * _KEY_SIZE)
        if name == "held":
            return Line2D([], [], **self._dot(1, _KEY_SIZE, hollow=True))
        return Line2D([], [], **self._line(_LINE_KEYS.get(name, Stroke("boundary", "ink", 2.5))))

    def _line(self, stroke: Stroke) -> dict[str, Any]:
        return {
            "color": self._colours[stroke.colour],
            "linewidth": stroke.width * _LINE_SCALE,
            "linestyle": (0, (4, 2.7)) if stroke.dashed else "-",
        }

    def _dot(self, number: int, size: float, hollow: bool = False) -> dict[str, Any]:
        colour, paper = self._colours[class_colour(number)], self._colours["paper"]
        return {
            "linestyle": "",
            "marker": MarkerStyle(MARKERS[number]).scaled(
                _MARKER_SCALES.get(SYMBOLS[number][0], 1)
            ),
            "markersize": size,
            "markerfacecolor": paper if hollow else colour,
            "markeredgecolor": colour if hollow else paper,
            "markeredgewidth": size * (0.18 if hollow else 0.07),
        }

    def _ring(self, name: str, size: float) -> dict[str, Any]:
        _, marker, scale, colour, width = _RINGS[name]
        ink = self._colours[colour]
        return {
            "linestyle": "",
            "marker": marker,
            "markersize": scale * size,
            "markerfacecolor": to_rgba(ink, 0.22) if name == "ceiling" else "none",
            "markeredgecolor": ink,
            "markeredgewidth": width * size,
        }

    def _shape(self, shape: Shape) -> None:
        fill, stroke, path = shape.fill, shape.stroke, _path(shape.paths)
        if fill and self.shows(fill.layer):
            colour = (
                to_rgba(self._colours[fill.colour], fill.strength)
                if fill.sheer
                else tint(self._theme, fill.colour, fill.strength)
            )
            # A contour runs round a hole the other way, so this equals an even-odd fill.
            self._axes.add_artist(PathPatch(path, facecolor=colour, linewidth=0, zorder=0))
        if stroke and self.shows(stroke.layer):
            style = self._line(stroke)
            self._axes.add_artist(PathPatch(path, fill=False, joinstyle="round", **style))
            if stroke.ends != "none":
                ends = "->" if stroke.ends == "arrow" else "|-|,widthA=0.35,widthB=0.35"
                arrow = {"arrowstyle": ends, "shrinkA": 0, "shrinkB": 0, **style}
                for *_, tail, head in shape.paths.lines():
                    drawn = self._axes.annotate(
                        "", tuple(head), tuple(tail), arrowprops=arrow, annotation_clip=False
                    )
                    if drawn.arrow_patch:
                        drawn.arrow_patch.set_clip_box(self._axes.bbox)

    def _points(self, scene: Scene, experiment: Experiment) -> None:
        points = experiment.points
        x1, x2 = np.array(points.x1), np.array(points.x2)
        size = float(np.clip(2 + 85 / np.sqrt(max(len(points), 1)), 3, 11))
        for name, (mark, *_) in _RINGS.items():
            if self.shows(name) and (rows := scene.marks & mark > 0).any():
                self._axes.add_line(Line2D(x1[rows], x2[rows], **self._ring(name, size)))
        looks = scene.marks & (Mark.HELD_OUT | Mark.UNUSED)
        for group in reversed(point_groups(experiment)):
            for look in np.unique(looks[group.rows]).tolist():
                rows = group.rows & (looks == look)
                dot = self._dot(group.symbol, size, hollow=bool(look & Mark.HELD_OUT))
                alpha = 0.3 if look & Mark.UNUSED else 1
                self._axes.add_line(Line2D(x1[rows], x2[rows], alpha=alpha, **dot))

    def _values(self, scene: Scene, points: Points) -> list[Label]:
        if not (scene.losses and self.shows("values")):
            return []
        losses = scene.losses.loss
        rows = [
            row
            for row in np.flatnonzero(losses > 0).tolist()
            if self._in_sight(points.x1[row], points.x2[row])
        ]
        return [
            Label(
                "always", points.x1[row], points.x2[row], f"ξ = {numeral(losses[row], 3)}", rise=19
            )
            for row in rows[:_MOST_VALUES]
        ]

    def _in_sight(self, x: float, y: float) -> bool:
        (left, right), (bottom, top) = self._axes.get_xlim(), self._axes.get_ylim()
        return left < x < right and bottom < y < top

    def _label(self, label: Label) -> None:
        if not self._in_sight(label.x, label.y):
            return
        colour = self._colours[label.colour]
        if label.pinned:
            self._axes.add_line(Line2D([label.x], [label.y], marker="o", color=colour))
        self._axes.annotate(
            label.text,
            (label.x, label.y),
            (0, label.rise or 16 * label.pinned),
            textcoords="offset points",
            color=colour,
            size=14,
            ha="center",
            va="center",
            path_effects=[withStroke(linewidth=3.5, foreground=self._colours["paper"])],
        )
