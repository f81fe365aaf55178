"""Time and memory against the number of points."""

from typing import Any

import plotly.graph_objects as go

from svmviz.analysis.cost import SIZES, Costs, gram_bytes
from svmviz.figures.style import axis, figure
from svmviz.scene.comparison import METHOD_NAMES
from svmviz.scene.palette import COLOURS, Theme
from svmviz.text import tr


def _size_axis(theme: Theme) -> dict[str, Any]:
    return axis(theme, tr("points m"), type="log", range=[1.9, 6.1], dtick=1)


def time_figure(costs: Costs, theme: Theme) -> go.Figure:
    styles = {method: (tr(name), method) for method, name in METHOD_NAMES.items()} | {
        "svc": ("scikit-learn SVC", "muted"),
        "linear_sgd": (tr("Linear SGD"), "class1"),
    }
    traces: list[dict[str, Any]] = []
    for contender, (name, role) in styles.items():
        if not (measured := costs.seconds[contender]):
            continue
        colour, last = COLOURS[theme][role], max(measured)
        shared = {"legendgroup": contender, "hovertemplate": "%{x:,}: %{y:.3~s}s"}
        solid = {"mode": "lines+markers", "line": {"color": colour}, "name": name}
        traces.append({"x": list(measured), "y": list(measured.values()), **solid, **shared})
        if last < SIZES[-1] and (end := costs.extrapolated(contender, SIZES[-1])):
            dotted = {
                "mode": "lines",
                "line": {"color": colour, "dash": "dot", "width": 1.2},
                "name": tr("{method}, extrapolated", method=name),
                "hoverlabel": {"namelength": -1},
                "showlegend": False,
            }
            traces.append({"x": [last, SIZES[-1]], "y": [measured[last], end], **dotted, **shared})
    times = {1e-4: "0.1 ms", 1e-2: "10 ms", 1: "1 s", 60: "1 min", 3600: "1 h", 86400: "24 h"}
    up = axis(
        theme, tr("time of one fit"), type="log", tickvals=[*times], ticktext=[*times.values()]
    )
    return figure(theme, traces, 400, xaxis=_size_axis(theme), yaxis=up)


def memory_figure(theme: Theme) -> go.Figure:
    lines = [
        (tr("Gram matrix, 8m² bytes"), [gram_bytes(size) for size in SIZES], "ink"),
        (tr("The points, 16m bytes"), [16 * size for size in SIZES], "class1"),
    ]
    traces = [
        {
            "x": SIZES,
            "y": values,
            "name": name,
            "mode": "lines",
            "line": {"color": COLOURS[theme][role]},
            "hovertemplate": "%{x:,}: %{y:.3~s}B",
        }
        for name, values, role in lines
    ]
    sizes = {1e3: "1 kB", 1e6: "1 MB", 1e9: "1 GB", 1e12: "1 TB"}
    up = axis(
        theme, tr("memory, calculated"), type="log", tickvals=[*sizes], ticktext=[*sizes.values()]
    )
    return figure(theme, traces, 400, xaxis=_size_axis(theme), yaxis=up)
