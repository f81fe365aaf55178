"""What the pages with several topics share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from svmviz.board.component import board
from svmviz.experiment.links import from_fields
from svmviz.text import tr
from svmviz.ui import state
from svmviz.ui.reruns import undisturbed
from svmviz.ui.widgets import choice


@contextmanager
def topic_bar(topics: dict[str, str]) -> Iterator[str]:
    """A row of topics, kept in the link; the first is the default. Buttons go at its end."""
    linked = st.query_params.get("topic")
    with st.container(horizontal=True, horizontal_alignment="distribute", key="topic-bar"):
        topic = choice(
            tr("Topic"),
            {name: tr(title) for name, title in topics.items()},
            default=linked if linked in topics else next(iter(topics)),
            key="topic",
            label_visibility="collapsed",
            on_change=lambda: st.query_params.update(topic=st.session_state["topic"]),
        )
        with st.container(horizontal=True, width="content", gap="xsmall"):
            yield str(topic)


@contextmanager
def beside_board(**options: Any) -> Iterator[None]:
    """The panel to the right of the small board, whose `options` are in static/maths.js."""
    left, right = st.columns([2, 3], gap="medium")
    with left:
        board("maths", **options)
    with right, st.container(key="topic-panel"):
        yield


@undisturbed()
def _place(page: str, example: dict[str, Any]) -> bool:
    """Whether the experiment had to change."""
    current, opening = state.experiment(), from_fields({})
    visited = st.session_state.setdefault("visited", set())
    placed_by, placed = st.session_state.get("placed-example", (page, None))
    untouched = (current == opening and page not in visited) or (
        current == placed and placed_by != page
    )
    visited.add(page)
    if not untouched or "data" in st.query_params:
        return False
    wanted = opening.patched(**example)
    st.session_state["placed-example"] = page, wanted
    if wanted != current:
        state.change(**dict(wanted))
    return wanted != current


def open_on(page: str, **example: Any) -> None:
    """Put the page's own example in place of one that the reader neither chose nor changed.

    The app's opening example is replaced only once, so that Undo can bring it back, and never
    when a link asks for it.
    """
    state.draft()  # the page ends here until there is one
    if _place(page, example):
        st.rerun()
