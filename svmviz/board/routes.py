"""The board's own routes: its socket, the same service over HTTP, and its static files."""

import mimetypes
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from svmviz.board.endpoints import post_endpoint, socket_endpoint

STATIC = Path(__file__).with_name("static")
_PLOTLY = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"


def board_path() -> str:
    """Streamlit does not apply its base path to custom routes."""
    return "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")]), "board"])


class _Revalidated(StaticFiles):
    """Without this a browser could mix cached modules of two releases."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def board_routes() -> list[BaseRoute]:
    # Windows' registry can call .js plain text, and browsers refuse such a module.
    mimetypes.add_type("text/javascript", ".js")
    return [
        WebSocketRoute(f"{board_path()}/socket", socket_endpoint),
        Route(f"{board_path()}/ask", post_endpoint, methods=["POST"]),
        Route(f"{board_path()}/plotly.js", lambda _: FileResponse(_PLOTLY)),
        Mount(f"{board_path()}/static", _Revalidated(directory=STATIC)),
    ]
