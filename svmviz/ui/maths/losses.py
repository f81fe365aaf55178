"""The hinge beside other losses, and logistic regression beside the SVM."""

from functools import partial

import numpy as np
import streamlit as st

from svmviz.analysis.losses import LOSS_NAMES, LOSSES, logistic_regression
from svmviz.model.errors import NoSolution, NotConvex, OneClass, TooLarge
from svmviz.model.solution import Classifier
from svmviz.scene.maths import stated_problem
from svmviz.scene.readouts import equations, tidy
from svmviz.scene.roles import Roles
from svmviz.text import number, tr
from svmviz.ui.maths.subject import Subject
from svmviz.ui.reruns import giving_way
from svmviz.ui.typeset import aligned, table, tex
from svmviz.ui.widgets import chart

_FORMULAS = {
    "hinge": "max(0, 1 − y·f)",
    "squared": "max(0, 1 − y·f)²",
    "log": "ln(1 + exp(−y·f))",
    "zero_one": "[y·f < 0]",
}


def _totals(subject: Subject, solution: Classifier) -> None:
    margins, row = solution.margins.round(9), subject.row
    headings = [tr("Loss"), tr("Formula"), tr("Sum at the SVM")]
    if row is not None:
        headings.append(tr("Point {index}", index=subject.training.ids[row] + 1))
    rows = []
    for name, loss in LOSSES.items():
        values = loss(margins)
        own = [] if row is None else [number(values[row])]
        rows.append([tr(LOSS_NAMES[name]), _FORMULAS[name], tidy(values.sum()), *own])
    table("losses", headings, rows)


def _logistic(subject: Subject) -> None:
    training, solution = subject.training, subject.outcome.solution
    C = training.experiment.C
    st.markdown("#### " + tr("Logistic regression"))
    try:
        model = giving_way(partial(logistic_regression, stated_problem(training), C))
    except NotConvex:
        st.info(tr("This kernel is indefinite here, so logistic regression has no features."))
        return
    except TooLarge:
        st.info(tr("This kernel has too many features here to fit logistic regression live."))
        return
    except NoSolution:
        st.info(tr("Logistic regression did not converge on these numbers. Try standardising."))
        return
    st.markdown(
        tr(
            "Swap the hinge for the log loss and you get the green boundary. The log loss is never "
            "0, so every point pulls. Move a point that stays beyond its margin: only the green "
            "boundary follows."
        )
    )
    norm, total = model.norm_squared / 2, LOSSES["log"](model.margins).sum()
    aligned(
        r"\tfrac12\|w\|^2 + C \textstyle\sum \ln(1 + e^{-y_i f(x_i)})"
        rf" = {tex(norm)} + {tex(C)} \cdot {tex(total)} = {tex(norm + C * total)}"
    )
    if training.experiment.cost is None:
        st.caption(tr("It has no hard margin, so it keeps the soft margin's C = {C}.", C=number(C)))

    def facts(name: str, classifier: Classifier, pulling: int) -> list[str]:
        wrong = np.count_nonzero(Roles.of(classifier).wrong)
        return [name, *equations(training, classifier)[:1], str(pulling), str(wrong)]

    rows = [facts("SVM", solution, len(solution.support))] if solution else []
    rows.append(facts(tr("logistic regression"), model, len(training.y)))
    score = [] if model.w is None else [tr("Score")]
    table("models", [tr("Model"), *score, tr("Points that pull"), tr("Misclassified")], rows)


def show(subject: Subject) -> None:
    solution = subject.outcome.solution
    st.markdown(
        tr(
            "We would like to count mistakes, but that loss has no slope to follow. The hinge is a "
            "convex stand-in. It charges correct points inside the margin too, and none beyond it."
        )
    )
    figure = subject.charts.losses(solution.margins if solution else None)
    chart(figure, "losses", tr("Four losses against y·f, with the points on the hinge"))
    if solution:
        _totals(subject, solution)
    else:
        subject.explain_absence()
    if not isinstance(subject.outcome.result, OneClass):
        _logistic(subject)
