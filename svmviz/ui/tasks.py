"""Choosing the task and its sub-problem, and the way back to two classes."""

from itertools import combinations

import streamlit as st

from svmviz.data.presets import PRESETS, example_for
from svmviz.experiment.experiment import Experiment, Source
from svmviz.text import later, tr
from svmviz.ui import state
from svmviz.ui.widgets import choice, dropdown, mirrored

TASKS = {
    "binary": later("Two classes"),
    "multi": later("Several classes"),
    "regression": later("Regression"),
    "novelty": later("Outlier detection"),
}
Pair = tuple[int | None, int | None]


def task_choice(experiment: Experiment) -> None:
    def switch(task: str) -> None:
        # The pair stays chosen on the way to two classes, so that it can be studied there.
        state.change(
            task=task, **({} if task == "binary" else {"positive": None, "negative": None})
        )

    titles = {task: tr(title) for task, title in TASKS.items()}
    dropdown(tr("Task"), "task", titles, experiment.task, switch)


def example_button(experiment: Experiment) -> None:
    """Switching task keeps the points, so data made for the task is one more click."""
    preset = PRESETS.get(experiment.source.data)
    if preset and preset.task != experiment.task and experiment.task != "binary":
        source = Source(data=example_for(experiment.task))
        st.button(
            tr("Load an example"), on_click=lambda: state.change(**source.load()), width="stretch"
        )


def sub_problem_choice(experiment: Experiment) -> None:
    present = sorted(set(experiment.points.classes))
    multi, chosen = experiment.task == "multi", (experiment.positive, experiment.negative)
    if not multi and (
        experiment.task != "binary" or (max(present, default=0) < 2 and chosen[0] is None)
    ):
        return
    one_vs_one: list[Pair] = [(high, low) for low, high in combinations(present, 2)]
    one_vs_rest: list[Pair] = [(number, None) for number in present]
    if multi:
        strategies = {"ovo": tr("One vs one"), "ovr": tr("One vs rest")}
        choice(
            tr("Strategy"),
            strategies,
            width="stretch",
            **mirrored(
                "strategy",
                experiment.strategy,
                lambda name: state.change(strategy=name, positive=None, negative=None),
            ),
        )
        pairs = [(None, None), *(one_vs_one if experiment.strategy == "ovo" else one_vs_rest)]
    else:
        pairs, chosen = one_vs_one + one_vs_rest, experiment.sides
    titles = {
        pair: tr("All classes") if pair[0] is None else experiment.pair_title(pair[0], pair[1])
        for pair in dict.fromkeys([*pairs, chosen])
    }
    # Classes of the same name would otherwise be one entry.
    if len(set(titles.values())) < len(titles):
        titles = {pair: f"{k + 1}. {title}" for k, (pair, title) in enumerate(titles.items())}
    dropdown(
        tr("Sub-problem"),
        "pair",
        titles,
        chosen,
        lambda pair: state.change(positive=pair[0], negative=pair[1]),
    )


def needs_two_classes() -> bool:
    """On a two-class page with another task: say so, offer the way there, and return True."""
    if not state.is_ready() or state.experiment().task == "binary":
        return False
    experiment = state.experiment()
    task = tr(TASKS[experiment.task])
    st.info(tr("This page is about one two-class SVM, and the task is now “{task}”.", task=task))
    if experiment.task == "multi":
        st.text(experiment.pair_title(*experiment.sides))
        st.caption(tr("Choose another sub-problem in the sidebar. The other points are kept."))
        label = tr("Open this sub-problem here")
    else:
        label = tr("Switch to two classes, keeping the points")
    st.button(label, type="primary", on_click=lambda: state.change(task="binary"))
    return True
