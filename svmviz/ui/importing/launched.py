"""The file of `svmviz FILE`, which waits in memory for the one tab that has its ticket."""

import secrets
from pathlib import Path

import streamlit as st

from svmviz.data.files.points import stray_notes
from svmviz.data.files.reader import read_bytes
from svmviz.experiment.experiment import OWN_DATA
from svmviz.text import tr
from svmviz.ui import state
from svmviz.ui.dialogs import open_dialog
from svmviz.ui.importing.dialog import DIALOG
from svmviz.ui.importing.upload import Upload, put_on_board, remember
from svmviz.ui.reruns import undisturbed

_SEEN = "import-ticket"
_waiting: dict[str, Upload] = {}


def hold(path: Path) -> None:
    """Read the file, or raise a ValueError. What only needs a choice is left to the dialog."""
    upload = Upload(path.name, read_bytes(path))
    if upload.table is None:
        raise ValueError(upload.fault)
    _waiting[secrets.token_urlsafe(24)] = upload


def ticket_fragment() -> str:
    """What to add to the address of the launching tab. No server or proxy sees a fragment."""
    return next((f"#ticket={ticket}" for ticket in _waiting), "")


@undisturbed()
def _claim(ticket: str) -> None:
    st.session_state[_SEEN] = ticket
    upload = _waiting.pop(ticket, None)
    if upload is None:
        if state.experiment().source.data != OWN_DATA:
            st.toast(tr("This address opens its file only once. Use “Your file…” to open it here."))
        return
    remember(upload)
    try:
        data = upload.dataset()
        put_on_board(upload.scatter(data), *stray_notes(data))
    except ValueError:
        open_dialog(DIALOG)


def claim_launched_file() -> None:
    """Call this once the tab's draft has arrived."""
    ticket = state.draft().ticket if state.is_ready() else None
    if ticket and st.session_state.get(_SEEN) != ticket:
        _claim(ticket)
        st.rerun()
