"""The fast exact solver for the general dual. `solve_dual` is the way in.

SMO steps are cheap and good at sorting variables into those at 0, those at a bound and the free
ones. Newton steps cost more, but they land on the optimum however flat the valley is. So:

1. Start with small bounds, where the problem is easy.
2. Take rounds of SMO while they pay, then rounds of Newton steps, until the KKT conditions hold.
   A round moves only the variables near the margin; g is then brought up to date for all.
3. Multiply the bounds by 10 and repeat, until they are the wanted ones or nothing touches them.
"""

from typing import NamedTuple

from svmviz.model.arrays import EPSILON, Floats
from svmviz.model.kkt import Conditions
from svmviz.solvers.rounds import Ending, Rounds
from svmviz.solvers.run import Cancel
from svmviz.solvers.search import Dual, Observer, Search
from svmviz.solvers.start import start_cold, start_warm
from svmviz.solvers.working_set import snap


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
    strict: bool = False,
) -> Result:
    """`guess` is any β from a nearby problem. One `Gram` can serve many calls.

    `strict` goes on until only rounding error is left, which can take much longer.
    """
    search = Search(dual, cancel or Cancel(), observer)
    warm = guess is not None and start_warm(search, guess)
    if not warm:
        start_cold(search)
    search.begin()
    rounds = Rounds(search, strict)
    ending: Ending = "settled"
    if not warm or search.share == 1:
        # With no bounds to stop at, SMO would only free more and more variables.
        ending = rounds.settle(smo=not warm and not search.unbounded)
    while ending == "settled" and search.share < 1:
        if not (
            (search.beta != 0) & (search.places(search.beta) != 0)
        ).any():  # nothing touches the bounds
            search.lo, search.hi, search.share = *search.full_box, 1.0
        elif search.conditions().noise * min(10, 1 / search.share) > search.max_noise:
            return _result(search, search.conditions(), "precision")
        else:
            search.set_share(1.0 if search.share > 0.07 else 10 * search.share)
        ending = rounds.settle(smo=False)
    return _result(search, rounds.kkt, ending)


def _result(search: Search, kkt: Conditions, ending: Ending) -> Result:
    """Whatever only rounding error keeps from a bound is put on it."""
    beta = search.beta
    close = min(8 * EPSILON * kkt.mass, max(1e-12, kkt.noise) / search.gram.largest)
    snap(beta, search.lo, search.hi, close)
    return Result(search.gram.restore(beta), kkt.level, search.steps, ending)
