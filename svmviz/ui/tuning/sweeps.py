"""What the grid and the curves share: their values, their job, and adopting a clicked cell."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from svmviz.analysis.grid import Cell, GridResult, Plan, search
from svmviz.analysis.validation import fold_numbers
from svmviz.experiment.experiment import LIMITS, Experiment
from svmviz.experiment.training import Training
from svmviz.text import tr
from svmviz.ui import jobs, state
from svmviz.ui.widgets import chart

_FIRST_DECADE = {"C": -2, "gamma": -3}
_DECADES = 6


def ladder(name: str, fine: bool = True, shift: int = 0) -> tuple[float, ...]:
    """Six decades of C or γ, moved by `shift` decades: 1, 10, 100… or 1, 3, 10, 30…"""
    first, (low, high) = _FIRST_DECADE[name] + shift, LIMITS[name]
    values = [float(f"{digit}e{first + k}") for k in range(_DECADES + 1) for digit in (1, 3)][:-1]
    return tuple(value for value in values[:: 1 if fine else 2] if low <= value <= high)


def tunable(experiment: Experiment) -> list[str]:
    """The settings that matter to this kernel and margin."""
    applies = {"C": experiment.margin == "soft", "gamma": experiment.kernel != "linear"}
    return [name for name in applies if applies[name]]


def nothing_to_tune() -> None:
    st.info(tr("A linear hard margin has neither C nor γ, so there is nothing to search."))
    st.button(tr("Use a soft margin"), on_click=lambda: state.change(margin="soft"))


def sweep(
    key: str,
    values: dict[str, Sequence[float]],
    meanwhile: Callable[[GridResult], None] | None = None,
) -> GridResult | None:
    """Cross-validate `values`; a setting that is not among them keeps the board's value."""
    experiment = state.experiment()
    training = Training.of(experiment)
    fold_numbers(training.y)  # refuses too few points before any job starts
    # The board's own C and γ stay out of the plan, so adopting a cell recomputes nothing.
    plan = Plan(
        tuple(values.get("C", [experiment.cost])),
        tuple(values.get("gamma", [experiment.gamma])),
        experiment.model_copy(update={"gamma": 1.0}).kernel_function,
        experiment.standardise,
        experiment.class_weight,
        on_training=len(values) == 1,
    )
    subject = plan, experiment.points, experiment.sides, experiment.holdout
    work = partial(search, training.X, training.y, plan, bystanders=training.bystanders)
    return jobs.result(key, subject, work, meanwhile)


def settings_of(grid: GridResult, cell: Cell) -> dict[str, Any]:
    """The fields that were searched, as that cell has them."""
    axes: dict[str, Sequence[Any]] = {"C": grid.C, "gamma": grid.gamma}
    return {name: axes[name][k] for name, k in zip(axes, cell, strict=True) if len(axes[name]) > 1}


def clickable(figure: go.Figure, grid: GridResult, key: str, description: str) -> None:
    def adopt() -> None:
        for point in st.session_state[key].selection.points[-1:]:
            if "customdata" in point:
                cell = divmod(int(point["customdata"][0]), len(grid.gamma))
                state.change(**settings_of(grid, cell))

    chart(figure, key, description, on_select=adopt, selection_mode="points")


def explain_faults(grid: GridResult) -> None:
    if grid.faults:
        count = tr(
            "Settings with no score: {count} of {all}.",
            count=len(grid.faults),
            all=np.size(grid.scores),
        )
        st.warning(" ".join([count, *list(dict.fromkeys(grid.faults.values()))[:2]]))
