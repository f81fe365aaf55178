"""The discrete choices that every page shares."""

from functools import partial
from typing import Any

import streamlit as st

from svmviz.data.presets import PRESETS
from svmviz.experiment.experiment import LIMITS, MAX_POINTS, OWN_DATA, Experiment, Source
from svmviz.scene.formulas import KERNEL_FORMULAS, kernel_names
from svmviz.text import tr
from svmviz.ui import state
from svmviz.ui.exporting import export_button
from svmviz.ui.importing import import_button
from svmviz.ui.language import language_switch
from svmviz.ui.sharing import share_button
from svmviz.ui.tasks import example_button, sub_problem_choice, task_choice
from svmviz.ui.widgets import choice, dropdown, mirrored, setting

_SIZES = (4, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 3000, MAX_POINTS)
_SEEDS = 2**32


def _load(name: str, value: Any) -> None:
    source = Source(**{**dict(state.experiment().source), name: value})
    state.change(**source.load())


def _data(source: Source) -> None:
    def field(name: str) -> dict[str, Any]:
        return mirrored(name, getattr(source, name), partial(_load, name))

    titles = {
        name: tr(preset.title)
        for name, preset in PRESETS.items()
        if preset.task == state.experiment().task or name in ("empty", source.data)
    }
    if source.data == OWN_DATA:
        titles = {OWN_DATA: tr("Your data"), **titles}
    dropdown(tr("Data"), "data", titles, source.data, partial(_load, "data"))
    if note := state.experiment().names.note:
        st.text(note)
    example_button(state.experiment())
    import_button()
    if source.data == OWN_DATA or not PRESETS[source.data].adjustable:
        return
    with st.container(horizontal=True, gap="medium"):
        st.select_slider(tr("Points"), sorted({*_SIZES, source.n}), width=100, **field("n"))
        st.slider(tr("Noise"), 0.0, 1.0, step=0.01, width=100, **field("noise"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input(tr("Seed"), 0, _SEEDS - 1, width=90, **field("seed"))
        st.button(
            tr("Resample"),
            on_click=_load,
            args=("seed", (source.seed + 1) % _SEEDS),
            width="stretch",
        )


def _model(experiment: Experiment) -> None:
    margins = {"hard": tr("Hard"), "soft": tr("Soft")}
    sub_problem_choice(experiment)
    if experiment.task in ("binary", "multi"):
        choice(tr("Margin"), margins, width="stretch", **setting("margin"))
    choice(tr("Kernel"), kernel_names(), width="stretch", **setting("kernel"))
    st.markdown(KERNEL_FORMULAS[experiment.kernel])
    with st.container(horizontal=True):
        if experiment.kernel == "poly":
            st.number_input(tr("Degree d"), *LIMITS["degree"], width=105, **setting("degree"))
        if experiment.kernel in ("poly", "sigmoid"):
            st.number_input(
                "coef0", *LIMITS["coef0"], step=0.5, format="%g", width=105, **setting("coef0")
            )
    st.toggle(
        tr("Standardise features"),
        help=tr("Give each feature mean 0 and standard deviation 1 before solving."),
        **setting("standardise"),
    )


def _extras(experiment: Experiment) -> None:
    # It opens when one of them is on, and does not fold itself under the user's hand.
    if experiment.holdout or experiment.balanced or experiment.probability:
        st.session_state["extras-used"] = True
    used = "extras-used" in st.session_state
    fold = st.expander(tr("Testing and weights"), used, key=f"extras-{used}", on_change="rerun")
    if not fold.open:
        return
    with fold:
        st.slider(
            tr("Held out for testing"),
            *LIMITS["holdout"],
            step=0.05,
            format="percent",
            help=tr("About this share of the points is drawn hollow and kept from the SVM."),
            **setting("holdout"),
        )
        st.toggle(
            tr("Balance classes"),
            help=tr("Multiply C by a weight for each class, so that both count the same in all."),
            **setting("balanced"),
        )
        st.toggle(
            tr("Show probabilities"),
            help=tr("Shade the board by a sigmoid fitted on cross-validated scores."),
            **setting("probability"),
        )


def sidebar(settings: bool) -> None:
    """`settings` is false on a page that does not show the tab's experiment."""
    with st.sidebar:
        with st.container(horizontal=True, vertical_alignment="center", key="brand"):
            st.html('<p class="svm-brand">svmviz</p>', width="content")
            language_switch()
        if settings and state.is_ready():
            task_choice(state.experiment())
            _data(state.experiment().source)
            _model(state.experiment())
            with st.container(horizontal=True):
                share_button()
                export_button()
            if state.experiment().task == "binary":
                _extras(state.experiment())
