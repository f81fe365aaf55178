"""The Share dialog: a link, its QR code, and saved experiments."""

import ipaddress
from urllib.parse import urlsplit

import segno
import streamlit as st

from svmviz.experiment.experiment import OWN_DATA
from svmviz.experiment.links import MAX_LINK, MAX_QR_LINK, to_link
from svmviz.experiment.snapshot import CannotOpen, Snapshot, from_file, to_file
from svmviz.text import tr
from svmviz.ui import state
from svmviz.ui.dialogs import close_dialog, dialog_button
from svmviz.ui.uploader import uploader
from svmviz.ui.widgets import choice


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _link_options() -> dict[str, str]:
    looks = {
        "all": tr("The whole app"),
        "present": tr("A presentation"),
        "board": tr("The board alone"),
    }
    show = choice(tr("It opens as"), looks, default="all", key="link-show")
    return {} if show == "all" else {"show": show}


def _link(snapshot: Snapshot) -> None:
    own_rows = snapshot.experiment.source.data == OWN_DATA
    if own_rows and not st.checkbox(tr("Put my rows in the link")):
        st.caption(tr("Anyone who has that link can read the points and their names."))
        return
    base = (st.context.url or "").rstrip("/")
    base = base.removesuffix(f"/{snapshot.page}") if snapshot.page else base
    link = to_link(snapshot, base, **_link_options())
    if len(link) > MAX_LINK:
        st.info(tr("These points are too many for a link. Save the experiment as a file instead."))
        return
    st.code(link, language=None)
    if _is_local(base):
        st.warning(
            tr(
                "This address works only on this computer. To share it with a room, start "
                "`svmviz --host 0.0.0.0` and open the address that it gives for other computers."
            )
        )
    if len(link) > MAX_QR_LINK:
        st.caption(tr("The link is too long for a QR code that would scan from a projector."))
        return
    picture = segno.make_qr(link, error="l").png_data_uri(scale=10)
    alt = tr("QR code of the link")
    st.html(f'<img class="svm-qr" src="{picture}" alt="{alt}">')


def _saved_files(snapshot: Snapshot) -> None:
    st.write(tr("One small file keeps the points, the settings and the view."))
    st.download_button(
        tr("Save the experiment"),
        to_file(snapshot),
        "experiment.svmviz.json",
        "application/json",
        on_click="ignore",
        type="primary",
        width="stretch",
    )
    upload = uploader(tr("Open a saved experiment"), 1, type="json")
    if upload:
        try:
            state.restore(from_file(upload.getvalue()))
        except CannotOpen as error:
            st.error(tr("This file cannot be opened."))
            st.text(str(error))
        else:
            close_dialog("share")
            st.rerun()


def _dialog() -> None:
    link, files = st.tabs([tr("Link"), tr("Save or open")])
    with link, st.container(key="link"):
        _link(state.snapshot())
    with files:
        _saved_files(state.snapshot())


def share_button() -> None:
    dialog_button("share", tr("Share"), tr("Share this scene"), _dialog)
