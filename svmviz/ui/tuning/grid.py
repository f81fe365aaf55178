"""Grid search: a heat map over C and γ, or a curve where there is only one of them."""

import streamlit as st

from svmviz.analysis.grid import Cell, GridResult
from svmviz.figures.grid import curve_figure, heat_map, score_text
from svmviz.text import number, tr
from svmviz.ui import state
from svmviz.ui.tuning import course
from svmviz.ui.tuning.sweeps import (
    clickable,
    explain_faults,
    ladder,
    nothing_to_tune,
    settings_of,
    sweep,
    tunable,
)
from svmviz.ui.widgets import chart, choice, mirrored, theme

_SYMBOLS = {"C": "C", "gamma": "γ"}
_MOST_FOR_FINE = 1000  # points
_SHIFT = 3  # decades


def _values(names: list[str]) -> dict[str, tuple[float, ...]]:
    experiment, size = state.experiment(), "fine"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(tr("5-fold cross-validated accuracy. Click to try a setting."))
        st.space("stretch")
        if len(names) == 2:
            quick = experiment.kernel == "rbf" and len(experiment.points) <= _MOST_FOR_FINE
            chosen = st.session_state.get("grid-size", "fine" if quick else "coarse")
            size = choice(
                tr("Grid"),
                {"course": "4×4", "coarse": "7×7", "fine": "13×13"},
                **mirrored("grid-size-choice", chosen, course.set_grid_size),
                label_visibility="collapsed",
            )
    if size == "course":
        return course.GRID
    return {name: ladder(name, size == "fine", _shifts().get(name, 0)) for name in names}


def _shifts() -> dict[str, int]:
    return st.session_state.setdefault("grid-shifts", {})


def _shift(shifts: dict[str, int]) -> None:
    if st.session_state.get("grid-size") == "course":
        course.set_grid_size("fine")
    else:
        _shifts().update(shifts)


def _edge(grid: GridResult) -> None:
    if not any(grid.edge):
        return
    if grid.near_best.all():
        st.info(tr("Every setting here scores about the same."))
        return
    shifts = {
        name: _shifts().get(name, 0) + _SHIFT * side
        for name, side in zip(_SYMBOLS, grid.edge, strict=True)
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            tr("⚠ The best is on the grid's edge, so a better setting may lie beyond it."),
            width="stretch",
        )
        if all(len(ladder(name, False, shift)) > 3 for name, shift in shifts.items()):
            st.button(tr("Look further"), on_click=_shift, args=(shifts,))


def _best(grid: GridResult, best: Cell) -> None:
    settings = settings_of(grid, best)
    written = ", ".join(f"{_SYMBOLS[name]} = {number(value)}" for name, value in settings.items())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            tr(
                "Best: **{settings}**, with accuracy **{score}**.",
                settings=written,
                score=score_text(grid, *best),
            ),
            width="stretch",
        )
        if any(_shifts().values()):
            st.button(tr("Reset the range"), on_click=_shifts().clear)
        st.button(tr("Use the best"), type="primary", on_click=lambda: state.change(**settings))


def show() -> None:
    experiment = state.experiment()
    if not (names := tunable(experiment)):
        nothing_to_tune()
        return
    values, description = _values(names), tr("Cross-validated accuracy of each setting")

    def so_far(grid: GridResult) -> None:
        if len(names) == 2:
            chart(heat_map(grid, experiment.C, experiment.gamma, theme()), "so-far", description)

    if not (grid := sweep("grid-job", dict(values), so_far)):
        return
    course.adopt_best(grid)
    if len(names) == 2:
        figure = heat_map(grid, experiment.C, experiment.gamma, theme())
    else:
        figure = curve_figure(grid, names == ["C"], getattr(experiment, names[0]), theme())
    clickable(figure, grid, "grid", description)
    if grid.best:
        _best(grid, grid.best)
        _edge(grid)
    explain_faults(grid)
    course.explain(grid)
    st.caption(
        tr(
            "± is one standard error over the folds; “within noise” is within that of the best. "
            "The best of many scores is a little lucky, so confirm it on a test set."
        )
    )
    if experiment.standardise:
        st.caption(tr("Each fold is standardised by its own training points."))
