"""The held-out points: test accuracy, the confusion matrix and the ROC curve."""

import numpy as np
import streamlit as st

from svmviz.analysis.validation import accuracy_of
from svmviz.experiment.training import Training
from svmviz.figures.scores import roc_figure
from svmviz.model.arrays import Floats
from svmviz.scene.readouts import class_name
from svmviz.text import number, percent, tr
from svmviz.ui import state
from svmviz.ui.tuning.shared import solution_or_reason
from svmviz.ui.typeset import table
from svmviz.ui.widgets import chart, theme

_SUGGESTED = 0.25


def _confusion(test: Training, scores: Floats) -> None:
    names = {number: class_name(test.experiment, number) for number in (1, 0)}
    truth, called = test.y > 0, scores >= 0
    rows = [
        [
            tr("really {name}", name=name),
            *(str(np.count_nonzero((truth == real) & (called == said))) for said in names),
        ]
        for real, name in names.items()
    ]
    st.markdown("**" + tr("Confusion matrix") + "**")
    table("confusion", ["", *(tr("called {name}", name=name) for name in names.values())], rows)
    st.caption(
        tr(
            "One test point is worth {share} of accuracy. Choose C and γ by cross-validation, and "
            "look here last: tuning on these points would spoil the test.",
            share=percent(1 / len(scores)),
        )
    )


def _roc(test: Training, scores: Floats) -> None:
    from sklearn.metrics import auc, roc_curve

    if len(set(test.y)) < 2:
        st.info(tr("A ROC curve needs held-out points of both classes. Hold out more."))
        return
    false_rate, true_rate, _ = roc_curve(test.y, scores)
    at_zero = float(np.mean(scores[test.y < 0] >= 0)), float(np.mean(scores[test.y > 0] >= 0))
    area = number(auc(false_rate, true_rate), 3)
    st.markdown(tr("**ROC curve**, with area {area} under it", area=area))
    chart(roc_figure(false_rate, true_rate, at_zero, theme()), "roc", tr("The ROC curve"))
    st.caption(
        tr("Lowering the threshold on f finds more of class +1, and raises more false alarms.")
    )


def show() -> None:
    st.markdown(
        tr(
            "Training accuracy flatters a model. For a fair test, some points are held out: they "
            "are drawn hollow, and neither the scaling nor the SVM sees them."
        )
    )
    if not state.experiment().holdout:
        label = tr("Hold out {share} of the points", share=percent(_SUGGESTED))
        st.button(label, type="primary", on_click=lambda: state.change(holdout=_SUGGESTED))
        return
    outcome = state.outcome()
    training, test = outcome.training, outcome.training.test_set
    if not (solution := solution_or_reason(outcome)):
        return
    if not len(test.y):
        st.info(tr("No point is held out yet. Add points, or raise the share in the sidebar."))
        return
    scores = solution.function(test.Z)
    with st.container(horizontal=True):
        st.metric(tr("Training accuracy"), percent(accuracy_of(solution.scores, training.y)))
        st.metric(tr("Test accuracy"), percent(accuracy_of(scores, test.y)))
        st.metric(tr("Held-out points"), f"{len(test.y)} / {len(test.y) + len(training.y)}")
    left, right = st.columns(2)
    with left:
        _confusion(test, scores)
    with right:
        _roc(test, scores)
