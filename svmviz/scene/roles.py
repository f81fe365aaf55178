"""The part that each point plays in a classifier."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Flags, Floats
from svmviz.model.events import InteriorStep
from svmviz.model.problem import Problem
from svmviz.model.solution import Classifier, Iterate, Solution
from svmviz.scene.parts import Mark
from svmviz.text import tr

ON_THE_LINE = 1e-6


def is_weighted(problem: Problem) -> bool:
    return problem.C is not None and bool((problem.costs != problem.C).any())


@dataclass(frozen=True, eq=False)
class Roles:
    margins: Floats  # y·f
    slack: Floats
    support: Flags
    at_ceiling: Flags
    violates: Flags
    wrong: Flags
    balanced: bool  # the KKT conditions hold, so α says where a point is
    fuzzy: bool  # an interior-point iterate, whose α are only ever near their bounds
    weighted: bool  # the classes have different ceilings

    @classmethod
    def of(cls, classifier: Classifier) -> Self:
        margins, alpha = classifier.margins, classifier.alpha
        support = np.zeros(len(margins), bool)
        support[classifier.support] = True
        at_ceiling = np.zeros_like(support) if alpha is None else alpha >= classifier.problem.costs
        fuzzy = isinstance(classifier, Iterate) and isinstance(classifier.event, InteriorStep)
        if fuzzy and alpha is not None:
            support, at_ceiling = alpha > alpha.max() / 100, alpha > 0.99 * classifier.problem.costs
        balanced = isinstance(classifier, Solution) and classifier.status != "stopped"
        violates = margins < 1 - ON_THE_LINE
        if balanced:
            # Below its ceiling a point has no slack; what is left there is rounding.
            violates &= at_ceiling
        wrong = (classifier.scores >= 0) != (classifier.problem.y > 0)
        slack = np.where(violates, 1 - margins, 0.0)
        weighted = is_weighted(classifier.problem)
        return cls(margins, slack, support, at_ceiling, violates, wrong, balanced, fuzzy, weighted)

    @property
    def ceiling(self) -> str:
        """The name of the largest α that a point may have."""
        return tr("C × weight") if self.weighted else "C"

    def marks(self) -> NDArray[np.uint8]:
        return (
            self.support * np.uint8(Mark.SUPPORT)
            | self.at_ceiling * np.uint8(Mark.AT_CEILING)
            | self.wrong * np.uint8(Mark.WRONG)
        )

    def names(self) -> list[str]:
        """A short role for each point, for tables."""
        cases = {
            tr("misclassified"): self.wrong,
            tr("inside the margin"): self.violates,
            tr("support vector on its margin"): self.support & self.balanced,
            tr("on its margin"): self.margins < 1 + ON_THE_LINE,
        }
        return np.select(list(cases.values()), list(cases), tr("beyond its margin")).tolist()

    def sentence(self, row: int) -> str:
        margin = self.margins[row]
        if not self.balanced:
            if self.wrong[row]:
                return tr("This classifier puts it on the wrong side of the boundary.")
            if self.violates[row]:
                return tr("Classified correctly, but inside the margin, so it has some loss.")
            return tr("On or beyond its margin, so it has no loss.")
        if self.violates[row] and abs(margin) <= ON_THE_LINE:
            return tr("Exactly on the boundary, so it pulls as hard as {C} allows.", C=self.ceiling)
        if self.wrong[row]:
            return tr(
                "On the wrong side of the boundary, so it pulls as hard as {C} allows.",
                C=self.ceiling,
            )
        if self.violates[row]:
            return tr(
                "Correct, but inside the margin, so it pulls as hard as {C} allows.", C=self.ceiling
            )
        if self.at_ceiling[row]:
            return tr("Exactly on its margin, and pulling as hard as {C} allows.", C=self.ceiling)
        if self.support[row]:
            return tr("A support vector: it sits exactly on its margin and helps to hold it.")
        if margin < 1 + ON_THE_LINE:
            return tr("On its margin, but other points carry the load, so its α is 0.")
        return tr("Safely beyond its margin: it has no pull, and deleting it changes nothing.")
