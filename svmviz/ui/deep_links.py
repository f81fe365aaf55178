"""Serve Streamlit's index page at each page's own address, told where its server is.

Left to itself it probes `/solvers/_stcore/health` first, which is slower and logs an error.
"""

from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Route

from svmviz.board.routes import board_path

_HINT = '<script>window.__streamlit = {BACKEND_BASE_URL: new URL(".", location).href}</script>'


def page_routes(folder: Path) -> list[BaseRoute]:
    index = (Path(st.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    hinted = index.replace("</head>", f"{_HINT}</head>", 1)

    async def serve(request: Request) -> HTMLResponse:
        return HTMLResponse(hinted, headers={"Cache-Control": "no-cache"})

    base = board_path().removesuffix("board")
    return [Route(base + script.stem, serve) for script in folder.glob("*.py")]
