"""Four kernels on the same points, each cross-validated. A click adopts one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from svmviz.analysis.validation import FOLDS, CrossValidation, TooFewPoints, cross_validate
from svmviz.board.component import board
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Outcome, Training, train
from svmviz.figures.kernels import MOST_DRAWN, thumbnail
from svmviz.model.errors import NoSolution, OneClass, TooLarge
from svmviz.model.kernels import KERNELS
from svmviz.model.solution import Solution
from svmviz.scene.formulas import KERNEL_FORMULAS, kernel_names
from svmviz.scene.notices import describe_status, explain_failure
from svmviz.scene.palette import Theme
from svmviz.solvers.run import Cancel
from svmviz.text import number, percent, tr
from svmviz.ui import jobs, state
from svmviz.ui.widgets import chart


@dataclass(frozen=True)
class Contest:
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    scores: dict[str, CrossValidation | str] = field(default_factory=dict)  # or why there is none

    @property
    def progress(self) -> float:
        return len(self.scores) / len(KERNELS)


def contest(experiment: Experiment, cancel: Cancel) -> Iterator[Contest]:
    """The results so far, after each kernel."""
    done = Contest()
    for name in KERNELS:
        training = Training.of(experiment.model_copy(update={"kernel": name}))
        outcome = train(training, cancel=cancel)
        score: CrossValidation | str = ""
        if outcome.solution:
            try:
                score = cross_validate(training, cancel, warm_start=outcome.solution.alpha)
            except (TooFewPoints, NoSolution, TooLarge) as reason:
                score = str(reason)
        done = Contest(done.outcomes | {name: outcome}, done.scores | {name: score})
        yield done


def _numbers(outcome: Outcome, score: CrossValidation | str) -> None:
    result = outcome.result
    if not isinstance(result, Solution):
        notice = explain_failure(outcome.training, result)[1]
        st.markdown(f"**{notice.title}**", help=notice.text)
        return
    if isinstance(score, str):
        st.caption(tr("No cross-validated accuracy. {reason}", reason=score))
    else:
        st.markdown(
            tr(
                "**{accuracy}** ± {error} cross-validated accuracy",
                accuracy=percent(score.accuracy),
                error=percent(score.error),
            )
        )
    st.markdown(tr("Support vectors: **{count}**", count=len(result.support)))
    if result.status == "stationary":
        st.caption(tr("Not a valid kernel on these points, so it can do worse than guessing."))
    elif result.status == "stopped":
        st.caption(describe_status(result.status)[0])


def _card(name: str, results: Contest, experiment: Experiment, theme: Theme) -> None:
    title, chosen = kernel_names()[name], name == experiment.kernel
    outcome = results.outcomes[name]
    with st.container(border=True, key=f"kernel-card-{name}", height="stretch"):
        description = tr("The SVM with the {kernel} kernel", kernel=title)
        chart(thumbnail(outcome, theme), f"thumbnail-{name}", description, height="stretch")
        with st.container(gap="xsmall"):
            st.markdown(f"**{title}**  \n{KERNEL_FORMULAS[name]}")
            _numbers(outcome, results.scores[name])
            st.button(
                tr("In use") if chosen else tr("Use {kernel}", kernel=title),
                key=f"adopt-{name}",
                disabled=chosen,
                on_click=partial(state.change, kernel=name),
            )


def _footnote(experiment: Experiment, points: int) -> None:
    sentences = [
        tr(
            "Accuracy is the mean over {folds} folds, ± its standard error. All four share C and "
            "γ, with d = {degree} and coef0 = {coef0}; tuning each could change the order.",
            folds=FOLDS,
            degree=experiment.degree,
            coef0=number(experiment.coef0),
        )
    ]
    if points > MOST_DRAWN:
        sentences.append(
            tr("All {all} points are fitted, and {shown} are drawn.", all=points, shown=MOST_DRAWN)
        )
    st.caption(" ".join(sentences))


def show(experiment: Experiment, theme: Theme) -> None:
    board("dials", kernel="rbf")
    # Adopting a kernel changes none of the four.
    subject = experiment.model_copy(update={"kernel": "rbf"})
    results = jobs.result("four-kernels", subject, partial(contest, subject))
    if results is None:
        return
    first = results.outcomes[KERNELS[0]]
    if isinstance(first.result, OneClass):
        st.info(tr("There is nothing to compare yet. Choose data with two classes in the sidebar."))
        return
    for name, column in zip(results.outcomes, [*st.columns(2), *st.columns(2)], strict=True):
        with column:
            _card(name, results, experiment, theme)
    _footnote(experiment, len(first.training.y))
