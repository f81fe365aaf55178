"""What surrounds every page."""

from collections.abc import Callable

import streamlit as st

from svmviz.board.component import has_been_seen, page_style
from svmviz.board.routes import STATIC
from svmviz.text import tr
from svmviz.ui import jobs, language, state
from svmviz.ui.dialogs import dialog_is_open
from svmviz.ui.importing import claim_launched_file
from svmviz.ui.sidebar import sidebar
from svmviz.ui.tasks import needs_two_classes

_TOPIC_PAGES = ("maths", "kernels", "tuning")
_TWO_CLASS_PAGES = ("solvers", *_TOPIC_PAGES)


def run_page(pages: Callable[[], list[st.Page]]) -> None:
    st.set_page_config(
        page_title="svmviz", page_icon=STATIC / "icon.svg", layout="wide", initial_sidebar_state=272
    )
    all_pages = pages()
    page = st.navigation(all_pages, position="top")
    state.arrive(page, all_pages)
    st.html(f"<style>{page_style()}</style>")
    following = page.url_path in _TOPIC_PAGES or has_been_seen() or dialog_is_open()
    state.synchronise(language.chosen() is not None, following)
    claim_launched_file()
    sidebar(settings=page.url_path != "lessons")
    with jobs.only_on_show():
        if page.url_path not in _TWO_CLASS_PAGES or not needs_two_classes():
            page.run()


def apologise(error: Exception) -> bool:
    """Streamlit logs the traceback; the reader gets a sentence."""
    st.error(tr("svmviz could not work this out. Your points are safe: try Undo."))
    st.button(tr("Try again"), key="try-again")
    return True
