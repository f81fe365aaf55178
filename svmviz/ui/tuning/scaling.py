"""Change one feature's unit, and compare the raw SVM with the standardised one."""

import streamlit as st
from pydantic import ValidationError

from svmviz.analysis.trials import Trial, in_other_units
from svmviz.experiment.experiment import Names
from svmviz.scene.readouts import axis_names
from svmviz.text import number, tr
from svmviz.ui import state
from svmviz.ui.tuning.shared import accuracy_text, side_by_side, trials
from svmviz.ui.typeset import table
from svmviz.ui.widgets import choice

_FACTORS = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)


def _row(name: str, trial: Trial) -> list[str]:
    solution = trial.outcome.solution
    return [name, accuracy_text(trial), str(len(solution.support)) if solution else "–"]


def show() -> None:
    experiment = state.experiment()
    st.markdown(
        tr(
            "An SVM works with distances, so the feature with the larger numbers takes over. "
            "Change a unit, as from metres to centimetres. Standardising undoes it."
        )
    )
    with st.container(horizontal=True, gap="medium"):
        feature = choice(tr("Feature"), {0: "x₁", 1: "x₂"}, default=1, key="unit-feature")
        factor = st.select_slider(tr("Multiply it by"), _FACTORS, 100.0, number, key="unit-factor")
    axes = list(axis_names(experiment))
    axes[feature] = f"{axes[feature][:70]} × {number(factor)}"
    try:
        changed = in_other_units(experiment, feature, factor)
    except ValidationError:
        st.info(tr("These numbers would be too large. Choose a smaller factor."))
        return
    names = Names(axes=(axes[0], axes[1]), classes=experiment.names.classes)
    variants = [changed.patched(names=names, standardise=on) for on in (False, True)]
    if not (done := trials("scaling-job", [*variants, experiment.patched(standardise=False)])):
        return
    raw, standardised, original = done
    side_by_side({tr("Raw"): raw, tr("Standardised"): standardised}, stretch=True)
    rows = [
        _row(tr("raw, in the original unit"), original),
        _row(tr("raw, in the new unit"), raw),
        _row(tr("standardised, in any unit"), standardised),
    ]
    table("scaling", [tr("Features"), tr("Cross-validated accuracy"), tr("Support vectors")], rows)
    st.caption(tr("Both pictures are stretched to fit. The board's own points are not changed."))
