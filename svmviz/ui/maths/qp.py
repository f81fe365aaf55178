"""The QP: its matrices, and what cvxopt makes of them."""

import inspect
from collections.abc import Callable

import numpy as np
import streamlit as st

from svmviz.analysis import textbook
from svmviz.model.errors import NoSolution, NotConvex, NotSeparable, OneClass, TooLarge
from svmviz.model.qp import QP, dual_qp
from svmviz.model.solution import Solution
from svmviz.scene.maths import stated_problem
from svmviz.text import number, tr
from svmviz.ui import state
from svmviz.ui.maths.matrices import matrix_pairs
from svmviz.ui.maths.subject import Subject
from svmviz.ui.typeset import table, tex
from svmviz.ui.widgets import choice, mirrored


def _matrix(rows: str) -> str:
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def _blocks(dual: bool, C: float | None, linear: bool) -> dict[str, str]:
    """The matrices in letters, keyed like `matrix_pairs`."""
    X, costs = "X" if linear else r"\Phi", rf"{tex(C or 0)}\cdot\mathbf 1"
    if dual:
        p, H, f = r"\alpha", r"\big[\,y_i y_j K(x_i, x_j)\,\big]", r"-\mathbf 1"
        A, b_qp = (r"-I \\ I", rf"\mathbf 0 \\ {costs}") if C else ("-I", r"\mathbf 0")
    elif C:
        p, H = _matrix(r"b \\ w \\ \xi"), _matrix(r"0&0&0 \\ 0&I&0 \\ 0&0&0")
        f = _matrix(rf"0 \\ \mathbf 0 \\ {costs}")
        A, b_qp = rf"-y & -y{X} & -I \\ 0 & 0 & -I", r"-\mathbf 1 \\ \mathbf 0"
    else:
        p, H, f = _matrix(r"b \\ w"), _matrix(r"0&0 \\ 0&I"), r"\mathbf 0"
        A, b_qp = f"-y & -y{X}", r"-\mathbf 1"
    return {
        "H": rf"p = {p} \qquad H = {H} \qquad f = {f}",
        "A": rf"A = {_matrix(A)} \qquad b_{{qp}} = {_matrix(b_qp) if C else b_qp}",
        "A_eq": r"A_{eq} = y^\top \qquad b_{eq} = 0",
    }


def _headings(dual: bool) -> dict[str, tuple[str, str]]:
    if dual:
        cost = tr("One unknown α per point. Minimising this is maximising W(α).")
        rules = tr("Each α is at least 0 and, with a soft margin, at most C.")
    else:
        cost = tr("H picks out ½‖w‖². Its first row is 0, because b costs nothing.")
        rules = tr(
            "Each point's margin constraint is multiplied by −1 to read “≤”. Select a point to "
            "light its row; flip its class and −y·[1, x] changes sign."
        )
    return {
        "H": (tr("What to minimise"), cost),
        "A": (tr("The constraints"), rules),
        "A_eq": (tr("The balance"), tr("The two classes' α add up to the same total.")),
    }


def _set_form(form: str) -> None:
    st.session_state["qp-form"] = form


def _switch(
    key: str, label: str, options: dict[str, str], value: str, change: Callable[[str], None]
) -> None:
    choice(label, options, label_visibility="collapsed", **mirrored(key, value, change))


def _stated(subject: Subject, dual: bool) -> QP | None:
    problem = stated_problem(subject.training)
    try:
        return dual_qp(problem) if dual else textbook.stated_primal(problem)
    except NotConvex:
        reason = tr("This kernel is indefinite on these points, so there is no w and no primal QP.")
    except TooLarge, NoSolution:
        reason = tr("This kernel's features are too many, or too large, to write the primal out.")
    st.info(reason)
    st.button(tr("Show the dual"), on_click=_set_form, args=("dual",))
    return None


def _against_the_board(answer: textbook.PlainAnswer, solution: Solution, dual: bool) -> None:
    pairs = {
        tr("objective"): ([answer.objective], [solution.primal_objective]),
        tr("bias b"): ([answer.b], [solution.b]),
    }
    if dual and solution.alpha is not None:
        pairs[tr("multipliers α")] = (answer.p.tolist(), solution.alpha.tolist())
    elif solution.w is not None:
        pairs[tr("weights w")] = (answer.p[1:3].tolist(), solution.w.tolist())
    rows = [[name, *map(_listed, sides)] for name, sides in pairs.items()]
    table("qp-answer", ["", tr("From cvxopt"), tr("On the board")], rows)
    if answer.status != "optimal" or not np.isclose(
        answer.objective, solution.primal_objective, rtol=1e-5, atol=1e-9
    ):
        st.warning(tr("The plain call did not reach the board's answer. Try standardising."))
    elif solution.b_interval:
        st.caption(tr("The same objective. Here b is not unique, so the two may differ in b."))
    elif dual:
        st.caption(tr("b is the multiplier of Σαy = 0. Different α can give the same classifier."))


def _listed(values: list[float]) -> str:
    """The first few, without the last digits that an interior-point method leaves behind."""
    floor = 1e-7 * (max(map(abs, values)) if len(values) > 1 else 0.01)
    shown = ", ".join(number(value if abs(value) > floor else 0.0) for value in values[:8])
    return shown + (", …" if len(values) > 8 else "")


def _call(subject: Subject, qp: QP, dual: bool) -> None:
    st.markdown("#### " + tr("Hand it to cvxopt"))
    source = inspect.getsource(textbook.solve_dual if dual else textbook.solve_primal)
    short = source.replace(": Floats", "").replace(" -> Any", "")
    st.code(f"from cvxopt import matrix, solvers\n\nOPTIONS = {textbook.OPTIONS}\n\n{short}")
    solution = subject.outcome.solution
    if isinstance(subject.outcome.result, NotSeparable):
        st.info(
            tr("No hard margin exists, so W(α) grows without limit: this QP has no minimum.")
            if dual
            else tr("No hard margin exists: no p meets every row of A at once.")
        )
    elif solution is None:
        subject.explain_absence()
    elif solution.status == "stationary":
        st.info(tr("This kernel is indefinite here. cvxopt needs a convex QP, so it is not run."))
    elif len(solution.scores) > textbook.MAX_DENSE_POINTS:
        st.info(
            tr(
                "This call builds every entry, so it is run for up to {limit} points. The Solvers "
                "page gives cvxopt the same QP block by block.",
                limit=textbook.MAX_DENSE_POINTS,
            )
        )
    else:
        _output(qp, solution, dual)


def _output(qp: QP, solution: Solution, dual: bool) -> None:
    try:
        answer = textbook.solve_plainly(qp)
    except ValueError, ArithmeticError:
        st.warning(tr("The plain call broke down on these numbers. Try standardising."))
        return
    output = {
        "status": answer.status,
        "iterations": answer.iterations,
        "primal objective": number(answer.minimum, 7),
        "x": f"[{_listed(answer.p.tolist())}]",
    }
    st.code("\n".join(f"{key:<17} {value}" for key, value in output.items()), language=None)
    _against_the_board(answer, solution, dual)


def show(subject: Subject) -> None:
    experiment = subject.training.experiment
    with st.container(horizontal=True):
        forms = {"primal": tr("Primal"), "dual": tr("Dual")}
        margins = {"hard": tr("Hard margin"), "soft": tr("Soft margin")}
        form = st.session_state.get("qp-form", "primal")
        _switch("qp-form", tr("Form"), forms, form, _set_form)
        _switch(
            "qp-margin",
            tr("Margin"),
            margins,
            experiment.margin,
            lambda to: state.change(margin=to),
        )
    dual = form == "dual"
    balance = r",\; A_{eq}\,p = b_{eq}" if dual else ""
    st.latex(rf"\min_p\; \tfrac12 p^\top H p + f^\top p \qquad A\,p \le b_{{qp}}{balance}")
    if isinstance(subject.outcome.result, OneClass):
        subject.explain_absence()
        return
    qp = _stated(subject, dual)
    if qp is None:
        return
    linear = experiment.kernel == "linear"
    if not (dual or linear):
        st.caption(
            tr(
                "With a kernel, w acts on features Φ, worked out from the kernel's values at these "
                "points. Here each point has {count}.",
                count=qp.H.column_bands[1].stop - 1,
            )
        )
    blocks, headings = _blocks(dual, experiment.cost, linear), _headings(dual)
    for name, html in matrix_pairs(qp, subject.training.ids, subject.selected).items():
        st.markdown("**{}.** {}".format(*headings[name]))
        st.latex(blocks[name])
        st.html(html)
    _call(subject, qp, dual)
