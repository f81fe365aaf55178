"""The dual that every kind of SVM shares, and a search for its optimum in progress."""

import sys
from typing import NamedTuple, Protocol

import numpy as np

from svmviz.model.arrays import Floats
from svmviz.model.events import Event, NewtonStep, PairStep, Start
from svmviz.model.gram import Gram
from svmviz.model.kkt import Conditions, conditions
from svmviz.solvers import cholesky, state, working_set
from svmviz.solvers.newton import SETTLED
from svmviz.solvers.run import Cancel
from svmviz.solvers.stages import NEEDS_SPACE, PAUSED, advance
from svmviz.solvers.workspace import book_round, indices_needed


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


class _Row:
    """An attribute that is one row of a search's table."""

    def __init__(self, row: int) -> None:
        self.row = row

    def __get__(self, search: Search, owner: type) -> Floats:
        values: Floats = search._table[self.row]
        return values


class Search:
    """β and g = p − Kβ, in the Gram's order. It owns the state that the compiled loop improves.

    The bounds in force are `share` times the dual's, so that a solver can approach a large C
    gradually. The arrays are views of the state: change them in place.
    """

    beta, g, p = _Row(state.BETA), _Row(state.G), _Row(state.P)
    lo, hi = _Row(state.LO), _Row(state.HI)
    full_lo, full_hi = _Row(state.FULL_LO), _Row(state.FULL_HI)

    def __init__(
        self, dual: Dual, cancel: Cancel, observer: Observer | None = None, strict: bool = False
    ) -> None:
        gram, m = dual.gram, len(dual.p)
        self.gram, self.s, self.cancel, self._observer = gram, dual.s, cancel, observer
        table = self._table = np.empty((state.ROWS, m))
        table[state.P] = gram.arrange(dual.p)
        self._plans = np.zeros(1, state.PLAN)
        self._indices = np.empty(indices_needed(m), np.intp)
        self._space = np.empty(64 * m + 50_000)  # enough for most rounds; it grows on demand
        self.steps, self._pause = 0, sys.maxsize
        self.widest = state.set_up(
            table,
            self._plans,
            gram.diagonal,
            gram.arrange(dual.lo),
            gram.arrange(dual.hi),
            gram.typical,
            gram.largest,
            gram.centre is not None,
            bool(dual.s),
            strict,
            working_set.MAX_CACHED,
            cholesky.MAX_ENTRIES,
        )

    @property
    def share(self) -> float:
        return float(self.plan["share"])

    @property
    def plan(self) -> state.Plan:
        return self._plans[0]

    def conditions(self) -> Conditions:
        gram = self.gram
        return conditions(self.beta, self.g, self.lo, self.hi, gram.diagonal, gram.typical)

    def move_to(self, beta: Floats) -> None:
        """Replace β, and bring g up to date."""
        self.g[:] -= self.gram.times(beta - self.beta, self.cancel.flag)
        self.beta[:] = beta
        self.cancel.check()

    def set_share(self, share: float, scale: bool = True) -> None:
        """Change the bounds. With `scale`, β goes with them."""
        state.scale_bounds(self._table, self._plans, share, scale)

    def begin(self) -> None:
        """Show the observer where the search starts."""
        if self._observer:
            self._show(self._observer, Start(), self.beta.copy())

    def pair_steps(self, tolerance: float, steps: int) -> bool:
        """One round of SMO on every variable. True if they settled."""
        self.plan["one_round"], m = True, len(self.beta)
        book_round(self.plan, state.PAIRS, m, m, tolerance, steps)
        return self.run()[0] == SETTLED

    def run(self) -> tuple[int, float]:
        """Advance, pausing at each step that the observer wants. Return how it ended, and b."""
        points = tuple(self.gram.points)  # numba takes a plain tuple much faster
        while True:
            arrays = self._table, self._indices, self._plans, self._space, self.cancel.flag
            why, number, self.steps = advance(points, *arrays, self._pause)
            self.cancel.check()
            if why == NEEDS_SPACE:
                self._space = np.empty(int(1.25 * number))
            elif why == PAUSED and self._observer:
                self._show(self._observer, *self._latest_step())
            else:
                return why, number

    def _latest_step(self) -> tuple[Event, Floats]:
        """What the open round last did, and the β that this led to."""
        beta, chosen = self.beta.copy(), self._indices[: self.plan["size"]]
        beta[chosen] = self._table[state.CHOSEN + state.BETA, : len(chosen)]
        facts = self._space[: working_set.FACTS]
        if self.plan["kind"] == state.NEWTON:
            return NewtonStep(int(facts[0]), 1.0), beta
        pair = chosen[facts[:2].astype(np.intp)]
        first, second = (pair if self.gram.order is None else self.gram.order[pair]).tolist()
        violation, amount, clipped = facts[2:].tolist()
        return PairStep(first, second, violation, amount, bool(clipped)), beta

    def _show(self, observer: Observer, event: Event, beta: Floats) -> None:
        observer.see(self.steps, event, self.gram.restore(beta), self.share)
        self._pause = observer.next_wanted(self.steps)
