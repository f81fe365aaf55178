"""What every Plotly figure shares with the board: palette, symbols and type."""

import html
from typing import Any

import plotly.graph_objects as go

from svmviz.scene.palette import COLOURS, SYMBOLS, Theme, class_colour, tint


def as_text(text: str) -> str:
    """Plotly reads some HTML in its labels, so a user's own words go through this."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def class_marker(theme: Theme, class_number: int, size: float = 9) -> dict[str, Any]:
    colours = COLOURS[theme]
    return {
        "symbol": SYMBOLS[class_number][0],
        "color": colours[class_colour(class_number)],
        "size": size,
        "line": {"color": colours["paper"], "width": size / 12},
    }


def curve(theme: Theme, x: Any, y: Any, name: str, colour: str, **style: Any) -> dict[str, Any]:
    line = {"color": COLOURS[theme][colour], "width": 2} | style
    return {"x": x, "y": y, "name": name, "mode": "lines", "line": line, "hoverinfo": "skip"}


def axis(theme: Theme, title: str | None = None, **settings: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 6, "font": {"size": 13}},
        "gridcolor": tint(theme, "ink", 0.08, sheer=True),
        "zerolinecolor": COLOURS[theme]["rule"],
        "exponentformat": "power",
        "automargin": True,
        **settings,
    }


def figure(theme: Theme, data: list[dict[str, Any]], height: int = 340, **layout: Any) -> go.Figure:
    """A figure from plain dictionaries, which is far quicker than from Plotly's trace classes."""
    colours = COLOURS[theme]
    defaults = {
        "template": {},
        "height": height,
        "paper_bgcolor": colours["paper"],
        "plot_bgcolor": colours["paper"],
        "font": {
            "family": "Source Sans, system-ui, sans-serif",
            "size": 13,
            "color": colours["ink"],
        },
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hovermode": "closest",
    }
    return go.Figure({"data": data, "layout": defaults | layout})
