"""Which language a session speaks: its link's, else its last choice, else its browser's."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz.text import tr
from svmviz.text.catalogue import LANGUAGES, set_default_language
from svmviz.ui.widgets import choice, mirrored

_CHOSEN = "chosen-language"
_COOKIE = "svmviz-language"  # written by static/main.js


def chosen() -> str | None:
    """The language that the reader asked for in this session, if any."""
    if _CHOSEN not in st.session_state:
        linked = st.query_params.get("lang", "").lower()
        st.session_state[_CHOSEN] = linked if linked in LANGUAGES else None
    return st.session_state[_CHOSEN]


def _of_this_session() -> str:
    if get_script_run_ctx(suppress_warning=True) is None:
        return "en"
    if "language" not in st.session_state:
        browser = (st.context.locale or "").partition("-")[0].lower()
        wishes = (chosen(), st.context.cookies.get(_COOKIE), browser)
        st.session_state["language"] = next((wish for wish in wishes if wish in LANGUAGES), "en")
    return st.session_state["language"]


# Callbacks and dialogs run outside the page's script, so no `with` block could cover them.
set_default_language(_of_this_session)


def _switch(language: str) -> None:
    st.session_state["language"] = st.session_state[_CHOSEN] = language
    if "lang" in st.query_params:
        st.query_params["lang"] = language


def language_switch() -> None:
    choice(
        tr("Language"),
        {code: code.upper() for code in LANGUAGES},
        label_visibility="collapsed",
        size="small",
        **mirrored("language-switch", _of_this_session(), _switch),
    )
