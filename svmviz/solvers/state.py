"""Everything that a search of the dual knows, in a few arrays that compiled code can work on.

A search keeps nothing anywhere else, so it can pause after any step and carry on unchanged.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import compiled, inlined, inner
from svmviz.model.kkt import Conditions, survey
from svmviz.model.rows import Points

# The rows of the table. LO and HI are the bounds in force, a share of the dual's full ones.
DIAGONAL, LO, HI, BETA, G, P, FULL_LO, FULL_HI, SPARE = range(9)
CHOSEN = 9  # row CHOSEN + r is a round's own copy of row r, up to G
ROWS = CHOSEN + G + 1

NO_ROUND, PAIRS, NEWTON = range(3)

Plan = Any  # one record of this type:
PLAN = np.dtype(
    [
        # The problem
        ("typical", float),  # K's usual size
        ("largest", float),  # and its greatest
        ("explicit", bool),  # whether the points are explicit features
        ("unbounded", bool),
        ("one_class", bool),  # Σβ is not 0
        ("max_noise", float),  # the rounding error in g at which to give up
        ("max_cached", int),
        ("max_entries", int),
        ("strict", bool),  # go on until only rounding error is left
        ("one_round", bool),  # the caller plans the rounds
        # The search so far
        ("share", float),
        ("steps", int),
        ("rounds", int),
        ("work", float),
        ("rows_kept", bool),  # whether the cache holds whole rows from the previous round
        # The stage: the rounds at one share
        ("skip", bool),  # β came from an optimum at this share
        ("no_factor", bool),  # the factor would not fit
        ("burst", int),  # the length of the latest SMO round
        ("patience", int),  # the steps of the latest Newton round that ran long
        ("stalls", int),
        # The trial: the cheap rounds since they were last reviewed
        ("cheap", bool),  # whether they still pay
        ("mark", float),  # the violation before them
        ("spent", float),
        ("moved", int),  # variables that came to a bound or left one
        # The round
        ("kind", int),
        ("size", int),  # variables that it moves
        ("rows", int),  # kernel rows that it keeps
        ("tolerance", float),
        ("first", int),  # the step at which it began
        ("end", int),  # and at which it must end
        ("local", bool),  # it moves only the neighbours of the worst violators
        ("opened", bool),
        ("outcome", int),
        # What a full Newton round would take
        ("large_factor", bool),
        ("factor_cost", float),
        ("step_cost", float),
    ],
    align=True,
)


class State(NamedTuple):
    points: Points
    table: Floats  # (ROWS, m)
    indices: Indices  # a round's chosen variables, then the integers that it works with
    plan: Plan
    space: Floats  # the facts about a round's latest step, then the numbers that it works with
    stop: NDArray[np.uint8]


@compiled
def set_up(
    table: Floats,
    plans: NDArray[np.void],
    diagonal: Floats,
    lo: Floats,
    hi: Floats,
    typical: float,
    largest: float,
    explicit: bool,
    one_class: bool,
    strict: bool,
    max_cached: int,
    max_entries: int,
) -> float:
    """Start at β = 0, given a table that holds p. Return the widest range of a β."""
    plan, widest = plans[0], 0.0
    for t in range(table.shape[1]):
        table[LO, t] = table[FULL_LO, t] = lo[t]
        table[HI, t] = table[FULL_HI, t] = hi[t]
        table[DIAGONAL, t], table[BETA, t], table[G, t] = diagonal[t], 0.0, table[P, t]
        widest = max(widest, hi[t] - lo[t])
    plan.typical, plan.largest, plan.explicit = typical, largest, explicit
    plan.max_cached, plan.max_entries, plan.one_class = max_cached, max_entries, one_class
    plan.max_noise = 3e-2 if explicit else 1e-5  # explicit features let w be corrected later
    plan.share, plan.unbounded = 1.0, widest == np.inf
    plan.strict = strict
    plan.cheap = not plan.unbounded  # with no bounds, SMO would only free more and more variables
    return widest


@compiled
def scale_bounds(table: Floats, plans: NDArray[np.void], share: float, scale: bool) -> None:
    set_share(table, plans[0], share, scale)


@inner
def set_share(table: Floats, plan: Plan, share: float, scale: bool) -> None:
    """Change the bounds. With `scale`, β goes with them, and what was at a bound stays there."""
    beta, g, p, lo, hi = table[BETA], table[G], table[P], table[LO], table[HI]
    ratio, plan.share = share / plan.share, share
    for t in range(len(beta)):
        least, most = share * table[FULL_LO, t], share * table[FULL_HI, t]
        if scale:
            inside = min(max(beta[t] * ratio, least), most)
            beta[t] = least if beta[t] == lo[t] else most if beta[t] == hi[t] else inside
            g[t] = _scaled(g[t], p[t], ratio)
        lo[t], hi[t] = least, most


@inlined
def _scaled(g: float, p: float, ratio: float) -> float:
    return p - ratio * (p - g)


@inlined
def conditions_of(table: Floats, plan: Plan) -> Conditions:
    return Conditions(
        *survey(table[BETA], table[G], table[LO], table[HI], table[DIAGONAL], plan.typical)
    )


@inlined
def place(beta: float, lo: float, hi: float) -> float:
    """−1 at the lower bound, 0 if free, +1 at the upper bound."""
    return (1.0 if beta == hi else 0.0) - (1.0 if beta == lo else 0.0)
