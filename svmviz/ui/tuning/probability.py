"""Platt scaling: the sigmoid, how reliable it is, and where it disagrees with the sign of f."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from svmviz.analysis.calibration import Calibration, calibrate
from svmviz.experiment.training import Outcome
from svmviz.figures.scores import reliability_figure, sigmoid_figure
from svmviz.model.arrays import Floats
from svmviz.scene.probability import probability_text
from svmviz.scene.readouts import tidy
from svmviz.solvers.run import Cancel
from svmviz.text import tr
from svmviz.ui import jobs, state
from svmviz.ui.tuning.shared import solution_or_reason
from svmviz.ui.typeset import tex
from svmviz.ui.widgets import chart, mirrored, theme


@dataclass(frozen=True)
class _Report:
    calibration: Calibration
    progress: float = 1.0


def _work(outcome: Outcome, cancel: Cancel) -> Iterator[_Report]:
    yield _Report(calibrate(outcome, cancel))


def _disagreement(calibration: Calibration, scores: Floats) -> None:
    even = calibration.even_score
    if even is None or calibration.slope < 0:
        st.warning(
            tr(
                "On unseen points a higher score does not make +1 more likely, so these "
                "probabilities mean little. Tune the model first."
            )
        )
        return
    st.markdown(
        tr(
            "The two rules differ: **p = 0.5 at f = {even}**, and f = 0 gives p = {p}. Training "
            "points between the two lines, where the rules disagree: {count} of {all}.",
            even=tidy(even, 3),
            p=probability_text(calibration(np.zeros(1))[0]),
            count=np.count_nonzero((scores >= 0) != (calibration(scores) >= 0.5)),
            all=len(scores),
        )
    )


def show() -> None:
    st.markdown(
        tr(
            "A score is not a probability. Platt scaling fits a sigmoid that turns one into the "
            "other, using for each point the score from a fold that never saw it."
        )
    )
    outcome = state.outcome()
    if not (solution := solution_or_reason(outcome)):
        return
    subject = state.experiment().model_copy(update={"probability": False})
    if not (report := jobs.result("probability-job", subject, partial(_work, outcome))):
        return
    calibration, test = report.calibration, outcome.training.test_set
    line = f"{tex(calibration.slope, 3)} f + {tex(round(calibration.intercept, 9), 3)}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(rf"$p = 1 \,/\, (1 + \exp(-({line.replace('+ -', '- ')})))$", width="stretch")
        on = state.experiment().probability
        st.toggle(
            tr("Shade the board"),
            help=tr("Then use the Probe tool to read the score, the distance and p at one place."),
            **mirrored("shade", on, lambda chosen: state.change(probability=chosen)),
        )
    left, right = st.columns(2)
    with left:
        chart(sigmoid_figure(calibration, theme()), "sigmoid", tr("Probability against score"))
        st.caption(tr("Each mark is a point: class +1 at the top, and class −1 at the bottom."))
    with right:
        if len(test.y):
            scores, y = solution.function(test.Z), test.y
            note = tr("Reliability on the held-out points. Small groups are noisy.")
        else:
            scores, y = calibration.scores, calibration.y
            note = tr("Reliability on the sigmoid's own scores. A test set gives a fairer check.")
        figure = reliability_figure(calibration(scores), y, theme())
        chart(figure, "reliability", tr("Observed against predicted probability"))
        st.caption(note)
    _disagreement(calibration, solution.scores)
