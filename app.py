"""The entry point: `streamlit run app.py`, or the `svmviz` command."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from svmviz.board.isolation import Isolated
from svmviz.board.origin import SameOrigin
from svmviz.board.routes import board_routes
from svmviz.text import tr
from svmviz.ui.deep_links import page_routes
from svmviz.ui.shell import apologise, run_page
from svmviz.ui.startup import lifespan


def pages() -> list[st.Page]:
    return [
        st.Page("pages/playground.py", title=tr("Playground"), default=True),
        st.Page("pages/solvers.py", title=tr("Solvers")),
        st.Page("pages/maths.py", title=tr("The maths")),
        st.Page("pages/kernels.py", title=tr("Kernels")),
        st.Page("pages/tuning.py", title=tr("Tuning")),
        st.Page("pages/lessons.py", title=tr("Lessons")),
    ]


def main() -> None:
    run_page(pages)


# Given a script path instead of a callable, Streamlit would serve pages/ without the shared shell.
app = st.App(
    main,
    routes=[*board_routes(), *page_routes(Path(__file__).with_name("pages"))],
    middleware=[Middleware(SameOrigin), Middleware(Isolated)],
    lifespan=lifespan,
    on_script_error=apologise,
)
