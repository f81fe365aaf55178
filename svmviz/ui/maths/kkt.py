"""The KKT conditions: the step that every point lies on, and each condition's residual."""

import numpy as np
import streamlit as st

from svmviz.scene.readouts import tidy
from svmviz.text import number, tr
from svmviz.ui.maths.subject import Subject
from svmviz.ui.typeset import table, tex
from svmviz.ui.widgets import chart


def _conditions(soft: bool) -> dict[str, tuple[str, str]]:
    surplus = "y·f − 1 + ξ" if soft else "y·f − 1"
    return {
        "weights": (tr("w is built from the points"), "w = Σ α·y·x"),
        "scores": (tr("f is built from the points"), "f = Σ α·y·K + b"),
        "balance": (tr("The forces balance"), "Σ α·y = 0"),
        "feasible": (tr("Every constraint is met"), f"{surplus} ≥ 0"),
        "box": (tr("No multiplier is negative"), "α ≥ 0,  μ = C − α ≥ 0" if soft else "α ≥ 0"),
        "margin": (tr("Only a tight constraint pushes"), f"α·({surplus}) = 0"),
        "slack": (tr("Only a point with α = C has slack"), "μ·ξ = 0"),
    }


def show(subject: Subject) -> None:
    multipliers = subject.multipliers()
    if multipliers is None:
        return
    alpha, margins = multipliers.alpha, multipliers.classifier.margins
    C, free = multipliers.classifier.problem.C, multipliers.free
    st.markdown(
        tr(
            "The Karush–Kuhn–Tucker (KKT) conditions tie each point's α to its place. Move any "
            "point: they all stay on this step."
        )
    )
    chart(subject.charts.step(multipliers), "step", tr("Each point's α against its y·f"))
    cases = [(r"\alpha_i = 0", r"\ge", alpha == 0)]
    if C is None:
        cases.append((r"\alpha_i > 0", "=", free))
    else:
        cases.append((rf"0 < \alpha_i < {tex(C)}", "=", free))
        cases.append((rf"\alpha_i = C = {tex(C)}", r"\le", alpha >= C))
    lines = (
        rf"{case} & \Rightarrow\; y_i f(x_i) {sign} 1 & \quad {rows.sum()} \,/\, {len(rows)}"
        for case, sign, rows in cases
    )
    st.latex(r"\begin{array}{llr}" + r" \\ ".join(lines) + r"\end{array}")
    st.caption(tr("The last column counts the points in each case."))

    residuals = multipliers.residuals()
    table(
        "residuals",
        [tr("Condition"), tr("In symbols"), tr("Largest residual")],
        [
            [*words, number(residuals[name], 2)]
            for name, words in _conditions(C is not None).items()
            if name in residuals
        ],
    )
    st.caption(
        tr(
            "A residual is how far a condition is from holding exactly. A computer keeps about 16 "
            "digits, so a tiny one is only rounding."
        )
    )
    subject.list_points(
        "kkt-points",
        np.arange(len(alpha)),
        ["α", "y·f", tr("slack ξ"), tr("room to spare")],
        lambda i: [
            number(alpha[i]),
            *map(tidy, (margins[i], multipliers.slack[i], multipliers.surplus[i])),
        ],
    )
