"""What the pages with several topics share."""

from collections.abc import Callable

import streamlit as st

from svmviz.experiment.links import from_fields
from svmviz.text import tr
from svmviz.ui import state
from svmviz.ui.widgets import choice


def choose_topic(topics: dict[str, str]) -> str:
    """A row of topics, kept in the link. The first is the default."""
    linked = st.query_params.get("topic")
    topic = choice(
        tr("Topic"),
        {name: tr(title) for name, title in topics.items()},
        default=linked if linked in topics else next(iter(topics)),
        key="topic",
        label_visibility="collapsed",
        on_change=lambda: st.query_params.update(topic=st.session_state["topic"]),
    )
    return str(topic)


def open_on(page: str, load_example: Callable[[], None]) -> None:
    """Replace the untouched opening example, once only, so that Undo can bring it back."""
    experiment = state.experiment()
    if st.session_state.get(f"{page}-opened"):
        return
    st.session_state[f"{page}-opened"] = True
    if experiment == from_fields({}):
        load_example()
        st.rerun()
