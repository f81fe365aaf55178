"""The bias: what each support vector says about b."""

import numpy as np
import streamlit as st

from svmviz.analysis.optimality import Multipliers
from svmviz.scene.readouts import tidy
from svmviz.text import number, tr
from svmviz.ui.maths.subject import Subject
from svmviz.ui.typeset import aligned, operand, series, tex
from svmviz.ui.widgets import chart


def _conclusion(multipliers: Multipliers) -> None:
    solution, free = multipliers.classifier, multipliers.free
    estimates = multipliers.bias_estimates.round(9)
    if free.any():
        st.markdown(tr("Only those with 0 < α < C are surely on their margin. They all agree:"))
        mean = tex(estimates[free].mean())
        st.latex(rf"b = \frac{{{series(estimates[free])}}}{{{free.sum()}}} = {mean}")
    else:
        low, high = (round(end, 9) for end in multipliers.bias_interval())
        st.markdown(
            tr(
                "No α is strictly between 0 and C, so each point only sets a limit on b. Every b "
                "within the limits is optimal, and the board takes the middle."
            )
        )
        st.latex(rf"{tex(low)} \le b \le {tex(high)} \qquad b = {tex(round(solution.b, 9))}")
    if solution.problem.C is None:
        st.caption(tr("A hard margin has no ceiling C, so every support vector counts."))
        return
    naive = estimates[solution.support].mean()
    if abs(naive - solution.b) > 1e-6:
        st.markdown(
            tr(
                "A point with α = C may be inside its margin, so its estimate is off by its slack. "
                "The mean over **all** support vectors would give {naive} instead of {b}.",
                naive=tidy(naive),
                b=tidy(solution.b),
            )
        )
    if free.any():
        st.caption(tr("Lower C until every α is 0 or C, and b can become an interval."))


def show(subject: Subject) -> None:
    multipliers = subject.multipliers()
    if multipliers is None:
        return
    solution, estimates, free = multipliers.classifier, multipliers.bias_estimates, multipliers.free
    alpha, y, below = multipliers.alpha, solution.problem.y, multipliers.bounds_from_below
    support = solution.support[np.argsort(~free[solution.support], kind="stable")]
    st.markdown(
        tr(
            "The dual gives α but not b. A point on its margin has f = y, so each support vector "
            "offers an estimate of b."
        )
    )
    row = int(support[0]) if subject.row is None else subject.row
    i, pulled = subject.training.ids[row] + 1, round(y[row] - estimates[row], 9)
    aligned(
        rf"b_{{{i}}} &= y_{{{i}}} - \textstyle\sum_j \alpha_j y_j K(x_j, x_{{{i}}})"
        rf" = {tex(y[row])} - {operand(pulled)} = {tex(round(estimates[row], 9))}"
    )
    chart(subject.charts.bias(multipliers), "bias", tr("Each support vector's estimate of b"))
    _conclusion(multipliers)

    def cells(k: int) -> list[str]:
        relation = "=" if free[k] else "≥" if below[k] else "≤"
        counts = tr("yes") if free[k] else tr("no: α = C") if alpha[k] else tr("no: α = 0")
        estimate = tidy(estimates[k])
        return [number(alpha[k]), estimate, counts, f"b {relation} {estimate}"]

    subject.list_points(
        "estimates",
        np.concatenate([support, np.flatnonzero(alpha == 0)]),
        ["α", tr("estimate of b"), tr("Does it count?"), tr("What it proves")],
        cells,
    )
