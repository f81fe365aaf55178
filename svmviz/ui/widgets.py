"""Streamlit widgets that mirror a value which the tab owns."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from svmviz.ui import state


def mirrored(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The keyword arguments that make a widget show `value` and report the user's changes."""
    # Assigning on every run would overwrite a choice that is still on its way here.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def setting(name: str) -> dict[str, Any]:
    """`mirrored`, for one field of the experiment."""
    value = getattr(state.experiment(), name)
    return mirrored(name, value, lambda chosen: state.change(**{name: chosen}))


def choice(label: str, options: dict[Any, str], **arguments: Any) -> Any:
    """A row of buttons of which one is always on."""
    return st.segmented_control(
        label, list(options), format_func=options.__getitem__, required=True, **arguments
    )
