"""The cost experiment."""

from functools import partial

import streamlit as st

from svmviz.analysis.cost import Costs, measure
from svmviz.figures.cost import memory_figure, time_figure
from svmviz.scene.formulas import kernel_names
from svmviz.text import number, tr
from svmviz.ui import jobs, state
from svmviz.ui.widgets import chart, choice, theme

_JOB = "cost-job"


def _begin() -> None:
    experiment = state.experiment()
    kernel, C = experiment.kernel_function, experiment.C
    jobs.start(_JOB, (kernel, C), partial(measure, kernel, C, st.session_state.budget))


def _charts(costs: Costs) -> None:
    left, right = st.columns([3, 2])
    with left:
        chart(time_figure(costs, theme()), "cost-time", tr("Time against the number of points"))
    with right:
        chart(memory_figure(theme()), "cost-memory", tr("Memory against the number of points"))


def cost_panel() -> None:
    st.subheader(tr("What does it cost?"), anchor=False)
    st.write(
        tr(
            "Time each method on more and more moons, with the current kernel and C. A method "
            "drops out when it fails or its next fit would take too much of the budget."
        )
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        budgets = {seconds: f"{seconds} s" for seconds in (3, 10, 30)}
        choice(tr("Time budget"), budgets, default=10, key="budget")
        st.button(tr("Measure"), type="primary", on_click=_begin)
    job: jobs.Job[Costs] | None = st.session_state.get(_JOB)
    if job and job.running:
        jobs.show_progress(job, _charts)
    elif job:
        if not job.finished:
            st.info(tr("Cancelled. These are the fits that had finished."))
        if job.report:
            _charts(job.report)
        kernel, C = job.subject
        st.caption(
            tr(
                "Measured on this server with the {kernel} kernel and C = {C}. Dotted lines are "
                "extrapolated, not measured. SVC stops at its usual, looser tolerance, and SGD "
                "is approximate.",
                kernel=kernel_names()[kernel.name],
                C=number(C),
            )
        )
