"""SGD that carries on from its current weights as more rows arrive."""

import time
from dataclasses import dataclass, replace

import numpy as np

from svmviz.model.problem import Problem
from svmviz.model.solution import Classifier
from svmviz.solvers.run import Cancel
from svmviz.solvers.sgd import DEFAULTS, Descent, SgdOptions, in_groups
from svmviz.text import tr


@dataclass(frozen=True, eq=False)
class Arrival:
    """Where SGD stands after one chunk, and what that chunk cost."""

    classifier: Classifier  # its problem is the rows so far
    steps: int
    seconds: float


class SgdStream:
    """Feeds a problem's rows to SGD in order.

    A chunk of k rows costs k·epochs row visits, however many came before: one pass over the new
    rows, then the rest on rows drawn from all those so far, so that the old are not forgotten.

    The coordinates (centre, axes and kernel features) are set up once from all of X, without its
    labels, in `setup_seconds`. A row has no other influence until it arrives.
    """

    def __init__(
        self, problem: Problem, options: SgdOptions = DEFAULTS, cancel: Cancel | None = None
    ) -> None:
        started = time.perf_counter()
        self._problem = problem
        self._epochs = options.epochs_for(len(problem.y))
        self._descent = Descent(problem, options, cancel or Cancel(), None)
        self.seen = 0
        self.setup_seconds = time.perf_counter() - started

    @property
    def remaining(self) -> int:
        return len(self._problem.y) - self.seen

    def take(self, count: int) -> Arrival:
        """Learn from the next `count` rows, or from as many as are left."""
        count = min(count, self.remaining)
        if count < 1:
            raise ValueError(tr("There are no rows to take."))
        started = time.perf_counter()
        descent, whole, seen = self._descent, self._problem, self.seen + count
        steps_before = descent.steps
        descent.visit(self.seen + descent.random.permutation(count)[None, :], seen)
        for epochs in in_groups(self._epochs - 1, count):
            descent.visit(descent.random.integers(seen, size=(epochs, count), dtype=np.intp), seen)
        w, offset = descent.answer()
        seconds = time.perf_counter() - started
        self.seen = seen
        so_far = replace(whole, X=whole.X[:seen], y=whole.y[:seen], costs=whole.costs[:seen])
        classifier = descent.features.classifier(so_far, w, offset)
        return Arrival(classifier, descent.steps - steps_before, seconds)
