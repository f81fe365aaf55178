"""What every topic is about: the board's points, their outcome and the selected one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st

from svmviz.analysis.optimality import Multipliers
from svmviz.experiment.training import Outcome, Training
from svmviz.figures.maths import Charts
from svmviz.model.arrays import Indices
from svmviz.model.solution import Solution
from svmviz.scene.notices import explain_failure
from svmviz.scene.palette import Theme
from svmviz.text import tr
from svmviz.ui.typeset import table

_MOST_LISTED = 8


@dataclass(frozen=True, eq=False)
class Subject:
    outcome: Outcome
    selected: int | None  # a point's id
    theme: Theme

    @property
    def training(self) -> Training:
        return self.outcome.training

    @property
    def row(self) -> int | None:
        return next(map(int, np.flatnonzero(self.training.ids == self.selected)), None)

    @property
    def charts(self) -> Charts:
        return Charts(self.theme, self.training.ids, self.training.y, self.row)

    def explain_absence(self) -> None:
        result = self.outcome.result
        if not isinstance(result, Solution):
            reason = explain_failure(self.training, result)[1].title
            st.info(
                tr(
                    "**{reason}.** There is no SVM to take numbers from. The note under the board "
                    "says what to do.",
                    reason=reason,
                )
            )

    def multipliers(self) -> Multipliers | None:
        """The solution's, after any warning that they need; or else the reason for none."""
        solution = self.outcome.solution
        if solution is None:
            self.explain_absence()
            return None
        if solution.status == "stationary":
            st.warning(
                tr(
                    "This kernel is indefinite here, so φ and w do not exist and ‖w‖² stands for "
                    "ΣΣ αᵢαⱼyᵢyⱼK. The equations still hold, but they do not prove an optimum."
                )
            )
        elif solution.status == "stopped":
            st.warning(tr("The solver stopped early, so these numbers may not agree exactly."))
        return Multipliers.of(solution)

    def list_points(
        self, name: str, rows: Indices, headings: Sequence[str], cells: Callable[[int], list[str]]
    ) -> None:
        """A table of the first few `rows`, and the selected one."""
        shown = [int(row) for k, row in enumerate(rows) if k < _MOST_LISTED or row == self.row]
        ids = self.training.ids[shown].tolist()
        body = [[str(point + 1), *cells(row)] for point, row in zip(ids, shown, strict=True)]
        table(name, [tr("Point"), *headings], body, ids, self.selected)
        if len(shown) < len(rows):
            st.caption(
                tr(
                    "{shown} of {all} rows. Select a point on the board to add its row.",
                    shown=len(shown),
                    all=len(rows),
                )
            )
