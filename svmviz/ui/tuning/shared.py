"""Pieces that several topics use."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from svmviz.analysis.trials import Trial, run_trials
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Outcome, Scaling
from svmviz.figures.board import scene_figure
from svmviz.model.solution import Solution
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window
from svmviz.scene.notices import explain_failure
from svmviz.text import percent, tr
from svmviz.ui import jobs
from svmviz.ui.widgets import chart, theme

_PANEL = 240, 185  # pixels


def solution_or_reason(outcome: Outcome) -> Solution | None:
    if not isinstance(outcome.result, Solution):
        reason = explain_failure(outcome.training, outcome.result)[1].title
        st.info(tr("**{reason}.** There is no SVM to measure.", reason=reason))
    elif outcome.result.status == "stopped":
        st.warning(tr("The solver stopped early, so this is not the optimal SVM."))
    return outcome.solution


def trials(key: str, experiments: Sequence[Experiment]) -> Sequence[Trial]:
    """Empty until all of them are done."""
    plain = [each.model_copy(update={"probability": False}) for each in experiments]
    report = jobs.result(key, plain, partial(run_trials, plain))
    return report.done if report else ()


def accuracy_text(trial: Trial) -> str:
    found = trial.validation
    return f"{percent(found.accuracy)} ± {percent(found.error)}" if found else "–"


def side_by_side(titled: dict[str, Trial], stretch: bool) -> None:
    """Each trial's boundary. `stretch` gives both features the same spread on screen."""
    for k, (column, (title, trial)) in enumerate(zip(st.columns(2), titled.items(), strict=True)):
        training = trial.outcome.training
        unit = Scaling.of(training.X, stretch).unit
        window = Window.around(training.with_every_point().X, *_PANEL, unit)
        scene = compose(trial.outcome, window, Focus())
        layers = frozenset({"regions", "boundary", "always"})
        figure = scene_figure(training.experiment, scene, theme(), 235, unit[1] / unit[0], layers)
        with column:
            st.markdown(f"**{title}**")
            chart(figure.update_layout(showlegend=False), f"trial-{k}", title, height="stretch")
            solution_or_reason(trial.outcome)
    for fault in dict.fromkeys(trial.fault for trial in titled.values() if trial.fault):
        st.info(fault)
