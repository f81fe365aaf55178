"""From the primal to the dual in five steps, each checked in numbers."""

import numpy as np
import streamlit as st

from svmviz.analysis.optimality import Multipliers
from svmviz.figures.maths import MOST_ARROWS
from svmviz.text import number, tr
from svmviz.ui.maths.subject import Subject
from svmviz.ui.typeset import aligned, cleaned, column, operand, series, tex
from svmviz.ui.widgets import chart


def _step(title: str, text: str) -> None:
    st.markdown(f"#### {title}\n{text}")


def _lagrangian(multipliers: Multipliers) -> None:
    _step(
        tr("1. Put a price on each constraint"),
        tr(
            "The Lagrangian L charges a multiplier for breaking each constraint. At the optimum "
            "nothing is charged, so L equals the objective, and its slopes are all 0."
        ),
    )
    terms = multipliers.lagrangian_terms()
    norm, penalty, margins, slacks = (cleaned(term, max(map(abs, terms))) for term in terms)
    total = tex(norm + penalty - margins - slacks)
    if multipliers.classifier.problem.C is None:
        aligned(
            r"L &= \tfrac12\|w\|^2 - \textstyle\sum \alpha_i\,(y_i f(x_i) - 1)",
            rf"&= {tex(norm)} - {operand(margins)} = {total}",
        )
        return
    aligned(
        r"L &= \tfrac12\|w\|^2 + C\textstyle\sum \xi_i"
        r" - \sum \alpha_i\,(y_i f(x_i) - 1 + \xi_i) - \sum \mu_i \xi_i",
        rf"&= {tex(norm)} + {tex(penalty)} - {operand(margins)} - {operand(slacks)} = {total}",
    )


def _weights(subject: Subject, multipliers: Multipliers) -> None:
    solution, pulls = multipliers.classifier, multipliers.pulls
    X, support = solution.problem.X, solution.support
    title = tr("2. The slope in w is 0")
    if solution.w is None:
        row = int(support[0]) if subject.row is None else subject.row
        point, shares = subject.training.ids[row] + 1, multipliers.shares(row)[support]
        text = tr(
            "So w is a sum over the support vectors. It lives in feature space, where we cannot "
            "draw it, but we can check it on point {point}, whose score on the board is {score}.",
            point=point,
            score=number(solution.scores[row]),
        )
        _step(title, text)
        aligned(
            r"\partial L / \partial w &= w - \textstyle\sum \alpha_i y_i\,\varphi(x_i) = 0",
            rf"f(x_{{{point}}}) &= \textstyle\sum \alpha_i y_i K(x_i, x_{{{point}}}) + b",
            rf"&= ({series(shares)}) + {operand(solution.b)} = {tex(shares.sum() + solution.b)}",
        )
        return
    _step(title, tr("So w is a sum of the support vectors. Head to tail, their arrows end at w."))
    terms = series(pulls[support], [column(X[row]) for row in support])
    size = (np.abs(pulls) @ np.abs(X)).max()
    total = column(np.array([cleaned(value, size) for value in pulls @ X]))
    aligned(
        r"\partial L / \partial w &= w - \textstyle\sum \alpha_i y_i x_i = 0",
        rf"w &= {terms}",
        rf"&= {total}",
    )
    figure = subject.charts.weights(pulls, X, solution.w)
    chart(figure, "weights", tr("The arrows α·y·x, head to tail, ending at w"))


def _balance(subject: Subject, multipliers: Multipliers) -> None:
    _step(
        tr("3. The slope in b is 0"),
        tr("Each α is a force on the street. The two classes push equally hard, so it stays put."),
    )
    pulls = multipliers.pulls
    up, down = pulls[pulls > 0].sum(), -pulls[pulls < 0].sum()
    aligned(
        r"\partial L / \partial b &= -\textstyle\sum \alpha_i y_i = 0",
        rf"\textstyle\sum \alpha_i y_i &= {series(pulls[pulls != 0])}",
        rf"&= {tex(up)} - {tex(down)} = {tex(cleaned(up - down, up))}",
    )
    chart(subject.charts.forces(pulls), "forces", tr("The forces α·y, out and back to 0"))
    if max(np.count_nonzero(pulls > 0), np.count_nonzero(pulls < 0)) > MOST_ARROWS:
        st.caption(tr("With this many support vectors, each arrow adds up several of them."))


def _ceiling(subject: Subject, multipliers: Multipliers) -> None:
    title, C = tr("4. The slope in ξ is 0"), multipliers.classifier.problem.C
    if C is None:
        _step(title, tr("A hard margin has no ξ, so this step falls away and α has no ceiling."))
        return
    _step(title, tr("So α and μ share C. Neither can be negative, which makes C a ceiling on α."))
    st.latex(
        rf"\partial L / \partial \xi_i = C - \alpha_i - \mu_i = 0"
        rf"\;\Rightarrow\; 0 \le \alpha_i \le {tex(C)}"
    )
    alpha, mu = multipliers.alpha, multipliers.mu
    subject.list_points(
        "ceiling",
        np.argsort(alpha == 0, kind="stable"),
        ["α", "μ", "α + μ", tr("slack ξ")],
        lambda i: [
            *map(number, (alpha[i], mu[i], alpha[i] + mu[i], round(multipliers.slack[i], 9)))
        ],
    )


def _dual(multipliers: Multipliers) -> None:
    _step(
        tr("5. Put them back into L"),
        tr(
            "Only α is left, and the points appear only in dot products K. The dual problem "
            "maximises this W(α) within the limits of steps 3 and 4."
        ),
    )
    total, quadratic = multipliers.dual_terms()
    W, J = total - quadratic, multipliers.classifier.primal_objective
    aligned(
        r"W(\alpha) &= \textstyle\sum \alpha_i"
        r" - \tfrac12 \sum\sum \alpha_i \alpha_j y_i y_j K(x_i, x_j)",
        rf"&= {tex(total)} - {operand(cleaned(quadratic, total))} = {tex(W)}",
        rf"J - W &= {tex(J)} - {operand(W)} = {tex(cleaned(J - W, total), 2)}",
    )
    st.caption(
        tr(
            "J − W is the duality gap. With a valid kernel no W exceeds any allowed J, so a gap "
            "of 0 proves that both are optimal."
        )
    )


def show(subject: Subject) -> None:
    if multipliers := subject.multipliers():
        _lagrangian(multipliers)
        _weights(subject, multipliers)
        _balance(subject, multipliers)
        _ceiling(subject, multipliers)
        _dual(multipliers)
