"""The Gram matrix, the size of φ, and a small picture of one kernel's SVM."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.feature_maps import feature_count
from svmviz.analysis.similarity import SortedGram, evenly_chosen
from svmviz.experiment.experiment import Points
from svmviz.experiment.training import Outcome, Training
from svmviz.figures.board import scene_figure
from svmviz.figures.style import as_text, axis, figure
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window
from svmviz.scene.palette import COLOURS, Theme, class_colour
from svmviz.scene.readouts import class_name
from svmviz.text import tr

MOST_DRAWN = 500
_THUMBNAIL = (300, 230)


def gram_figure(gram: SortedGram, training: Training, theme: Theme) -> go.Figure:
    colours, m = COLOURS[theme], len(gram.K)
    reach, signed = float(np.abs(gram.K).max()) or 1.0, bool(gram.K.min() < 0)
    shades = [colours[name] for name in ("good", "paper", "focus")][not signed :]
    heatmap = {
        "type": "heatmap",
        "z": gram.K.astype(np.float32 if 1e-30 < reach < 1e30 else np.float64),
        "zmin": -reach if signed else 0,
        "zmax": reach,
        "colorscale": list(zip(np.linspace(0, 1, len(shades)), shades, strict=True)),
        "colorbar": {"title": {"text": "K"}, "thickness": 12, "exponentformat": "power"},
        "hovertemplate": "K = %{z:.4g}<extra></extra>",
    }
    split = int(np.count_nonzero(training.y[gram.rows] < 0))
    blocks = [(k, a - 0.5, b - 0.5) for k, (a, b) in enumerate([(0, split), (split, m)]) if b > a]
    frames = [
        {"type": "rect", "x0": a, "y0": a, "x1": b, "y1": b}
        | {"line": {"color": colours[class_colour(k)], "width": 2}}
        for k, a, b in blocks
    ]
    names = [as_text(class_name(training.experiment, k)) for k, _, _ in blocks]
    sides = axis(
        theme,
        tickvals=[(a + b) / 2 for _, a, b in blocks],
        ticktext=[tr("class {name}", name=name) for name in names],
        constrain="domain",
        showgrid=False,
        zeroline=False,
        fixedrange=True,
    )
    down = {"autorange": "reversed", "scaleanchor": "x", "tickangle": -90}
    return figure(theme, [heatmap], shapes=frames, xaxis=sides, yaxis=sides | down)


def size_figure(n: int, degree: int, theme: Theme) -> go.Figure:
    """The length of φ against the degree, for `n` features and a few other counts."""
    degrees, traces, notes = list(range(1, 11)), [], []
    for features in sorted({2, 10, 100, 1000, n}):
        sizes = [float(feature_count(features, d)) for d in degrees]
        colour = COLOURS[theme]["focus" if features == n else "muted"]
        marker = {"size": [12 if (features, d) == (n, degree) else 4 for d in degrees]}
        traces.append(
            {"x": degrees, "y": sizes, "name": f"n = {features}", "mode": "lines+markers"}
            | {"line": {"color": colour, "width": 3 if features == n else 1}, "marker": marker}
        )
        notes.append(
            {"x": 10.1, "y": np.log10(sizes[-1]), "text": f"n = {features}", "xanchor": "left"}
            | {"showarrow": False, "font": {"color": colour}}
        )
    return figure(
        theme,
        traces,
        250,
        showlegend=False,
        annotations=notes,
        xaxis=axis(theme, tr("Degree d"), tickvals=degrees, range=[0.8, 10.1]),
        margin={"l": 8, "r": 76, "t": 8, "b": 8},
        yaxis=axis(theme, tr("Length of φ"), type="log"),
    )


def thumbnail(outcome: Outcome, theme: Theme) -> go.Figure:
    """The SVM of all the points, under at most `MOST_DRAWN` of them."""
    training = outcome.training
    scene = compose(outcome, Window.around(training.X, *_THUMBNAIL, training.scaling.unit), Focus())
    drawn = training.subset(evenly_chosen(training.y, MOST_DRAWN))
    points = Points.of(drawn.X, np.take(training.experiment.points.classes, drawn.rows))
    picture = scene_figure(
        training.experiment.model_copy(update={"points": points}),
        replace(scene, marks=scene.marks[drawn.rows]),
        theme,
        _THUMBNAIL[1],
        aspect=float(training.scaling.unit[1] / training.scaling.unit[0]),
    )
    bare = {"visible": False}
    margin = dict.fromkeys("lrtb", 0)
    return picture.update_layout(showlegend=False, xaxis=bare, yaxis=bare, margin=margin)
