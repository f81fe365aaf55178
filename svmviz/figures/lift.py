"""The two rotatable views: the lifted points with their plane, and the score as a surface.

A trace with a `meta` says there where it lies before it rises. One without appears at the top.
"""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from contourpy import contour_generator

from svmviz.analysis.feature_maps import lifted
from svmviz.experiment.training import Outcome, Training
from svmviz.figures.style import as_text, class_marker, figure
from svmviz.model.arrays import Floats
from svmviz.model.functions import Hyperplane
from svmviz.scene.field import Grid, Window, sample
from svmviz.scene.lift import LIFT_AXES, Lifted, bounds, cut
from svmviz.scene.palette import COLOURS, Theme, tint
from svmviz.scene.readouts import axis_names, class_name

Trace = dict[str, Any]
_LEVELS = {-1.0: "class0", 0.0: "ink", 1.0: "class1"}
_RINGS, _SPOKES, _SHEET_STEPS = 5, 12, 49
_SURFACE_PIXELS = 400
_UNLIT = {"ambient": 1, "diffuse": 0, "specular": 0}


def _trace(kind: str, points: Floats, flat: Floats | None = None, **style: Any) -> Trace:
    trace = {"type": kind, **dict(zip("xyz", points.T.tolist(), strict=True)), "hoverinfo": "skip"}
    if flat is not None:
        trace["meta"] = dict(zip("xyz", flat.T.tolist(), strict=True))
    return trace | style


def _line(points: Floats, flat: Floats | None = None, **line: Any) -> Trace:
    return _trace("scatter3d", points, flat, mode="lines", line=line)


def _joined(lines: list[Floats]) -> Floats:
    gap = np.full((1, 2), np.nan)
    return np.concatenate([gap, *(part for line in lines for part in (line, gap))])


def _level_line(grid: Grid, level: float) -> Floats:
    lines: Any = contour_generator(grid.xs, grid.ys, grid.values).lines(level)
    return _joined(lines)


def _at_height(X: Floats, height: float | Floats) -> Floats:
    return np.column_stack([X, np.broadcast_to(height, len(X))])


def _points(outcome: Outcome, points: Floats, flat: Floats, theme: Theme) -> list[Trace]:
    training, traces = outcome.training, []
    size = float(np.clip(1.5 + 45 / np.sqrt(max(len(points), 1)), 2, 7))
    for number, rows in enumerate((training.y < 0, training.y > 0)):
        marker = class_marker(theme, number, size * (1 if number else 0.7))
        name = as_text(class_name(training.experiment, number))
        dots = {"mode": "markers", "marker": marker, "name": name, "hoverinfo": "x+y+z+name"}
        traces.append(_trace("scatter3d", points[rows], flat[rows], **dots))
    if outcome.solution:
        ring = {"symbol": "circle-open", "size": 1.8 * size, "color": COLOURS[theme]["ink"]}
        support = points[outcome.solution.support]
        traces.append(_trace("scatter3d", support, mode="markers", marker=ring))
    return traces


def _planes(plane: Hyperplane, box: Floats, theme: Theme, opacity: float) -> list[Trace]:
    traces = []
    for level, name in _LEVELS.items():
        corners, colour = cut(plane, level, box), COLOURS[theme][name]
        if not len(corners):
            continue
        fan = np.arange(1, len(corners) - 1)
        sheet: Trace = {
            "color": colour,
            "opacity": opacity * (0.5 if level else 1),
            "lighting": _UNLIT,
        }
        rim: Trace = {"color": colour, "width": 2, "dash": "dash" if level else "solid"}
        traces += [
            _trace("mesh3d", corners, i=0 * fan, j=fan, k=fan + 1, name=f"f = {level:g}", **sheet),
            _line(np.vstack([corners, corners[:1]]), **rim),
        ]
    return traces


def _space(theme: Theme, traces: list[Trace], box: Floats, titles: tuple[str, ...]) -> go.Figure:
    # The extra hair keeps an outline that lies on the box's face from being clipped.
    ranges = (box + np.outer([-2e-3, 2e-3], box[1] - box[0])).T.tolist()
    look = {"gridcolor": COLOURS[theme]["rule"], "zeroline": False, "showspikes": False}
    axes = {
        f"{name}axis": {"title": {"text": title}, "range": span, "nticks": 5, **look}
        for name, title, span in zip("xyz", titles, ranges, strict=True)
    }
    scene = {**axes, "aspectmode": "manual", "aspectratio": {"x": 1, "y": 1, "z": 0.9}}
    return figure(theme, traces, scene=scene, showlegend=False, margin=dict.fromkeys("lrtb", 0))


def _window(training: Training) -> Window:
    return Window.around(training.X, _SURFACE_PIXELS, _SURFACE_PIXELS, training.scaling.unit)


def _sheet(Z: Floats) -> Floats:
    """Rings and spokes under all the points. A square sheet's corners would tower over them."""
    low, high = bounds(Z)
    centre, half = (low + high) / 2, (high - low) / 2
    if half.max() < 2 * half.min():
        half[:] = half.max()  # only a round sheet has a level rim
    reach = 1.02 * np.linalg.norm((Z - centre) / half, axis=1).max(initial=0.5)
    angles = np.linspace(0, 2 * np.pi, _SHEET_STEPS)
    rim = reach * half * np.column_stack([np.cos(angles), np.sin(angles)])
    rings = [centre + rim * k / _RINGS for k in range(1, _RINGS + 1)]
    ends = rim[: -1 : _SHEET_STEPS // _SPOKES]
    return _joined(rings + [np.linspace(centre, centre + end, _SHEET_STEPS // 3) for end in ends])


def lift_figure(above: Lifted, theme: Theme) -> go.Figure:
    training, solution = above.outcome.training, above.outcome.solution
    sheet = _sheet(training.Z)
    drawn = sheet[np.isfinite(sheet[:, 0])]
    floor, box = bounds(drawn), bounds(np.vstack([above.points, lifted(above.lift, drawn)]))

    def both(Z: Floats) -> tuple[Floats, Floats]:
        """Lifted, and spread over the box's floor."""
        spread = box[0, :2] + (Z - floor[0]) / (floor[1] - floor[0]) * (box[1] - box[0])[:2]
        return lifted(above.lift, Z), _at_height(spread, box[0, 2])

    traces = [_line(*both(sheet), color=tint(theme, "muted", 0.55), width=1.5)]
    traces += _points(above.outcome, *both(training.Z), theme)
    if solution and above.plane:
        curve = _level_line(sample(solution.function, _window(training), training.scaling), 0.0)
        boundary = both(training.scaling.to_model(curve))
        traces.append(_line(*boundary, color=COLOURS[theme]["ink"], width=6))
        traces += _planes(above.plane, box, theme, 0.2)
    return _space(theme, traces, box, LIFT_AXES[above.lift])


def _surface(grid: Grid, reach: float, theme: Theme) -> Trace:
    step = -(-len(grid.xs) // 120)
    heights = grid.values[::step, ::step].clip(-50 * reach, 50 * reach)
    shades = [tint(theme, "class0", 0.6), tint(theme, "muted", 0.1), tint(theme, "class1", 0.6)]
    return {
        "type": "surface",
        "x": grid.xs[::step].tolist(),
        "y": grid.ys[::step].tolist(),
        "z": heights.round(4).tolist(),
        "meta": {"z": np.zeros(heights.shape, int).tolist()},
        "colorscale": list(zip((0, 0.5, 1), shades, strict=True)),
        "cmin": -1.5,
        "cmax": 1.5,
        "opacity": 0.7,
        "showscale": False,
        "hoverinfo": "skip",
        "contours": {name: {"highlight": False} for name in "xyz"},
    }


def surface_figure(outcome: Outcome, theme: Theme) -> go.Figure:
    training, solution = outcome.training, outcome.solution
    window = _window(training)
    scores = solution.scores if solution else np.zeros(len(training.y))
    grid = sample(solution.function, window, training.scaling) if solution else None
    # Hills are kept whole, but a polynomial's soaring corners would flatten the rest.
    tallest = max(1.5, float(np.abs(scores).max(initial=0)))
    reach = 1.1 * float(np.clip(np.abs(grid.values).max() if grid else 0, tallest, 2 * tallest))
    box = _at_height(window.corners, np.array([-reach, reach]))
    traces = _points(outcome, _at_height(training.X, scores), _at_height(training.X, 0.0), theme)
    if grid:
        traces.append(_surface(grid, reach, theme))
        for level, colour in _LEVELS.items():
            line = _level_line(grid, level)
            stroke = {"color": COLOURS[theme][colour], "width": 4 if level else 7}
            traces.append(_line(_at_height(line, level), _at_height(line, 0.0), **stroke))
        traces += _planes(Hyperplane(np.array([0.0, 0, 1]), np.zeros(3), 0.0), box, theme, 0.08)
    return _space(theme, traces, box, (*map(as_text, axis_names(training.experiment)), "f(x)"))
