"""What scores are worth: the ROC curve, Platt's sigmoid and its reliability."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.calibration import Calibration, reliability
from svmviz.figures.style import axis, class_marker, curve, figure
from svmviz.model.arrays import Floats
from svmviz.scene.palette import COLOURS, Theme
from svmviz.scene.probability import EVEN_COLOUR
from svmviz.text import tr

_HEIGHT = 330
_SHARE: dict[str, Any] = {"range": [-0.05, 1.05], "fixedrange": True, "dtick": 0.25}


def _diagonal(theme: Theme, name: str) -> dict[str, Any]:
    return curve(theme, [0, 1], [0, 1], name, "muted", width=1, dash="dot")


def roc_figure(
    false_rate: Floats, true_rate: Floats, at_zero: tuple[float, float], theme: Theme
) -> go.Figure:
    """`at_zero` is the pair of rates for the threshold f = 0."""
    marker = {"size": 12, "color": COLOURS[theme]["focus"]}
    data = [
        _diagonal(theme, tr("guessing")),
        curve(theme, false_rate, true_rate, tr("every threshold"), "primal"),
        {"x": at_zero[:1], "y": at_zero[1:], "name": "f = 0", "mode": "markers", "marker": marker},
    ]
    return figure(
        theme,
        data,
        _HEIGHT,
        xaxis=axis(theme, tr("false alarms, as a share of class −1"), tickformat=".0%", **_SHARE),
        yaxis=axis(theme, tr("found, as a share of class +1"), tickformat=".0%", **_SHARE),
    )


def sigmoid_figure(calibration: Calibration, theme: Theme) -> go.Figure:
    scores, even = calibration.scores, calibration.even_score
    x = np.linspace(min(scores.min(), -1), max(scores.max(), 1), 300)
    data = [
        curve(theme, x, calibration(x), "", "primal") | {"showlegend": False},
        curve(theme, [0, 0], [0, 1], "f = 0", "ink", width=1.5),
    ]
    if even is not None and x[0] <= even <= x[-1]:
        data.append(curve(theme, [even, even], [0, 1], "p = 0.5", EVEN_COLOUR, width=1.5))
    for number in (0, 1):
        own = scores[(calibration.y > 0) == number]
        dots = {"marker": class_marker(theme, number, 7), "opacity": 0.7, "showlegend": False}
        data.append(
            {"x": own, "y": np.full(len(own), number), "mode": "markers", "hoverinfo": "x", **dots}
        )
    return figure(
        theme,
        data,
        _HEIGHT,
        showlegend=True,
        xaxis=axis(theme, tr("cross-validated score f"), zeroline=False),
        yaxis=axis(theme, tr("probability of +1, p"), **_SHARE),
    )


def reliability_figure(p: Floats, y: Floats, theme: Theme) -> go.Figure:
    mean, share, counts = reliability(p, y)
    bands = {
        "mode": "lines+markers",
        "marker": {"size": 6 + 16 * np.sqrt(counts / counts.max()), "opacity": 1},
        "hovertext": [tr("points: {count}", count=count) for count in counts],
        "hoverinfo": "text",
    }
    data = [
        _diagonal(theme, tr("perfect")),
        curve(theme, mean, share, tr("groups of points"), "primal", width=1) | bands,
    ]
    return figure(
        theme,
        data,
        _HEIGHT,
        xaxis=axis(theme, tr("predicted probability"), **_SHARE),
        yaxis=axis(theme, tr("share that really are +1"), **_SHARE),
    )
