"""The C-γ heat map, and the curves along one of its axes."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.curves import diagnose
from svmviz.analysis.grid import GridResult
from svmviz.figures.style import axis, figure
from svmviz.model.arrays import Floats
from svmviz.scene.palette import COLOURS, Theme, tint
from svmviz.text import number, percent, tr

_MOST_WRITTEN = 7  # columns that leave room for a number in each cell


def score_text(grid: GridResult, i: int, j: int) -> str:
    if np.isnan(grid.scores[i, j]):
        return tr("no score")
    return f"{percent(grid.scores[i, j])} ± {percent(grid.errors[i, j])}"


def _place(value: float, values: Sequence[Any]) -> float:
    """Where a value lies among a logarithmic axis's cells; NaN beyond them."""
    places = np.arange(len(values))
    return float(np.interp(np.log(value), np.log(values), places, np.nan, np.nan))


def _targets(x: Any, y: Any, hints: Sequence[str], cells: Sequence[int]) -> dict[str, Any]:
    """Invisible markers that take the hover and the click, as a heat map cannot be selected."""
    return {
        "x": x,
        "y": y,
        "mode": "markers",
        "marker": {"size": 24, "symbol": "square", "color": "rgba(0,0,0,0)"},
        "customdata": [[cell] for cell in cells],
        "hovertext": hints,
        "hoverinfo": "text",
        "showlegend": False,
    }


def _clickable(theme: Theme, data: list[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    """Plotly would otherwise fade everything that was not clicked."""
    steady = {"unselected": {"marker": {"opacity": 1}}}
    data = [trace if "type" in trace else trace | steady for trace in data]
    hover = {"bgcolor": COLOURS[theme]["panel"], "font": {"color": COLOURS[theme]["ink"]}}
    return figure(theme, data, height, hoverlabel=hover, hoverdistance=80, **layout)


def heat_map(grid: GridResult, C: float, gamma: float, theme: Theme) -> go.Figure:
    """C and `gamma` are the board's."""
    colours, scores, (rows, columns) = COLOURS[theme], grid.scores, grid.scores.shape
    written = columns <= _MOST_WRITTEN

    def marks(cells: Any, name: str, symbol: str, size: int) -> dict[str, Any]:
        i, j = np.reshape(list(cells), (-1, 2)).T
        marker = {"symbol": symbol, "size": size, "color": colours["ink"]}
        shown = {"mode": "markers", "marker": marker, "name": name, "hoverinfo": "skip"}
        return {"x": j + 0.33 * written, "y": i + 0.25 * written, **shown}

    def cells_axis(title: str, values: Sequence[Any]) -> dict[str, Any]:
        ticks = {"tickvals": list(range(len(values))), "ticktext": list(map(number, values))}
        plain = {"showgrid": False, "zeroline": False, "fixedrange": True}
        return axis(theme, title, range=[-0.5, len(values) - 0.5], **ticks, **plain)

    # The differences that matter are near the top, so most of the colour is spent there.
    stops = (0, 0.03), (0.6, 0.16), (0.87, 0.36), (1, 0.7)
    texts = [["" if np.isnan(score) else percent(score) for score in row] for row in scores]
    data = [
        {
            "type": "heatmap",
            "z": scores,
            "colorscale": [[at, tint(theme, "primal", strength)] for at, strength in stops],
            "colorbar": {"tickformat": ".0%", "thickness": 10, "outlinewidth": 0, "xpad": 4},
            "xgap": 2,
            "ygap": 2,
            "hoverinfo": "skip",
            "text": texts,
            "texttemplate": "%{text}" if written else "",
            "textfont": {"color": colours["ink"], "size": 13},
        },
        marks(grid.faults, tr("no score"), "x-thin-open", 9),
    ]
    if grid.progress == 1 and grid.best:
        others = [cell for cell in np.argwhere(grid.near_best) if tuple(cell) != grid.best]
        name = tr("best, on the edge") if any(grid.edge) else tr("best")
        data.append(marks([grid.best], name, "star", 15))
        data.append(marks(others, tr("within noise of the best"), "circle", 6))
    x, y = _place(gamma, grid.gamma), _place(C, grid.C)
    if np.isfinite(x + y):
        frame = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * 0.47
        line = {"mode": "lines", "line": {"color": colours["focus"], "width": 3}}
        here = {"name": tr("on the board"), "hoverinfo": "skip"}
        data.append({"x": x + frame[0], "y": y + frame[1], **line, **here})
    cells = list(np.ndindex(rows, columns))
    hints = [
        f"C = {number(grid.C[i] or np.inf)}, γ = {number(grid.gamma[j])}<br>"
        + score_text(grid, i, j)
        for i, j in cells
    ]
    data.append(_targets([j for _, j in cells], [i for i, _ in cells], hints, range(len(cells))))
    axes = {"xaxis": cells_axis("γ", grid.gamma), "yaxis": cells_axis("C", grid.C)}
    return _clickable(theme, data, 360 if rows < _MOST_WRITTEN else 430, showlegend=True, **axes)


def _zones(curve: GridResult, x: Floats, theme: Theme) -> dict[str, Any]:
    """Shade each run of under- or overfitting, and name the longest run of each."""
    edges = np.concatenate([[x[0] - 0.2], (x[1:] + x[:-1]) / 2, [x[-1] + 0.2]])
    looks = {"under": (tr("underfits"), "warning"), "over": (tr("overfits"), "wrong")}
    runs = [
        (verdict, [k for k, _ in run])
        for verdict, run in groupby(enumerate(diagnose(curve)), lambda pair: pair[1])
        if verdict in looks
    ]
    shapes, names = [], {}
    for verdict, run in sorted(runs, key=lambda pair: len(pair[1])):
        (name, colour), left, right = looks[verdict], edges[run[0]], edges[run[-1] + 1]
        shade = {"fillcolor": tint(theme, colour, 0.1), "line": {"width": 0}, "layer": "below"}
        shapes.append({"x0": left, "x1": right, "yref": "paper", "y0": 0, "y1": 1, **shade})
        font = {"color": COLOURS[theme][colour]}
        words = {"text": name, "font": font, "showarrow": False, "yanchor": "middle"}
        names[verdict] = {"x": (left + right) / 2, "yref": "paper", "y": 0.33, **words}
    return {"shapes": shapes, "annotations": list(names.values())}


def curve_figure(curve: GridResult, along_C: bool, current: float, theme: Theme) -> go.Figure:
    """Accuracies above and support vectors below, for a grid with one row or one column."""
    colours, symbol = COLOURS[theme], "C" if along_C else "γ"
    values = np.array(curve.C if along_C else curve.gamma, float)
    x, scores, errors = np.log10(values), curve.scores.ravel(), curve.errors.ravel()
    training, support = (each.mean(axis=-1).ravel() for each in (curve.training, curve.support))

    def line(y: Floats, name: str, colour: str, dash: str = "solid") -> dict[str, Any]:
        style = {"line": {"color": colours[colour], "dash": dash}, "marker": {"size": 5}}
        return {"x": x, "y": y, "name": name, "mode": "lines+markers", "hoverinfo": "skip", **style}

    scored = np.flatnonzero(np.isfinite(scores)).tolist()
    hints = [
        "<br>".join(
            [
                f"{symbol} = {number(values[k])}",
                tr("validation: {accuracy}", accuracy=percent(scores[k])),
                tr("training: {accuracy}", accuracy=percent(training[k])),
                tr("support vectors: {count}", count=number(support[k], 3)),
            ]
        )
        for k in scored
    ]
    bars = {"array": errors, "thickness": 1, "width": 2, "color": colours["primal"]}
    data = [
        line(training, tr("training"), "ink", "dot"),
        line(scores, tr("validation"), "primal") | {"error_y": bars},
        line(support, "", "muted") | {"yaxis": "y2", "showlegend": False},
        _targets(x[scored], scores[scored], hints, scored),
        _targets(x[scored], support[scored], hints, scored) | {"yaxis": "y2"},
    ]
    zones = _zones(curve, x, theme)
    here = {"type": "line", "line": {"color": colours["focus"], "width": 2}, "yref": "paper"}
    zones["shapes"].append(
        {"x0": np.log10(current), "x1": np.log10(current), "y0": 0, "y1": 1, **here}
    )
    decades = np.arange(np.ceil(x[0]), x[-1] + 0.01)[:: 1 + int(np.ptp(x) // 5)]
    ticks = {"tickvals": decades, "ticktext": [number(10**decade) for decade in decades]}
    fixed: dict[str, Any] = {"fixedrange": True, "zeroline": False}
    return _clickable(
        theme,
        data,
        410,
        xaxis=axis(theme, symbol, anchor="y2", range=[x[0] - 0.2, x[-1] + 0.2], **ticks, **fixed),
        yaxis=axis(theme, tr("accuracy"), domain=[0.38, 1], tickformat=".0%", **fixed),
        yaxis2=axis(theme, tr("support vectors"), domain=[0, 0.28], rangemode="tozero", **fixed),
        **zones,
    )
