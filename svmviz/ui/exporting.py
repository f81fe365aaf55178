"""The Export dialog. A file is made when its button is pressed, and not before."""

from collections.abc import Callable

import streamlit as st

from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.training import Method, solve
from svmviz.figures.exports.code.cells import as_notebook, as_script
from svmviz.figures.exports.code.program import program
from svmviz.figures.exports.table import points_csv
from svmviz.scene.comparison import METHOD_NAMES
from svmviz.text import tr
from svmviz.text.catalogue import current_language, speaking
from svmviz.ui import state
from svmviz.ui.widgets import choice, theme


def _download(label: str, name: str, mime: str, make: Callable[[], bytes | str]) -> None:
    language = current_language()

    def translated() -> bytes | str:
        with speaking(language):  # Streamlit calls this in another thread
            return make()

    st.download_button(label, translated, name, mime, on_click="ignore", width="stretch")


def _method(default: Method) -> Method:
    names = {method: tr(name) for method, name in METHOD_NAMES.items()}
    return choice(tr("Method"), names, value=default, key=f"export-method-{default}")


def _picture(snapshot: Snapshot) -> None:
    from svmviz.figures.exports.slide import picture  # matplotlib is slow to import

    method = _method("dual") if snapshot.page == "solvers" else "auto"
    outcome, colours = solve(snapshot.experiment, method, state.outcome()), theme()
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
    method, colours = _method("smo"), theme()
    modes = {"solve": tr("The solver's steps"), "stream": tr("Points arriving")}
    mode = choice(tr("What to show"), modes, value="solve", key="export-mode")
    _download(
        tr("Save the replay"),
        f"svm-{method}-replay.html",
        "text/html",
        lambda: replay_page(snapshot, method, mode, colours),
    )
    st.caption(tr("Drawing the frames takes a few seconds."))


def _table(snapshot: Snapshot) -> None:
    st.write(tr("Every point with its class, score, slack, multiplier α and role."))
    decimal = choice(
        tr("How your spreadsheet writes numbers"),
        {".": "1.5", ",": "1,5"},
        value="," if current_language() == "vi" else ".",
        key="export-decimal",
    )
    outcome = state.outcome()
    _download(tr("Save as CSV"), "svm-points.csv", "text/csv", lambda: points_csv(outcome, decimal))


def _code(snapshot: Snapshot) -> None:
    libraries = {"sklearn": "scikit-learn", "cvxopt": "cvxopt"}
    library = choice(tr("Library"), libraries, value="sklearn", key="export-library")
    cells = program(snapshot, state.outcome(), library)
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


def export_button() -> None:
    @st.dialog(tr("Export this scene"), width="medium")
    def dialog() -> None:
        panels = {
            tr("Picture"): _picture,
            tr("Replay"): _replay,
            tr("Table"): _table,
            "Python": _code,
        }
        tabs = st.tabs(list(panels), key="export-tab", on_change="rerun")
        for tab, panel in zip(tabs, panels.values(), strict=True):
            if tab.open:
                with tab:
                    panel(state.snapshot())

    if st.button(tr("Export"), width="stretch"):
        dialog()
