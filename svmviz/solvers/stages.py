"""The exact solver's main loop: rounds of steps, under bounds that grow in stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import EPSILON, Floats, Indices
from svmviz.model.compiled import compiled, inner
from svmviz.model.rows import RBF, Points
from svmviz.solvers.newton import RUNNING, SETTLED, factorise, newton_steps
from svmviz.solvers.pairs import flat_curvature, pair_steps
from svmviz.solvers.rounds import IMPRECISE, begin_stage, judge_round, plan_round
from svmviz.solvers.state import (
    BETA,
    HI,
    LO,
    NEWTON,
    NO_ROUND,
    State,
    conditions_of,
    set_share,
)
from svmviz.solvers.working_set import snap
from svmviz.solvers.workspace import HEAD, copy_in, copy_out, layout, workspace

PAUSED, NEEDS_SPACE = -1, -2


@compiled
def advance(
    points: tuple[Any, ...],
    table: Floats,
    indices: Indices,
    plans: NDArray[np.void],
    space: Floats,
    stop: NDArray[np.uint8],
    pause: int,
) -> tuple[int, float, int]:
    """Work until the end, or until step `pause`. Return why, a number, and the steps so far.

    The number is b at the end, and the length that `space` must have if it is too short.
    """
    plan = plans[0]
    state = State(Points(*points), table, indices, plan, space, stop)
    while not stop[0]:
        if plan.kind == NO_ROUND:
            ending, b = _next_round(state)
            if ending != RUNNING:
                return ending, b, plan.steps
        needed = HEAD + layout(plan, len(state.points.columns), table.shape[1])[-1]
        if needed > len(space):
            plan.rows_kept = False
            return NEEDS_SPACE, needed, plan.steps
        work, factor, scratch = workspace(state)
        # An RBF matrix is positive definite as it is, and a shift would fill in its zeros.
        shift = 0.0 if work.points.kind == RBF else plan.typical
        if not plan.opened:
            copy_in(state, work, factor)
            if plan.kind == NEWTON:
                factorise(work, factor, shift, scratch)

        if plan.outcome == RUNNING and plan.steps < plan.end:
            steps = min(plan.end, pause) - plan.steps
            if plan.kind == NEWTON:
                limit = 2 * plan.max_noise / (EPSILON * plan.typical)
                taken, plan.outcome = newton_steps(
                    work, factor, shift, scratch, plan.tolerance, limit, steps
                )
            else:
                taken = pair_steps(work, plan.tolerance, flat_curvature(plan.typical), steps)
                plan.outcome = RUNNING if taken == steps else SETTLED
            plan.steps += taken
            if plan.steps == pause:
                return PAUSED, 0.0, plan.steps

        judge_round(state)
        copy_out(state, work)
        plan.kind = NO_ROUND
        if plan.one_round:
            break
    return plan.outcome, 0.0, plan.steps


@inner
def _next_round(state: State) -> tuple[int, float]:
    """Book a round, under wider bounds if these are settled. Or finish, and return why and b."""
    table, plan = state.table, state.plan
    beta, lo, hi = table[BETA], table[LO], table[HI]
    while True:
        kkt = conditions_of(table, plan)
        ending = SETTLED if plan.skip else plan_round(state, kkt)
        if ending != SETTLED or plan.share == 1:
            break
        touching = _any_at_bound(beta, lo, hi)
        if touching and kkt.noise * min(10.0, 1 / plan.share) > plan.max_noise:
            ending = IMPRECISE
            break
        share = 10 * plan.share if touching and plan.share <= 0.07 else 1.0
        set_share(table, plan, share, touching)
        begin_stage(plan, kkt.free, len(state.points.columns))
    if ending != RUNNING:  # whatever only rounding error keeps from a bound is put on it
        snap(beta, lo, hi, min(8 * EPSILON * kkt.mass, max(1e-12, kkt.noise) / plan.largest))
    return ending, kkt.level


@inner
def _any_at_bound(beta: Floats, lo: Floats, hi: Floats) -> bool:
    found = False
    for t in range(len(beta)):
        found |= (beta[t] != 0) & ((beta[t] == lo[t]) | (beta[t] == hi[t]))
    return found
