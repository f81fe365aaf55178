"""The frame of the Tuning page: the board, and the one topic that is in sight."""

import streamlit as st

from svmviz.analysis.validation import TooFewPoints
from svmviz.model.errors import NoSolution
from svmviz.text import later, tr
from svmviz.ui.topics import beside_board, open_on, topic_bar
from svmviz.ui.tuning import course, curves, grid, imbalance, probability, scaling, testing

TOPICS = {
    "grid": later("Grid search"),
    "curves": later("Under- and overfitting"),
    "test": later("Test set"),
    "scaling": later("Scaling"),
    "probability": later("Probability"),
    "imbalance": later("Imbalance"),
}
_PANELS = {
    "grid": grid,
    "curves": curves,
    "test": testing,
    "scaling": scaling,
    "probability": probability,
    "imbalance": imbalance,
}


def show_topic(topic: str) -> None:
    try:
        _PANELS[topic].show()
    except (TooFewPoints, NoSolution) as failure:
        st.info(str(failure))


def tuning_page() -> None:
    open_on("tuning")
    with topic_bar(TOPICS) as topic:
        st.button(tr("Run the course example"), on_click=course.load)
    with beside_board(tool="probe"):
        show_topic(topic)
