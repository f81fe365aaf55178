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
_SMO_REACH = 300  # a mean |β|·K
_MAX_ROUNDS, _MAX_STALLS, _MAX_WORK = 2000, 20, 1e11


class Rounds:
    kkt: Conditions  # as they stood after the latest round

    def __init__(self, search: Search, strict: bool) -> None:
        self._strict = strict
        self._search, self._m = search, len(search.beta)
        self._rounds, self._work = 0, 0.0
        self._features, self._band = len(search.gram.points.columns), 1.0
        if (reach := search.gram.points.reach) < math.inf:
            xs = search.gram.points.columns[0]
            self._band = min(1.0, 2.5 * reach / (float(xs[-1]) - float(xs[0])))

    def settle(self, smo: bool) -> Ending:
        """Work until the KKT conditions hold for the present bounds. `smo` says how to begin."""
        search = self._search
        burst, wasted, stalls, factor_fits = 0, 0.0, 0, True
        tried = False  # whether SMO has had its turn at sparing a large factorisation
        while True:
            kkt = self.kkt = search.conditions()
            if not kkt.noise <= search.max_noise or stalls > _MAX_STALLS:
                return "precision"
            factor_cost, step_cost = self._newton_costs(kkt.free)
            many_free = factor_cost > _MANY_FREE
            tolerance = _SMO_TOLERANCE if many_free else _TOLERANCE
            tolerance *= 0.0 if self._strict else min(1.0, kkt.size)
            tolerance += 4 * kkt.noise + (_STAGE_TOLERANCE if search.share < 1 else 0)
            if kkt.violation <= tolerance:
                return "settled"
            self._rounds += 1
            if self._rounds > _MAX_ROUNDS or self._work > _MAX_WORK + 200.0 * self._m**2:
                return "budget"

            chosen, before = self._choose(kkt), search.steps
            size = self._m if chosen is None else len(chosen)
            step_cost += (kkt.free * self._band + 4) * size
            # SMO crawls once the free variables dwarf the changes that it can make to them.
            crawls = search.unbounded and kkt.size > _SMO_REACH * (kkt.free + 1)
            if not factor_fits or ((smo or (many_free and not tried)) and not crawls):
                burst = max(64, min(2 * burst, 8 * size), size // 2, 2 * kkt.free)
                # With few features, computing a row again is cheaper than touching fresh memory.
                rows = kkt.free + 16 if self._features <= 16 else size
                earlier = search.beta.copy()
                settled = search.pair_steps(chosen, rows, max(tolerance, kkt.violation / 50), burst)
                cost = (search.steps - before) * (5.0 * size + 1000) + _ROUND_COST
                tried |= many_free
                if smo := many_free or not settled:
                    # Newton would have taken about two steps for each variable that changed place.
                    moved = int(
                        np.count_nonzero(search.places(earlier) != search.places(search.beta))
                    )
                    wasted = max(0.0, wasted + cost - 2 * moved * step_cost)
                    smo = wasted <= factor_cost
            else:
                rows, steps = 2 * kkt.free + 64, 200 + 2 * kkt.free
                outcome = search.newton_steps(chosen, rows, tolerance, steps)
                cost = factor_cost + (search.steps - before) * step_cost
                factor_fits = not (outcome == FULL and search.steps == before)
                stalls += outcome == STALLED
            self._work += cost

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
        search = self._search
        safety = search.places(search.beta) * (search.g - kkt.level)  # below 0 for a violator
        count = int(np.count_nonzero(safety <= 0)) + 100 + kkt.free // 4
        if count > 0.8 * self._m:
            return None
        return (safety <= np.partition(safety, count)[count]).nonzero()[0]
