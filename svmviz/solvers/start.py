"""Where the exact search begins: at 0, or at a repaired answer to a nearby problem."""

import numpy as np

from svmviz.model.arrays import Floats
from svmviz.solvers.search import Search
from svmviz.solvers.working_set import MANY_FEATURES


def start_cold(search: Search) -> None:
    """Begin at 0, with bounds so small that the problem is easy."""
    if search.s != 0:  # a one-class SVM, whose weight tends to end on the outermost points
        columns = search.gram.points.columns
        balance(search, np.square(columns - columns.mean(axis=1, keepdims=True)).sum(axis=0))
    elif (share := easy_share(search)) < 1:
        search.set_share(share)


def start_warm(search: Search, guess: Floats | None) -> bool:
    """Begin at `guess`, made feasible. If it is worthless, stay at 0 and return False."""
    if guess is None:
        return False
    lo, hi = search.full_lo, search.full_hi
    beta = search.gram.arrange(guess)
    bound = np.where(beta > 0, hi, lo)
    filled = np.divide(beta, bound, out=np.zeros(len(beta)), where=bound != 0)
    # Several variables at the same largest share of their bounds show the C that they came from.
    share = float(filled.max())
    at_bound = filled >= share * (1 - 1e-12)
    if search.s == 0 and 0 < share != 1 and (share > 1 or np.count_nonzero(at_bound) > 1):
        if share > 1:
            beta = beta / share
        else:
            search.set_share(share)
        beta = np.where(at_bound, bound * search.share, beta)
    search.move_to(np.minimum(np.maximum(beta, search.lo), search.hi))
    balance(search, search.g)
    if search.s != 0:
        return True
    if search.share < 1:
        pressure = np.sign(beta) * (search.g - search.conditions().level)
        if pressure[at_bound].mean() < 0.01:  # they were equal by chance, as lone points are
            search.set_share(1.0, scale=False)

    # The objective along t·β is least at t = pᵀβ / βᵀKβ, which is at least 1 for an optimum.
    linear = float(search.p @ search.beta)
    quadratic = linear - float(search.g @ search.beta)
    free, astray = _count_astray(search)
    useful = linear > 0 and 4 * astray <= len(beta)
    # Among many free variables, damage that spares most of them is local, and quick to repair.
    if useful and (quadratic <= 30 * linear or 4 * astray < free):
        return True
    if useful and (lower := search.share * 10 * linear / quadratic) > easy_share(search):
        search.set_share(lower)
        return True
    search.beta[:], search.g[:] = 0.0, search.p
    search.set_share(1.0)
    return False


def easy_share(search: Search) -> float:
    """The share of the bounds at which one variable can change g by about 1."""
    if search.widest == np.inf:
        return 1.0
    # With explicit features or many, K's usual entry is far below its diagonal.
    n = len(search.gram.points.columns)
    reach = n if search.gram.centre is not None or n > MANY_FEATURES else 1
    return min(1.0, reach / (search.widest * search.gram.typical))


def _count_astray(search: Search) -> tuple[int, int]:
    """How many variables are free, and how many of those are far from the margin. 0 if few are."""
    g = search.g[(search.lo < search.beta) & (search.beta < search.hi)]
    if len(g) < 100:
        return 0, 0
    middle = np.partition(g, len(g) // 2)[len(g) // 2]
    return len(g), int(np.count_nonzero(abs(g - middle) > 0.3))


def balance(search: Search, pull: Floats) -> None:
    """Restore Σβ = s by moving the variables that `pull` draws most that way."""
    beta = search.beta
    missing = search.s - float(beta.sum())
    if abs(missing) <= 1e-13 * float(abs(beta).sum()):
        return
    sign, bound = (1.0, search.hi) if missing > 0 else (-1.0, search.lo)
    order = np.argsort(-sign * pull)
    room = np.minimum(abs(bound - beta)[order], abs(missing))
    moves = np.zeros(len(beta))
    moves[order] = sign * np.clip(abs(missing) - (np.cumsum(room) - room), 0, room)
    moved = np.clip(beta + moves, search.lo, search.hi)
    search.move_to(np.where(moves == bound - beta, bound, moved))
