"""What the dialog shows of a file. The file's own words go out only as escaped text."""

from html import escape
from typing import Literal

import numpy as np
import streamlit as st

from svmviz.data.files.labels import label_text
from svmviz.data.files.numerals import STORED
from svmviz.data.files.points import Scatter, stratified_rows
from svmviz.data.files.table import Column, Table, shortened
from svmviz.figures.style import as_text, axis, class_marker, figure
from svmviz.scene.palette import COLOURS, tint
from svmviz.text import tr
from svmviz.ui.widgets import chart, theme

_ROWS = 4
_COLUMNS = 40
_POINTS = 400


def say(text: str, tone: Literal["muted", "warning", "wrong"] = "muted") -> None:
    """Like st.info or st.error, which would read the text as Markdown."""
    style = (
        f"margin:0;padding:.4rem .7rem;border-radius:.4rem;overflow-wrap:anywhere;"
        f"background:{tint(theme(), tone, 0.12)}"
    )
    role = "alert" if tone == "wrong" else "status"
    st.html(f'<p role="{role}" style="{style}">{escape(text)}</p>')


def _cell(column: Column, row: int) -> str:
    """A number as it was understood, or else the text."""
    if column.numbers is not None and not np.isnan(column.numbers[row]):
        return label_text(float(column.numbers[row]))
    return "" if column.text is None else column.text.iloc[row].removesuffix(STORED)


def first_rows(table: Table) -> None:
    columns = table.columns[:_COLUMNS]
    style = f"padding:.1rem .6rem;border-bottom:1px solid {COLOURS[theme()]['rule']}"

    def line(tag: str, cells: list[str]) -> str:
        inner = (f'<{tag} style="{style}">{escape(shortened(cell))}</{tag}>' for cell in cells)
        return f"<tr>{''.join(inner)}</tr>"

    lines = [line("th", [column.name for column in columns])]
    lines += [line("td", [_cell(c, row) for c in columns]) for row in range(min(_ROWS, len(table)))]
    label = escape(tr("First rows"))
    st.html(
        f'<div tabindex="0" style="overflow-x:auto"><table aria-label="{label}" '
        'style="border-collapse:collapse;white-space:nowrap;font-size:.87rem;text-align:left;'
        f'min-width:100%">{"".join(lines)}</table></div>'
    )


def preload_chart() -> None:
    """Plotly takes a browser most of a second to load: let that pass while a file is chosen."""
    st.html("<style>.st-key-import-preload { display: none }</style>")
    chart(figure(theme(), [], 10), "import-preload", tr("An empty chart"))


def scatter_chart(scatter: Scatter) -> None:
    rows = stratified_rows(scatter.classes, _POINTS)
    X, classes = scatter.X[rows], scatter.classes[rows]
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": X[classes == code, 0],
            "y": X[classes == code, 1],
            "name": as_text(shortened(name)),
            "marker": class_marker(theme(), code if scatter.names else 1, 7),
            "hoverinfo": "skip",
        }
        for code, name in enumerate(scatter.names or [""])
    ]
    across, up = (axis(theme(), as_text(shortened(n)), fixedrange=True) for n in scatter.axes)
    picture = figure(theme(), traces, 250, xaxis=across, yaxis=up)
    chart(picture, "import-chart", tr("A preview of the chosen columns"))
