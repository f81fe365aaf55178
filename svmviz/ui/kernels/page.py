"""The frame of the kernels page. Only the topic in sight is computed."""

import streamlit as st

from svmviz.board.component import board
from svmviz.experiment.experiment import Source
from svmviz.text import later, tr
from svmviz.ui import state
from svmviz.ui.kernels import four, trick
from svmviz.ui.topics import open_on, topic_bar
from svmviz.ui.widgets import theme

TOPICS = {
    "lift": later("The lift"),
    "trick": later("The trick in numbers"),
    "four": later("Four kernels"),
    "gram": later("The Gram matrix"),
    "predict": later("Predicting without w"),
}


def kernels_page() -> None:
    circles = Source(data="circles", noise=0.1).load()
    open_on("kernels", **circles)
    with topic_bar(TOPICS) as topic:
        st.button(tr("Load the circles"), on_click=state.change, kwargs=circles)
    experiment = state.experiment()
    if topic == "trick":
        trick.show(experiment.kernel_function, theme())
    elif topic == "four":
        four.show(experiment, theme())
    else:
        if experiment.standardise:
            st.caption(tr("Standardising is on, so φ and K are given the standardised points."))
        board(topic)
