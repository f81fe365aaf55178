"""SGD's own settings, folded away in the sidebar."""

import streamlit as st

from svmviz.experiment.experiment import LIMITS
from svmviz.text import number, tr
from svmviz.ui import state
from svmviz.ui.widgets import choice, setting

_STEPS = tuple(10.0**power for power in range(-4, 7))


def sgd_settings() -> None:
    experiment = state.experiment()
    if experiment.task not in ("binary", "multi"):
        return
    fold = st.sidebar.expander(tr("SGD settings"), key="sgd-fold", on_change="rerun")
    if not fold.open:
        return
    with fold:
        schedules = {"adaptive": tr("Ours"), "pegasos": "Pegasos", "constant": tr("Constant")}
        choice(
            tr("Step size"),
            schedules,
            width="stretch",
            help=tr("Ours adapts to the spread of the data. Pegasos uses 1/(λt)."),
            **setting("schedule"),
        )
        if experiment.schedule == "constant":
            steps = sorted({*_STEPS, experiment.step})
            st.select_slider(tr("Constant step η"), steps, format_func=number, **setting("step"))
        st.number_input(
            tr("Epochs"),
            *LIMITS["epochs"],
            placeholder=tr("automatic"),
            help=tr("Passes over all the points."),
            **setting("epochs"),
        )
        st.number_input(tr("Batch size"), *LIMITS["batch"], **setting("batch"))
        st.number_input(tr("Shuffle seed"), *LIMITS["shuffle"], **setting("shuffle"))
