"""Streamlit widgets that mirror a value which the tab owns."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from svmviz.scene.palette import Theme
from svmviz.text.catalogue import current_language
from svmviz.ui import state


def mirrored(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The keyword arguments that make a widget show `value` and report the user's changes."""
    # The browser reports a choice by its label, so another language needs another widget.
    name = f"{key}-{current_language()}"
    history = st.session_state.setdefault("mirrored", {})
    version, shown = history.get(name, (0, value))
    if value != shown and st.session_state.get(f"{name}-{version}", value) != value:
        # So does a change from elsewhere. A rerun already on its way still carries the old
        # value, which the same widget would take for the user's choice.
        version += 1
    history[name], key = (version, value), f"{name}-{version}"
    # Assigning on every run would overwrite a choice that is still on its way here.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    # A widget whose code loads late misses that assignment, and starts from its default.
    return {"key": key, "value": value, "on_change": lambda: on_change(st.session_state[key])}


def setting(name: str) -> dict[str, Any]:
    """`mirrored`, for one field of the experiment."""
    value = getattr(state.experiment(), name)
    return mirrored(name, value, lambda chosen: state.change(**{name: chosen}))


def choice(label: str, options: dict[Any, str], **arguments: Any) -> Any:
    """A row of buttons of which one is always on."""
    if "value" in arguments:
        arguments["default"] = arguments.pop("value")
    return st.segmented_control(
        label, list(options), format_func=options.__getitem__, required=True, **arguments
    )


def dropdown(label: str, options: dict[Any, str], value: Any, **arguments: Any) -> Any:
    keys = list(options)
    if report := arguments.get("on_change"):
        # When the options have just changed, the browser can report one that is gone.
        arguments["on_change"] = lambda: st.session_state[arguments["key"]] in options and report()
    return st.selectbox(
        label, keys, keys.index(value), options.__getitem__, filter_mode=None, **arguments
    )


def theme() -> Theme:
    return state.draft().theme


def chart(figure: go.Figure, key: str, description: str, **arguments: Any) -> Any:
    """Show a figure in our own palette. `description` is for those who cannot see it."""
    config = {"displayModeBar": False, "displaylogo": False}
    return st.plotly_chart(figure, theme=None, key=key, config=config, alt=description, **arguments)
