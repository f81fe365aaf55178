"""The dual that every kind of SVM shares, and a search for its optimum in progress."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from svmviz.model.arrays import EPSILON, Floats, Indices
from svmviz.model.events import Event, NewtonStep, PairStep, Start
from svmviz.model.gram import Gram
from svmviz.model.kkt import Conditions, conditions
from svmviz.model.rows import RBF, weighted_rows
from svmviz.solvers.cholesky import empty_factor
from svmviz.solvers.newton import RUNNING, SETTLED, factorise, newton_steps
from svmviz.solvers.pairs import flat_curvature, pair_steps
from svmviz.solvers.run import Cancel
from svmviz.solvers.working_set import WorkingSet, cache_size, working_set


class Dual(NamedTuple):
    """Minimise ½βᵀKβ − pᵀβ subject to lo ≤ β ≤ hi and Σβ = s, where lo ≤ 0 ≤ hi.

    A classifier has β = yα, p = y and s = 0. `gram` says which row each variable stands for; it
    must not be centred unless s = 0. The arrays have shape (variables,), and bounds may be ±∞.
    """

    gram: Gram
    p: Floats
    lo: Floats
    hi: Floats
    s: float = 0.0


class Observer(Protocol):
    """Is shown the steps that it asks for."""

    def next_wanted(self, step: int) -> int: ...

    def see(self, step: int, event: Event, beta: Floats, share: float) -> None: ...


class Search:
    """β and g = p − Kβ, in the Gram's order, and the two kinds of step that improve them.

    The bounds in force are `share` times the dual's, so that a solver can approach a large C
    gradually.
    """

    def __init__(self, dual: Dual, cancel: Cancel, observer: Observer | None = None) -> None:
        self.gram, self.s, self.cancel, self._observer = dual.gram, dual.s, cancel, observer
        self.p, self.lo, self.hi = map(self.gram.arrange, (dual.p, dual.lo, dual.hi))
        self.full_box = self.lo, self.hi
        widths = self.hi - self.lo
        self.widest = float(widths[widths.argmax()])
        self.unbounded = self.widest == np.inf
        self.beta, self.g = np.zeros(len(self.p)), self.p.copy()
        self.share, self.steps = 1.0, 0
        # The rounding error in g at which to give up. Explicit features let w be corrected later.
        self.max_noise = 1e-5 if self.gram.centre is None else 3e-2
        self._wanted, self._cache = 0, np.empty(0)

    def conditions(self) -> Conditions:
        gram = self.gram
        return conditions(self.beta, self.g, self.lo, self.hi, gram.diagonal, gram.typical)

    def places(self, beta: Floats) -> Floats:
        """−1 at the lower bound, 0 if free, +1 at the upper bound."""
        return (beta == self.hi).astype(np.float64) - (beta == self.lo)

    def add(self, change: Floats) -> None:
        """Bring g up to date with a `change` that was made to β."""
        self.g -= self.gram.times(change, self.cancel.flag)
        self.cancel.check()

    def set_share(self, share: float) -> None:
        """Scale the bounds, and β with them, so that what was at a bound stays there."""
        lo, hi = (bound * share for bound in self.full_box)
        if self.beta.any():
            ratio = share / self.share
            scaled = np.minimum(np.maximum(self.beta * ratio, lo), hi)
            self.beta = np.where(
                self.beta == self.lo, lo, np.where(self.beta == self.hi, hi, scaled)
            )
            self.g = self.p - ratio * (self.p - self.g)
        self.lo, self.hi, self.share = lo, hi, share

    def begin(self) -> None:
        """Show the observer where the search starts."""
        if self._observer:
            self._show(self._observer, Start(), self.beta)

    def pair_steps(self, chosen: Indices | None, rows: int, tolerance: float, steps: int) -> bool:
        """SMO on the chosen variables (None is all), caching `rows` rows. True if they settled."""
        work, flat = self._open(chosen, rows), flat_curvature(self.gram.typical)

        def advance(count: int) -> tuple[int, int]:
            taken = pair_steps(work, tolerance, flat, count)
            return taken, RUNNING if taken == count else SETTLED

        def event() -> PairStep:
            pair = work.last[:2].astype(np.intp)
            for index in (chosen, self.gram.order):
                pair = pair if index is None else index[pair]
            violation, amount, clipped = work.last[2:].tolist()
            return PairStep(int(pair[0]), int(pair[1]), violation, amount, bool(clipped))

        return self._run(work, chosen, steps, advance, event) == SETTLED

    def newton_steps(self, chosen: Indices | None, rows: int, tolerance: float, steps: int) -> int:
        """The active-set method on the chosen variables, at most `rows` of them free at once."""
        work = self._open(chosen, rows)
        rows = min(rows, len(work.g))
        factor = empty_factor(rows, (rows + 2) ** 2 // 2)
        scratch = np.empty((3, len(work.g) + 2))
        # An RBF matrix is positive definite as it is, and a shift would fill in its zeros.
        shift = 0.0 if work.points.kind == RBF else self.gram.typical
        limit = 2 * self.max_noise / (EPSILON * self.gram.typical)
        factorise(work, factor, shift, scratch)

        def advance(count: int) -> tuple[int, int]:
            return newton_steps(work, factor, shift, scratch, tolerance, limit, count)

        return self._run(work, chosen, steps, advance, lambda: NewtonStep(int(work.last[0]), 1.0))

    def _open(self, chosen: Indices | None, rows: int) -> WorkingSet:
        points, arrays = self.gram.points, [self.gram.diagonal, self.lo, self.hi, self.beta, self.g]
        if chosen is not None:
            points, arrays = points.take(chosen), [array[chosen] for array in arrays]
        diagonal, lo, hi, beta, g = arrays
        size = cache_size(rows, len(g))
        if size > len(self._cache):
            self._cache = np.empty(size)
        return working_set(points, diagonal, lo, hi, beta, g, self._cache[:size], self.cancel.flag)

    def _run(
        self,
        work: WorkingSet,
        chosen: Indices | None,
        steps: int,
        advance: Callable[[int], tuple[int, int]],
        event: Callable[[], Event],
    ) -> int:
        """Advance, pausing at each step that the observer wants. Pauses change nothing."""
        end, outcome, observer = self.steps + steps, RUNNING, self._observer
        while outcome == RUNNING and self.steps < end:
            taken, outcome = advance((min(end, self._wanted) if observer else end) - self.steps)
            self.cancel.check()
            self.steps += taken
            if observer and self.steps == self._wanted:
                beta = self.beta.copy()
                beta[slice(None) if chosen is None else chosen] = work.beta
                self._show(observer, event(), beta)
        if chosen is not None:
            change, points = work.beta - self.beta[chosen], self.gram.points
            self.g -= weighted_rows(points, work.points.columns, change, self.cancel.flag)
            self.cancel.check()
            self.beta[chosen], self.g[chosen] = work.beta, work.g
        return outcome

    def _show(self, observer: Observer, event: Event, beta: Floats) -> None:
        observer.see(self.steps, event, self.gram.restore(beta), self.share)
        self._wanted = observer.next_wanted(self.steps)
