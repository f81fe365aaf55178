"""The Export dialog. A file is made when its button is pressed, and not before."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from svmviz.experiment.recordings import Mode
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.tasks import solve_task
from svmviz.experiment.training import Method
from svmviz.figures.exports.code.cells import as_notebook, as_script
from svmviz.figures.exports.code.program import program
from svmviz.figures.exports.table import points_csv
from svmviz.scene.comparison import METHOD_NAMES
from svmviz.text import tr
from svmviz.text.catalogue import current_language, speaking
from svmviz.ui import state
from svmviz.ui.dialogs import dialog_button
from svmviz.ui.reruns import giving_way
from svmviz.ui.widgets import choice, theme


def _download(label: str, name: str, mime: str, make: Callable[[], bytes | str]) -> None:
    language = current_language()

    def translated() -> bytes | str:
        with speaking(language):  # Streamlit calls this in another thread
            return make()

    st.download_button(
        label, translated, name, mime, on_click="ignore", type="primary", width="stretch"
    )


def _method(snapshot: Snapshot, default: Method) -> Method:
    names = {method: tr(name) for method, name in METHOD_NAMES.items()}
    if snapshot.experiment.task in ("regression", "novelty"):
        names = {method: name for method, name in names.items() if method in ("smo", "auto")}
    return choice(tr("Method"), names, value=default, key=f"export-method-{default}-{len(names)}")


def _picture(snapshot: Snapshot) -> None:
    from svmviz.figures.exports.slide import picture  # matplotlib is slow to import

    method = (
        _method(snapshot, "dual")
        if snapshot.page == "solvers" and snapshot.experiment.task == "binary"
        else "auto"
    )
    outcome = giving_way(partial(solve_task, snapshot.experiment, method, state.task_outcome()))
    colours = theme()
    with st.spinner(tr("Drawing…")):
        png = picture(snapshot, outcome, colours, "png")
    st.image(png, width="stretch", output_format="PNG", alt=tr("The picture to be saved"))
    with st.container(horizontal=True):
        _download(tr("Save as PNG"), "svm.png", "image/png", lambda: png)
        _download(
            tr("Save as SVG"),
            "svm.svg",
            "image/svg+xml",
            lambda: picture(snapshot, outcome, colours, "svg"),
        )


def _replay(snapshot: Snapshot) -> None:
    from svmviz.figures.exports.replay import replay_page

    st.write(tr("One web page that plays a real run, with captions. It works offline."))
    method, colours = _method(snapshot, "smo"), theme()
    modes = {"solve": tr("The solver's steps"), "stream": tr("Points arriving")}
    mode: Mode = "solve"
    if snapshot.experiment.is_two_class:
        mode = choice(tr("What to show"), modes, value=mode, key="export-mode")
    _download(
        tr("Save the replay"),
        f"svm-{method}-replay.html",
        "text/html",
        lambda: replay_page(snapshot, method, mode, colours),
    )
    st.caption(tr("Drawing the frames takes a few seconds."))


def _table(snapshot: Snapshot) -> None:
    st.write(tr("Every point with its numbers, as in the table of points."))
    decimal = choice(
        tr("How your spreadsheet writes numbers"),
        {".": "1.5", ",": "1,5"},
        value="," if current_language() == "vi" else ".",
        key="export-decimal",
    )
    outcome = state.task_outcome()
    _download(tr("Save as CSV"), "svm-points.csv", "text/csv", lambda: points_csv(outcome, decimal))


def _code(snapshot: Snapshot) -> None:
    libraries = {"sklearn": "scikit-learn", "cvxopt": "cvxopt"}
    library = choice(tr("Library"), libraries, value="sklearn", key="export-library")
    cells = program(snapshot, state.task_outcome(), library)
    script = as_script(cells)
    st.code(script, height=320)
    with st.container(horizontal=True):
        _download(tr("Save the script"), f"svm_{library}.py", "text/x-python", lambda: script)
        _download(
            tr("Save as a notebook"),
            f"svm_{library}.ipynb",
            "application/x-ipynb+json",
            lambda: as_notebook(cells),
        )


def _dialog() -> None:
    panels = {tr("Picture"): _picture, tr("Replay"): _replay, tr("Table"): _table, "Python": _code}
    tabs = st.tabs(list(panels), key="export-tab", on_change="rerun")
    for tab, panel in zip(tabs, panels.values(), strict=True):
        if tab.open:
            with tab:
                panel(state.snapshot().model_copy(update={"view": state.draft().view}))


def export_button() -> None:
    dialog_button("export", tr("Export"), tr("Export this scene"), _dialog)
