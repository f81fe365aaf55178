"""The fast exact solver for the general dual. `solve_dual` is the way in.

SMO steps are cheap and good at sorting variables into those at 0, those at a bound and the free
ones. Newton steps cost more, but they land on the optimum however flat the valley is. So:

1. Start with small bounds, where the problem is easy.
2. Take rounds of SMO while they pay, then rounds of Newton steps, until the KKT conditions hold.
   A round moves only the variables near the margin; g is then brought up to date for all.
3. Multiply the bounds by 10 and repeat, until they are the wanted ones or nothing touches them.
"""

import math
from typing import Literal, NamedTuple

import numpy as np

from svmviz.model.arrays import EPSILON, Floats, Indices
from svmviz.model.kkt import Conditions
from svmviz.solvers.cholesky import MAX_ENTRIES
from svmviz.solvers.newton import FULL, STALLED
from svmviz.solvers.run import Cancel
from svmviz.solvers.search import Dual, Observer, Search
from svmviz.solvers.start import start_cold, start_warm

Ending = Literal["settled", "budget", "precision"]

_TOLERANCE = 1e-11  # of the KKT conditions, in units of the margin
_SMO_TOLERANCE = 1e-8  # close enough to spare a large factorisation
_STAGE_TOLERANCE = 0.03  # for bounds that are only on the way
_MAX_ROUNDS = 3000
_MAX_WORK = 2e11  # in visits to a variable, plus a share that grows with m²
_ROUND_COST = 100_000  # what Python spends on a round, in the same unit


class Result(NamedTuple):
    beta: Floats  # feasible, whatever the ending
    b: float  # g on the free variables: f = Kβ + b, with the Gram's own K
    steps: int
    ending: Ending  # "precision": β outgrew float64, as it does when the dual is unbounded


def solve_dual(
    dual: Dual,
    guess: Floats | None = None,
    cancel: Cancel | None = None,
    observer: Observer | None = None,
) -> Result:
    """`guess` is any β from a nearby problem. One `Gram` can serve many calls."""
    search = Search(dual, cancel or Cancel(), observer)
    warm = guess is not None and start_warm(search, guess)
    if not warm:
        start_cold(search)
    search.begin()
    rounds = Rounds(search)
    ending: Ending = "settled"
    if not warm or search.share < 0.1:
        ending = rounds.settle(rough=search.share < 1, smo=True)
    elif search.share == 1:
        ending = rounds.settle(rough=False, smo=False)

    while ending == "settled" and search.share < 1:
        factor = 10.0 if rounds.touches_bounds() else math.inf
        if factor == math.inf:  # wider bounds would change little
            search.lo, search.hi, search.share = *search.full_box, 1.0
        elif is_too_large(search, factor * search.conditions().noise):
            ending = "precision"
            break
        else:
            search.set_share(1.0 if search.share * factor > 0.7 else search.share * factor)
        ending = rounds.settle(rough=search.share < 1, smo=False)

    kkt = search.conditions()
    return Result(dual.gram.restore(_snapped(search, kkt)), kkt.level, search.steps, ending)


def is_too_large(search: Search, noise: float) -> bool:
    """Whether β has outgrown float64. With explicit features, w can be corrected afterwards."""
    return not noise <= (1e-4 if search.gram.centre is None else 3e-2)


def _snapped(search: Search, kkt: Conditions) -> Floats:
    """β, with whatever only rounding error keeps from a bound put on it."""
    beta, gram = search.beta, search.gram
    close = min(
        64 * EPSILON * kkt.mass,
        max(1e-12, kkt.noise) / gram.largest,
        1e-12 * float(abs(beta).max()),
    )
    return np.where(
        beta - search.lo <= close, search.lo, np.where(search.hi - beta <= close, search.hi, beta)
    )


class Rounds:
    """Decides which kind of step to take next, on which variables, and when to give up."""

    def __init__(self, search: Search) -> None:
        self._search, self._m = search, len(search.beta)
        self._rounds, self._work = 0, 0.0
        points = search.gram.points
        width = float(points.columns[0, -1]) - float(points.columns[0, 0])
        self._band = min(1.0, 2.5 * points.reach / width) if points.reach < math.inf else 1.0
        self._features = len(points.columns)

    def touches_bounds(self) -> bool:
        search = self._search
        return bool((self._places() * search.beta).any())

    def settle(self, rough: bool, smo: bool) -> Ending:
        """Work until the KKT conditions hold for the present bounds."""
        search, burst, wasted, stalls, must_smo = self._search, 0, 0.0, 0, False
        newton_done = False
        while True:
            kkt = search.conditions()
            if is_too_large(search, kkt.noise):
                return "precision"
            tolerance = _TOLERANCE * min(1.0, kkt.size) + 4 * kkt.noise
            factor_cost, step_cost = self._newton_costs(kkt.free)
            many_free = factor_cost > 20 * _ROUND_COST
            if rough:
                tolerance = max(tolerance, _STAGE_TOLERANCE)
            elif many_free and not newton_done:
                tolerance = max(tolerance, _SMO_TOLERANCE * min(1.0, kkt.size))
            if kkt.violation <= tolerance:
                return "settled"
            self._rounds += 1
            if self._rounds > _MAX_ROUNDS or self._work > _MAX_WORK + 200.0 * self._m**2:
                return "budget"

            chosen = self._choose(kkt, tolerance)
            size = self._m if chosen is None else len(chosen)
            before = search.steps
            if burst == 0 and many_free:
                smo = True
            if smo or must_smo:
                burst = max(64, min(2 * burst, 8 * size), size // 4, 2 * kkt.free)
                places = self._places()
                rows = kkt.free + 16 if self._features <= 8 else size
                goal = max(tolerance, 0.02 * kkt.violation)
                search.pair_steps(chosen, rows, goal, burst)
                cost = (search.steps - before) * (5 * size + 1000) + _ROUND_COST
                # Newton would have needed about two steps for each variable that changed place.
                saved = (
                    2
                    * np.count_nonzero(places != self._places())
                    * (step_cost + kkt.free * size * self._band + 4 * size)
                )
                wasted = max(0.0, wasted + cost - saved)
                smo = wasted < factor_cost + 1
            else:
                rows = 2 * kkt.free + 64
                outcome = search.newton_steps(chosen, rows, tolerance, 200 + 2 * kkt.free)
                cost = factor_cost + (search.steps - before) * (
                    step_cost + kkt.free * size * self._band
                )
                must_smo = outcome == FULL and rows**2 > 2 * MAX_ENTRIES and search.steps == before
                newton_done, stalls = not must_smo, stalls + (outcome == STALLED)
                if stalls > 20:
                    return "precision"
            self._work += cost

    def _newton_costs(self, free: int) -> tuple[float, float]:
        """Of factoring the free block, and of one step with that factor."""
        if self._search.gram.centre is not None:
            free = min(free, self._features + 1)
        width = free * self._band / 2
        return free * width * (width + 200) / 2, 8 * free * (width + 50) + 3000

    def _places(self) -> Floats:
        """−1 at the lower bound, 0 if free, +1 at the upper bound."""
        search = self._search
        return (search.beta == search.hi).astype(np.float64) - (search.beta == search.lo)

    def _choose(self, kkt: Conditions, tolerance: float) -> Indices | None:
        """The free variables, the violators, and those nearest to violating. None means all."""
        if self._m <= 400 or kkt.mass == 0:
            return None
        search = self._search
        safety = self._places() * (search.g - kkt.level)  # 0 if free, negative for a violator
        count = int(np.count_nonzero(safety <= 0)) + 100 + kkt.free // 4
        if count > 0.7 * self._m:
            return None
        return (safety <= np.partition(safety, count)[count]).nonzero()[0]
