"""A scene as a Plotly figure: the board's picture, for charts and notebooks."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.experiment.experiment import Experiment
from svmviz.figures.groups import point_groups
from svmviz.figures.style import as_text, axis, class_marker, figure
from svmviz.scene.palette import COLOURS, Theme, tint
from svmviz.scene.parts import Mark, Paths, Scene
from svmviz.scene.readouts import axis_names
from svmviz.text import tr

Layers = frozenset[str]
OUTLINES: Layers = frozenset({"regions", "boundary", "margins", "support", "always"})
EVERYTHING: Layers = OUTLINES | {"slack", "wrong"}


def line_trace(paths: Paths, **line: Any) -> dict[str, Any]:
    x, y = np.insert(paths.points, paths.starts[1:-1].astype(np.intp), np.nan, axis=0).T
    return {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip", "showlegend": False}


def _regions(scene: Scene, theme: Theme, layers: Layers) -> list[dict[str, Any]]:
    return [
        {
            "type": "path",
            "path": "".join(
                "M" + "L".join(f"{x:.12g},{y:.12g}" for x, y in line.tolist()) + "Z"
                for line in shape.paths.lines()
            ),
            "fillcolor": tint(theme, shape.fill.colour, shape.fill.strength, shape.fill.sheer),
            "fillrule": "evenodd",
            "line": {"width": 0},
            "layer": "below",
        }
        for shape in scene.shapes
        if shape.fill and shape.fill.layer in layers and len(shape.paths.points)
    ]


def _points(
    experiment: Experiment, scene: Scene, theme: Theme, layers: Layers, size: float
) -> list[dict[str, Any]]:
    points, colours = experiment.points, COLOURS[theme]
    x1, x2 = np.array(points.x1), np.array(points.x2)
    rings = [
        ("support", Mark.SUPPORT, "circle-open", "ink"),
        ("wrong", Mark.WRONG, "x-thin-open", "wrong"),
        ("always", Mark.BLAMED, "circle-open", "wrong"),
    ]
    traces: list[dict[str, Any]] = []
    for layer, mark, symbol, colour in rings:
        if layer in layers and (rows := scene.marks & mark > 0).any():
            marker = {"symbol": symbol, "size": 1.9 * size, "color": colours[colour]}
            ring = {"marker": marker, "hoverinfo": "skip", "showlegend": False}
            traces.append({"x": x1[rows], "y": x2[rows], "mode": "markers", **ring})
    held = scene.marks & Mark.HELD_OUT > 0
    unused = scene.marks & Mark.UNUSED > 0
    for group in point_groups(experiment):
        rows, name = group.rows, as_text(group.name)
        solid = class_marker(theme, group.symbol, size) | {
            "opacity": 0.35 if unused[rows].all() else 1
        }
        hollow = solid | {
            "color": colours["paper"],
            "line": {"color": solid["color"], "width": 1.3},
        }
        kinds = (
            (rows & ~held, solid, name),
            (rows & held, hollow, tr("{name}, held out", name=name)),
        )
        traces += [
            {"x": x1[shown], "y": x2[shown], "mode": "markers", "marker": dot, "name": label}
            for shown, dot, label in kinds
            if shown.any()
        ]
    return traces


def scene_figure(
    experiment: Experiment,
    scene: Scene,
    theme: Theme = "light",
    height: int = 420,
    aspect: float = 1.0,
    layers: Layers = OUTLINES,
) -> go.Figure:
    """`aspect` is how many x₂ units are drawn as long as one x₁ unit."""
    lines = [
        line_trace(
            shape.paths,
            color=COLOURS[theme][shape.stroke.colour],
            width=shape.stroke.width,
            dash="5px,4px" if shape.stroke.dashed else "solid",
        )
        for shape in scene.shapes
        if shape.stroke and shape.stroke.layer in layers
    ]
    size = float(np.clip(2 + 0.15 * height / np.sqrt(max(len(experiment.points), 1)), 3, 10))
    box, (across, up) = scene.box, map(as_text, axis_names(experiment))
    fixed: dict[str, Any] = {"constrain": "domain", "zeroline": False, "showgrid": False}
    return figure(
        theme,
        lines + _points(experiment, scene, theme, layers, size),
        height,
        shapes=_regions(scene, theme, layers),
        xaxis=axis(theme, across, range=[box.xmin, box.xmax], **fixed),
        yaxis=axis(
            theme, up, range=[box.ymin, box.ymax], scaleanchor="x", scaleratio=1 / aspect, **fixed
        ),
    )
