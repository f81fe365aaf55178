"""Which kind of step the exact solver takes next, on which variables, and when it gives up.

Nothing here changes the optimum. Costs are counted in visits to one variable, not in seconds, so
the same input always takes the same steps.
"""

import math
from typing import Literal

import numpy as np

from svmviz.model.arrays import Indices
from svmviz.model.kkt import Conditions
from svmviz.solvers.newton import FULL, STALLED
from svmviz.solvers.search import Search

Ending = Literal["settled", "budget", "precision"]

_TOLERANCE = 1e-11  # of the KKT conditions, in units of the margin
_SMO_TOLERANCE = 1e-8  # close enough to spare a large factorisation
_STAGE_TOLERANCE = 0.05  # for bounds that are only on the way
_ROUND_COST = 200_000  # what Python spends on a round
_MANY_FREE = 2_000_000  # a factorisation this dear is worth avoiding
_MAX_ROUNDS, _MAX_STALLS, _MAX_WORK = 2000, 20, 1e11


class Rounds:
    kkt: Conditions  # as they stood after the latest round

    def __init__(self, search: Search) -> None:
        self._search, self._m = search, len(search.beta)
        self._rounds, self._work = 0, 0.0
        self._features, self._band = len(search.gram.points.columns), 1.0
        if (reach := search.gram.points.reach) < math.inf:
            xs = search.gram.points.columns[0]
            self._band = min(1.0, 2.5 * reach / (float(xs[-1]) - float(xs[0])))

    def is_too_large(self, noise: float) -> bool:
        """Whether β has outgrown float64. With explicit features, w can be corrected afterwards."""
        return not noise <= (1e-4 if self._search.gram.centre is None else 3e-2)

    def settle(self, cold: bool) -> Ending:
        """Work until the KKT conditions hold for the present bounds."""
        smo, burst, wasted, stalls, factor_fits = cold, 0, 0.0, 0, True
        while True:
            kkt = self.kkt = self._search.conditions()
            if self.is_too_large(kkt.noise) or stalls > _MAX_STALLS:
                return "precision"
            factor_cost, step_cost = self._newton_costs(kkt.free)
            many_free = factor_cost > _MANY_FREE
            tolerance = (_SMO_TOLERANCE if many_free else _TOLERANCE) * min(1.0, kkt.size)
            tolerance += 4 * kkt.noise + (_STAGE_TOLERANCE if self._search.share < 1 else 0)
            if kkt.violation <= tolerance:
                return "settled"
            self._rounds += 1
            if self._rounds > _MAX_ROUNDS or self._work > _MAX_WORK + 200.0 * self._m**2:
                return "budget"

            chosen, before = self._choose(kkt), self._search.steps
            size = self._m if chosen is None else len(chosen)
            step_cost += (kkt.free * self._band + 4) * size
            if smo or not factor_fits or (many_free and burst == 0):
                burst = max(64, min(2 * burst, 8 * size), size // 4, 2 * kkt.free)
                settled, moved = self._smo_round(kkt, chosen, size, tolerance, burst)
                cost = (self._search.steps - before) * (5 * size + 1000) + _ROUND_COST
                # Newton would have taken about two steps for each variable that changed place.
                wasted = max(0.0, wasted + cost - 2 * moved * step_cost)
                smo = wasted <= factor_cost and (many_free or not settled)
            else:
                rows, steps = 2 * kkt.free + 64, 200 + 2 * kkt.free
                outcome = self._search.newton_steps(chosen, rows, tolerance, steps)
                cost = factor_cost + (self._search.steps - before) * step_cost
                factor_fits = not (outcome == FULL and self._search.steps == before)
                stalls += outcome == STALLED
            self._work += cost

    def _smo_round(
        self, kkt: Conditions, chosen: Indices | None, size: int, tolerance: float, steps: int
    ) -> tuple[bool, int]:
        """Return whether the violation fell 50-fold, and how many variables changed place."""
        search = self._search
        # With few features, computing a row again is cheaper than touching fresh memory.
        rows = kkt.free + 16 if self._features <= 16 else size
        places = search.places()
        settled = search.pair_steps(chosen, rows, max(tolerance, kkt.violation / 50), steps)
        return settled, int(np.count_nonzero(places != search.places()))

    def _newton_costs(self, free: int) -> tuple[float, float]:
        """Of factoring the free block, and of one solve with that factor."""
        if self._search.gram.centre is not None:
            free = min(free, self._features + 1)
        width = free * self._band / 2
        return free * width * (width + 600) / 2, 8 * free * (width + 50) + 3000

    def _choose(self, kkt: Conditions) -> Indices | None:
        """The free variables, the violators, and those nearest to violating. None means all."""
        if self._m <= 400 or kkt.mass == 0:
            return None
        safety = self._search.places() * (self._search.g - kkt.level)  # below 0 for a violator
        count = int(np.count_nonzero(safety <= 0)) + 100 + kkt.free // 4
        if count > 0.8 * self._m:
            return None
        return (safety <= np.partition(safety, count)[count]).nonzero()[0]
