"""Class weights, and what they do for the rare class."""

import numpy as np
import streamlit as st

from svmviz.analysis.trials import Trial
from svmviz.experiment.experiment import Source
from svmviz.model.arrays import Flags
from svmviz.text import number, percent, tr
from svmviz.ui import state
from svmviz.ui.tuning.shared import side_by_side, trials
from svmviz.ui.typeset import table
from svmviz.ui.widgets import mirrored

_RARE = 0.4  # a class with a larger share than this gains little from weights


def _load_example() -> None:
    source = Source(data="imbalanced", n=300, noise=0.15)
    state.change(**source.load(), kernel="linear", margin="soft", C=1.0)


def _share(flags: Flags) -> str:
    return percent(flags.mean()) if len(flags) else "–"


def _measures(trial: Trial, rare: float) -> list[str]:
    if not trial.validation:
        return ["–"] * 4
    is_rare = trial.outcome.training.y == rare
    called = (trial.validation.scores >= 0) == (rare > 0)
    shares = called[is_rare], is_rare[called], ~called[~is_rare], called == is_rare
    return list(map(_share, shares))


def _compare(plain: Trial, balanced: Trial) -> None:
    if not (solution := balanced.outcome.solution):
        return
    y, problem = balanced.outcome.training.y, solution.problem
    rare = 1.0 if y.sum() <= 0 else -1.0
    names = [
        tr("rare points found (recall)"),
        tr("“rare” calls that are right (precision)"),
        tr("common points found"),
        tr("accuracy"),
    ]
    rows = zip(names, _measures(plain, rare), _measures(balanced, rare), strict=True)
    table("imbalance", [tr("Cross-validated"), tr("Equal weights"), tr("Balanced")], rows)
    weights = problem.costs / balanced.outcome.training.experiment.C
    st.caption(
        tr(
            "Class {sign} has {count} of the {all} training points, so its weight is {heavy} and "
            "the other's is {light}. Always guessing the other would score {baseline}.",
            sign="+1" if rare > 0 else "−1",
            count=np.count_nonzero(y == rare),
            all=len(y),
            heavy=number(weights.max(), 3),
            light=number(weights.min(), 3),
            baseline=percent(np.mean(y != rare)),
        )
    )


def show() -> None:
    experiment = state.experiment()
    st.markdown(
        tr(
            "When one class is rare, ignoring it is cheap and accuracy hides that. Balancing "
            "multiplies each class's C by a weight, so that a rare point's slack costs more."
        )
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle(
            tr("Balance the board's classes"),
            **mirrored("weigh", experiment.balanced, lambda on: state.change(balanced=on)),
        )
        st.space("stretch")
        st.button(tr("Load an imbalanced example"), on_click=_load_example)
    if experiment.margin == "hard":
        st.info(tr("A hard margin has no slack to put a price on, so weights change nothing."))
        st.button(tr("Use a soft margin"), on_click=lambda: state.change(margin="soft"))
        return
    if done := trials("imbalance-job", [experiment.patched(balanced=on) for on in (False, True)]):
        plain, balanced = done
        side_by_side({tr("Equal weights"): plain, tr("Balanced"): balanced}, experiment.standardise)
        y = plain.outcome.training.y
        if len(y) and _RARE < np.mean(y > 0) < 1 - _RARE:
            st.info(tr("These classes are about the same size, so balancing changes little."))
        else:
            _compare(plain, balanced)
