"""The frame of the kernels page. Only the topic in sight is computed."""

import streamlit as st

from svmviz.board.component import board
from svmviz.experiment.experiment import Source
from svmviz.text import later, tr
from svmviz.ui import state
from svmviz.ui.kernels import four, trick
from svmviz.ui.topics import choose_topic, open_on
from svmviz.ui.widgets import choice

TOPICS = {
    "lift": later("The lift"),
    "trick": later("The trick in numbers"),
    "four": later("Four kernels"),
    "gram": later("The Gram matrix"),
    "predict": later("Predicting without w"),
}


def _load_circles() -> None:
    state.change(**Source(data="circles", noise=0.1).load())


def _lift() -> None:
    views = {
        "bowl": "φ = (x₁, x₂, x₁² + x₂²)",
        "squares": "φ = (x₁², √2·x₁x₂, x₂²)",
        "surface": tr("Your kernel's score, as a surface"),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        view = choice(
            tr("What to lift by"), views, default="bowl", key="lift", label_visibility="collapsed"
        )
        if view != "surface":
            st.caption(tr("Here φ takes the place of the sidebar's kernel."), width="content")
    board("lift", view=view)


def kernels_page() -> None:
    open_on("kernels", _load_circles)
    with st.container(horizontal=True):
        topic = choose_topic(TOPICS)
        st.space("stretch")
        st.button(tr("Load the circles"), on_click=_load_circles)
    if state.experiment().standardise and topic not in ("trick", "four"):
        st.caption(tr("Standardising is on, so φ and K are given the standardised points."))
    if topic == "lift":
        _lift()
    elif topic == "trick":
        trick.show(state.experiment().kernel_function, state.draft().theme)
    elif topic == "four":
        four.show(state.experiment(), state.draft().theme)
    else:
        board(topic)
