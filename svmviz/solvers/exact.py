"""The fast exact solver for the general dual. `solve_dual` is the way in.

SMO steps are cheap and good at sorting variables into those at 0, those at a bound and the free
ones. Newton steps cost more, but they land on the optimum however flat the valley is. So:

1. Start from a good guess or else with small bounds, where the problem is easy.
2. Take rounds of SMO while they pay, then rounds of Newton steps, until the KKT conditions hold.
   A round moves only some of the variables; g is then brought up to date for all.
3. Multiply the bounds by 10 and repeat, until they are the wanted ones or nothing touches them.

`start.py` and `smoothing.py` do the first, and the compiled loop in `stages.py` the rest.
"""

from typing import Literal, NamedTuple

from svmviz.model.arrays import Floats
from svmviz.solvers.newton import SETTLED
from svmviz.solvers.rounds import IMPRECISE, OVER_BUDGET
from svmviz.solvers.run import Cancel
from svmviz.solvers.search import Dual, Observer, Search
from svmviz.solvers.smoothing import smoothed_guess
from svmviz.solvers.start import start_cold, start_warm

Ending = Literal["settled", "budget", "precision"]

_ENDINGS: dict[int, Ending] = {SETTLED: "settled", OVER_BUDGET: "budget", IMPRECISE: "precision"}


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
    search = Search(dual, cancel or Cancel(), observer, strict)
    if not (start_warm(search, guess) or start_warm(search, smoothed_guess(search))):
        start_cold(search)
    else:
        search.plan["cheap"], search.plan["skip"] = False, search.share < 1
    search.begin()
    ending, b = search.run()
    return Result(dual.gram.restore(search.beta.copy()), b, search.steps, _ENDINGS[ending])
