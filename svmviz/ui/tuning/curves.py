"""Training against validation accuracy, along C and along γ."""

import streamlit as st

from svmviz.analysis.curves import diagnose
from svmviz.analysis.validation import fold_numbers
from svmviz.experiment.training import Training
from svmviz.figures.grid import curve_figure
from svmviz.text import later, number, tr
from svmviz.ui import state
from svmviz.ui.tuning.sweeps import (
    clickable,
    explain_faults,
    ladder,
    nothing_to_tune,
    sweep,
    tunable,
)
from svmviz.ui.widgets import theme

_VERDICTS = {
    "under": later("**{setting} underfits.** It misses training points that the best one gets."),
    "over": later("**{setting} overfits.** It fits the training points, and does worse on others."),
    "good": later("**{setting} is about as good as any** on this curve."),
    "unknown": later("**{setting} has no score.**"),
}


def _curve(name: str) -> None:
    current, symbol = getattr(state.experiment(), name), "C" if name == "C" else "γ"
    values = sorted({*ladder(name), current})
    if not (curve := sweep(f"{name}-curve-job", {name: values})):
        return
    figure = curve_figure(curve, name == "C", current, theme())
    description = tr("Accuracy and support vectors against {name}", name=symbol)
    clickable(figure, curve, f"{name}-curve", description)
    verdict = diagnose(curve)[values.index(current)]
    message, setting = _VERDICTS[verdict], f"{symbol} = {number(current)}"
    st.markdown(tr(message, setting=setting))
    explain_faults(curve)


def show() -> None:
    if not (names := tunable(state.experiment())):
        nothing_to_tune()
        return
    fold_numbers(Training.of(state.experiment()).y)  # one refusal serves both curves
    st.markdown(
        tr(
            "A model that is too stiff **underfits**: both accuracies are low. One that is too "
            "free **overfits**: they part. The purple line is your setting; click to move it."
        )
    )
    for column, name in zip(st.columns(len(names)), names, strict=True):
        with column:
            _curve(name)
    st.caption(
        tr(
            "Means over 5 folds, each trained on four fifths of the points, with the other "
            "settings as on the board. Many support vectors can mean either fault."
        )
    )
