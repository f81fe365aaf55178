"""Streamlit widgets that mirror a value which the tab owns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, Literal

import plotly.graph_objects as go
import streamlit as st

from svmviz.scene.palette import Theme
from svmviz.text.catalogue import current_language
from svmviz.ui import state


@dataclass
class _Shown:
    """What one widget in the browser holds."""

    key: str = field(compare=False)
    value: Any
    language: str
    options: Any


def mirrored(
    name: str, value: Any, on_change: Callable[[Any], None], options: Any = None
) -> dict[str, Any]:
    """The keyword arguments that make a widget show `value` and report the user's changes.

    The browser resends every widget's last value, by its label, with each run. So a widget is
    never reassigned or relabelled: a change from elsewhere, or of `options`, makes a new one.
    """
    wanted = _Shown(f"{name}-{token_hex(4)}", value, current_language(), options)
    widgets = st.session_state.setdefault("mirrored", {})
    if widgets.get(name) != wanted:
        widgets[name] = wanted
    shown = widgets[name]

    def report() -> None:
        if (chosen := st.session_state.get(shown.key, shown.value)) != shown.value:
            shown.value = chosen
            on_change(chosen)

    return {"key": shown.key, "value": value, "on_change": report}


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


def dropdown(
    label: str,
    name: str,
    options: dict[Any, str],
    value: Any,
    on_change: Callable[[Any], None],
    searchable: bool = False,
) -> None:
    """A mirrored list, which is empty while `value` is not among its options."""
    widget, keys = mirrored(name, value, on_change, options), list(options)
    index = keys.index(value) if widget.pop("value") in keys else None
    filter_mode: Literal["fuzzy"] | None = "fuzzy" if searchable else None
    st.selectbox(label, keys, index, options.__getitem__, filter_mode=filter_mode, **widget)


def theme() -> Theme:
    return state.draft().theme


def chart(figure: go.Figure, key: str, description: str, **arguments: Any) -> Any:
    """Show a figure in our own palette. `description` is for those who cannot see it."""
    config = {"displayModeBar": False, "displaylogo": False}
    return st.plotly_chart(figure, theme=None, key=key, config=config, alt=description, **arguments)
