"""The “Your file…” dialog. The experiment changes only when its last button is pressed."""

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz.data.files.dataset import AmbiguousNumber
from svmviz.data.files.limits import MAX_MEGABYTES
from svmviz.data.files.points import stray_notes
from svmviz.data.files.table import shortened
from svmviz.text import tr
from svmviz.ui.dialogs import close_dialog, dialog_button
from svmviz.ui.importing import choices
from svmviz.ui.importing.preview import first_rows, preload_chart, say, scatter_chart
from svmviz.ui.importing.upload import Upload, current, put_on_board, remember
from svmviz.ui.uploader import uploader
from svmviz.ui.widgets import choice

DIALOG = "import"
_FILE = "import-file"
_TEXT = "import-text"
# Pasted text comes over the socket, within `server.maxMessageSize`.
_MAX_PASTED = 4_000_000


def _take_file() -> None:
    if file := st.session_state[_FILE]:
        remember(Upload(file.name, file.getvalue()))
        # Streamlit would keep its own copy until the session ends.
        _forget_transfer(file.file_id)


def _forget_transfer(file_id: str) -> None:
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def _take_text() -> None:
    if (text := st.session_state[_TEXT]).strip():
        remember(Upload(tr("Pasted table"), text))


def _ask() -> None:
    st.write(tr("One row for each point, with two columns of numbers and, for classes, a label."))
    ways = {"file": tr("Upload a file"), "text": tr("Paste a table")}
    way = choice(tr("Source"), ways, value="file", key="import-way", label_visibility="collapsed")
    if way == "file":
        uploader(
            tr("CSV, TSV, text, xlsx or LIBSVM"), MAX_MEGABYTES, key=_FILE, on_change=_take_file
        )
    else:
        with st.form("import-paste", border=False):
            st.text_area(
                tr("Cells copied from a spreadsheet, or lines of text"),
                key=_TEXT,
                height=200,
                max_chars=_MAX_PASTED,
                placeholder=tr("hours, mark, result\n6.0, 6.5, pass\n2.5, 3.0, fail"),
            )
            st.form_submit_button(tr("Read the table"), on_click=_take_text, type="primary")
    st.caption(tr("Your rows stay in memory. They are never saved on the server."))
    preload_chart()


def _heading(upload: Upload) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        name, table = shortened(upload.name, 60), upload.table
        if table is not None:
            name = tr(
                "{name} · rows: {rows:,} · columns: {columns:,}",
                name=name,
                rows=len(table),
                columns=len(table.columns),
            )
        st.text(name, width="stretch")
        if table is not None and table.label is None:
            with st.popover(tr("Read differently")):
                choices.header_choice(upload, table)
                choices.decimal_choice(upload, "options")
        st.button(tr("Another file"), on_click=remember, args=(None,))


def _review(upload: Upload) -> None:
    _heading(upload)
    if upload.table is not None:
        first_rows(upload.table)
    controls, result = st.columns(2, gap="medium")
    with controls:
        choices.sheet_choice(upload)
        if upload.table is not None:
            choices.task_choice(upload, upload.table)
            choices.column_choices(upload, upload.table)
    try:
        data = upload.dataset()
        with controls:
            choices.class_choices(upload, data)
        scatter = upload.scatter(data)
    except ValueError as error:
        with result if upload.table is not None else st.container():
            say(str(error), "wrong")
            if isinstance(error, AmbiguousNumber):
                choices.decimal_choice(upload, "question")
        return
    with result:
        scatter_chart(scatter)
        if scatter.notes:
            say(" ".join(scatter.notes))
        for note in stray_notes(data):
            say(note, "warning")

    def accept() -> None:
        put_on_board(scatter)
        close_dialog(DIALOG)

    result.button(
        tr("Put on the board"),
        key="import-accept",
        on_click=accept,
        type="primary",
        width="stretch",
    )


def _body() -> None:
    upload = current()
    if upload is not None and upload.table is None and not upload.sheets:
        say(f"{shortened(upload.name, 60)}: {upload.fault}", "wrong")
    if upload is None or (upload.table is None and not upload.sheets):
        _ask()
    else:
        _review(upload)


def import_button() -> None:
    icon = ":material/upload_file:"
    dialog_button(DIALOG, tr("Your file…"), tr("Your own data"), _body, "large", icon)
