"""The course's grid search on 500 moons, and why SVC counts more support vectors."""

from functools import cache
from typing import Any

import numpy as np
import streamlit as st

from svmviz.analysis.grid import GridResult
from svmviz.experiment.experiment import Experiment, Source
from svmviz.experiment.training import solve
from svmviz.text import number, tr
from svmviz.ui import state
from svmviz.ui.reruns import undisturbed
from svmviz.ui.tuning.sweeps import settings_of

GRID: dict[str, tuple[float, ...]] = {"C": (0.1, 1.0, 10.0, 100.0), "gamma": (0.01, 0.1, 1.0, 10.0)}
_TIGHT = 1e-9


@cache
def _fields() -> dict[str, Any]:
    model = {"kernel": "rbf", "margin": "soft", "standardise": True, "balanced": False}
    return {**Source(data="moons", n=500, noise=0.25, seed=0).load(), **model, "holdout": 0.0}


def set_grid_size(size: str) -> None:
    # The widget forgets its choice while it is out of sight, so the choice is also kept beside it.
    st.session_state["grid-size"] = size
    st.session_state["grid-shifts"] = {}


def load() -> None:
    state.change(**_fields())
    set_grid_size("course")
    st.session_state.update({"topic": "grid", "course-pending": True})
    st.query_params["topic"] = "grid"


def _is_course(grid: GridResult) -> bool:
    experiment = state.experiment()
    same = all(getattr(experiment, name) == value for name, value in _fields().items())
    return same and (grid.C, grid.gamma) == tuple(GRID.values())


def adopt_best(grid: GridResult) -> None:
    """Put the winner on the board, once for each press of the button."""
    with undisturbed():
        if not (st.session_state.pop("course-pending", False) and _is_course(grid) and grid.best):
            return
        state.change(**settings_of(grid, grid.best))
    st.rerun()


@cache
def _support_counts(C: float, gamma: float) -> tuple[int, int, int]:
    """Ours, SVC's at its default tolerance, and SVC's at a tight one."""
    from sklearn.svm import SVC

    outcome = solve(Experiment(**_fields(), C=C, gamma=gamma))
    assert outcome.solution
    Z, y = outcome.training.Z, outcome.training.y
    usual, tight = (SVC(C=C, gamma=gamma, tol=tol).fit(Z, y).n_support_ for tol in (1e-3, _TIGHT))
    return len(outcome.solution.support), int(np.sum(usual)), int(np.sum(tight))


def explain(grid: GridResult) -> None:
    if not (_is_course(grid) and grid.best):
        return
    exact, usual, tight = _support_counts(**settings_of(grid, grid.best))
    st.info(
        tr(
            "The course's winner scores **{score}**. Its exact optimum has **{exact}** support "
            "vectors, but scikit-learn's SVC reports **{usual}**. SVC stops at a tolerance of "
            "0.001, while a few α that belong at 0 are still just above it. With a tolerance of "
            "{tolerance} it finds {tight}.",
            score=number(grid.scores[grid.best], 3),
            exact=exact,
            usual=usual,
            tolerance=number(_TIGHT),
            tight=tight,
        )
    )
