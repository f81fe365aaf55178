"""Dialogs that stay open while the tab's commits rerun the whole page."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

_OPEN = "open-dialog"  # Streamlit shows one at a time


def dialog_is_open() -> bool:
    return _OPEN in st.session_state


def open_dialog(name: str) -> None:
    st.session_state[_OPEN] = name


def close_dialog(name: str) -> None:
    if st.session_state.get(_OPEN) == name:
        del st.session_state[_OPEN]


def dialog_button(
    name: str,
    label: str,
    title: str,
    body: Callable[[], None],
    width: Literal["medium", "large"] = "medium",
    icon: str | None = None,
) -> None:
    def until_closed() -> None:
        # A dialog's widgets rerun only the dialog, and it takes a whole run to remove it.
        if st.session_state.get(_OPEN) != name:
            st.rerun()
        body()

    st.button(label, icon=icon, on_click=open_dialog, args=(name,), width="stretch")
    if st.session_state.get(_OPEN) == name:
        st.dialog(title, width=width, on_dismiss=partial(close_dialog, name))(until_closed)()
