"""The frame of the maths page: its topics, its notation key and its examples."""

import streamlit as st

from svmviz.board.component import board
from svmviz.experiment.experiment import Source
from svmviz.text import later, tr
from svmviz.ui import state
from svmviz.ui.maths import bias, duality, kkt, losses, qp
from svmviz.ui.maths.subject import Subject
from svmviz.ui.topics import beside_board, open_on, topic_bar
from svmviz.ui.typeset import table
from svmviz.ui.widgets import theme

TOPICS = {
    "qp": later("The QP"),
    "duality": later("From primal to dual"),
    "kkt": "KKT",
    "bias": later("The bias"),
    "line": later("Your own line"),
    "losses": later("Losses"),
}
_PANELS = {"qp": qp, "duality": duality, "kkt": kkt, "bias": bias, "losses": losses}
_ON_PAPER = {
    "kernel": "linear",
    "margin": "soft",
    "C": 0.2,
    "standardise": False,
    "holdout": 0.0,
    "balanced": False,
}

NOTATION = {
    "m, n": later("how many points, and how many features"),
    "x, y": later("a point, and its class: +1 or −1"),
    "f(x) = w·x + b": later("the score: weights w and bias b"),
    "ξ": later("slack: how far y·f falls short of 1"),
    "C": later("the price of one unit of slack"),
    "J": later("the objective, ½‖w‖² + C·Σξ"),
    "α, μ": later("the multipliers of y·f ≥ 1 − ξ and of ξ ≥ 0"),
    "K, φ": later("the kernel and its features: K(x, z) = φ(x)·φ(z)"),
    "p": later("the QP's unknowns, bias first"),
    "H, f": later("the QP's costs. This f is a vector, not the score f(x)"),
    "A, b_qp": later("the QP's constraints. b_qp is their right-hand side, not the bias b"),
}


def maths_page() -> None:
    paper = Source(data="paper").load() | _ON_PAPER
    open_on("maths", **paper)
    with topic_bar(TOPICS) as topic:
        with st.popover(tr("Notation")):
            meanings = [[symbol, tr(meaning)] for symbol, meaning in NOTATION.items()]
            table("notation", [tr("Symbol"), tr("Meaning")], meanings, prose=True)
        st.button(tr("Load the paper example"), on_click=state.change, kwargs=paper)
    experiment = state.experiment()
    weighted = experiment.balanced and experiment.cost
    if topic == "line" and not weighted:
        board("ownLine", worked=_ON_PAPER | {"C": 1.0})
        return
    with beside_board(logistic=topic == "losses" and not weighted):
        if weighted:
            st.info(tr("These formulas have one C for every point, but the classes are weighted."))
            stop = tr("Stop balancing the classes")
            st.button(stop, type="primary", on_click=lambda: state.change(balanced=False))
            return
        if experiment.standardise:
            st.caption(tr("Standardising is on, so x here means the standardised point."))
        _PANELS[topic].show(Subject(state.outcome(), state.draft().selected, theme()))
