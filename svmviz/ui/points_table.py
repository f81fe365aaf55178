"""The sortable table of all points, in which they can also be typed and corrected."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from pydantic import ValidationError

from svmviz.board.component import has_been_seen, lookout
from svmviz.experiment.experiment import MAX_POINTS, Experiment, Points, Row
from svmviz.experiment.schema import explain
from svmviz.scene.table import class_choices, point_columns
from svmviz.text import tr
from svmviz.ui import state

_CONTAINER = "points-table"
_EDITS = "table-edits"
_GRID_PIXELS = 400


def _rewrite(change: Callable[[dict[int, Row]], None]) -> None:
    rows = {row[0]: row for row in state.experiment().points.rows()}
    change(rows)
    try:
        state.change(points=Points.from_rows(list(rows.values())))
    except ValidationError as error:
        st.toast(explain(error))


def _correct(key: str, shown: Experiment) -> None:
    """`shown` is what the table held, since edits arrive by position."""
    edits, ids = st.session_state[key], shown.points.ids
    numbers = {name: number for number, name in class_choices(shown).items()}

    def change(rows: dict[int, Row]) -> None:
        for position, cells in edits["edited_rows"].items():
            typed = {name: value for name, value in cells.items() if value is not None}
            if row := rows.get(ids[position]):
                point, x1, x2, label = row
                label = numbers.get(typed.get("class", ""), label)
                rows[point] = (point, typed.get("x1", x1), typed.get("x2", x2), label)

    _rewrite(change)
    # A new key drops the editor's own memory of the edit, which would hide a later drag or undo.
    st.session_state[_EDITS] = st.session_state.get(_EDITS, 0) + 1


def _add() -> None:
    x1, x2, label = (st.session_state.get(f"new-{name}", 1) for name in ("x1", "x2", "class"))
    if len(state.experiment().points) >= MAX_POINTS:
        message = tr(
            "The board holds at most {limit} points. Erase some to add more.", limit=MAX_POINTS
        )
        st.toast(message)
        return

    def change(rows: dict[int, Row]) -> None:
        point = max(rows, default=-1) + 1
        rows[point] = (point, x1, x2, label)

    _rewrite(change)


def _new_point(choices: dict[int, str]) -> None:
    with (
        st.form("new-point", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        for name, symbol in (("x1", "x₁"), ("x2", "x₂")):
            label = tr("New {axis}", axis=symbol)
            st.number_input(label, value=0.0, format="%g", key=f"new-{name}", width=110)
        if choices:
            st.selectbox(
                tr("Class"), list(choices), 1, choices.__getitem__, key="new-class", width=170
            )
        st.form_submit_button(tr("Add the point"), on_click=_add)


def _grid(experiment: Experiment) -> None:
    columns, choices = point_columns(state.task_outcome()), class_choices(experiment)
    config: dict[str, Any] = {
        key: st.column_config.Column(name) for key, (name, _) in columns.items()
    }
    config |= {
        key: st.column_config.NumberColumn(columns[key][0], required=True) for key in ("x1", "x2")
    }
    if choices:
        config["class"] = st.column_config.SelectboxColumn(
            columns["class"][0], options=list(choices.values()), required=True
        )
    key = f"points-{st.session_state.get(_EDITS, 0)}"
    st.data_editor(
        pd.DataFrame({key: values for key, (_, values) in columns.items()}),
        column_config=config,
        disabled=[name for name in columns if name not in ("x1", "x2", "class")],
        hide_index=True,
        height=_GRID_PIXELS,
        key=key,
        on_change=_correct,
        args=(key, experiment),
        alt=tr("All points"),
    )


def points_table() -> None:
    experiment = state.experiment()
    with st.container(key=_CONTAINER):
        st.subheader(tr("All points"), anchor=False)
        st.caption(
            tr("Click a heading to sort, or double-click a coordinate or a class to correct it.")
        )
        # The grid needs a solve of its own, and is the slowest thing on the page to draw.
        lookout(_CONTAINER)
        if has_been_seen():
            _grid(experiment)
        else:
            st.space(_GRID_PIXELS)
        _new_point(class_choices(experiment))
