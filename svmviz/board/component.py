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
    return "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))


def bridge(
    key: str, session: str, patches: list[dict[str, Any]], spoken: str | None, remember: bool
) -> None:
    """The invisible link between Streamlit and the tab; its `draft` appears under `key`.

    `spoken` is the language that the tab already has the strings of. `remember` says that the
    reader chose the current one.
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
    data = {"kind": "bridge", "config": config, "session": session, "patches": patches}
    _component()(key=key, data=json.loads(encode(data)), on_draft_change=lambda: None)


def board(kind: str, **options: Any) -> None:
    """One of the layouts in static/main.js, showing the tab's experiment."""
    data = {"kind": kind, "language": current_language(), **options}
    _component()(key=f"board-{kind}", data=json.loads(encode(data)))


def has_been_seen(container: str) -> bool:
    """Inside the container with this key: whether it has been scrolled to, on this page."""
    seen = bool(st.session_state.get("lookout", {}).get("seen"))
    data = {"kind": "lookout", "container": container, "seen": seen}
    _component()(key="lookout", data=data, on_seen_change=lambda: None)
    return seen
