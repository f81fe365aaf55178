"""Mount the JavaScript side in a Streamlit page."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from svmviz.board.protocol import encode
from svmviz.board.routes import STATIC, board_path
from svmviz.experiment.experiment import LIMITS, MAX_POINTS
from svmviz.experiment.schema import MAX_COORDINATE
from svmviz.scene.comparison import METHOD_NAMES
from svmviz.scene.palette import COLOURS, SYMBOLS
from svmviz.text import tr
from svmviz.text.catalogue import current_language, translations

# The modules import each other, so they come from the static route and not from Streamlit.
_LOADER = """
const main = import(new URL(%s, location.href).href);
export default function (component) {
  const mounted = main.then(module => module.mount(component));
  return () => mounted.then(unmount => unmount());
}
"""


@cache
def _component() -> Callable[..., Any]:
    loader = _LOADER % json.dumps(f"{board_path()}/static/main.js")
    return st.components.v2.component("svmviz", js=loader, isolate_styles=False)


@cache
def page_style() -> str:
    sheets = "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
    return " ".join(sheets.split())  # Streamlit would otherwise dedent it on every run


def bridge(
    key: str,
    session: str,
    patches: list[dict[str, Any]],
    spoken: str | None,
    remember: bool,
    following: bool,
) -> None:
    """The invisible link between Streamlit and the tab; its `draft` appears under `key`.

    `spoken` is the language that the tab already has the strings of. `remember` says that the
    reader chose the current one. `following` asks for a draft after every edit.
    """
    config = {
        "language": current_language(),
        "remember": remember,
        "methods": {method: tr(name) for method, name in METHOD_NAMES.items()},
        "colours": COLOURS,
        "symbols": [outline for _, outline in SYMBOLS],
        "limits": LIMITS,
        "maxPoints": MAX_POINTS,
        "maxCoordinate": MAX_COORDINATE,
    }
    if spoken != current_language():
        config["strings"] = translations(current_language())
    data = {
        "kind": "bridge",
        "config": config,
        "session": session,
        "patches": patches,
        "following": following,
    }
    _component()(key=key, data=json.loads(encode(data)), on_draft_change=lambda: None)


def board(kind: str, **options: Any) -> None:
    """One of the layouts in static/main.js, showing the tab's experiment."""
    data = {"kind": kind, "language": current_language(), **options}
    _component()(key=f"board-{kind}", data=json.loads(encode(data)))


def lookout(container: str) -> None:
    """Put this inside the container with that key, to learn when it `has_been_seen`."""
    data = {"kind": "lookout", "container": container, "seen": has_been_seen()}
    _component()(key="lookout", data=data, on_seen_change=lambda: None)


def has_been_seen() -> bool:
    """Whether the reader has scrolled to this page's lookout."""
    return bool(st.session_state.get("lookout", {}).get("seen"))
