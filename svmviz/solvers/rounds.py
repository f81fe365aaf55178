"""Which kind of step the exact solver takes next, on which variables, and when it gives up.

Nothing here changes the optimum. Costs are counted in visits to one variable, not in seconds, so
the same input always takes the same steps.
"""

import math

from svmviz.model.arrays import Floats, Indices
from svmviz.model.compiled import inlined, inner
from svmviz.model.kkt import Conditions
from svmviz.model.rows import Points
from svmviz.solvers.newton import FULL, RUNNING, SETTLED, STALLED
from svmviz.solvers.state import BETA, CHOSEN, HI, LO, NEWTON, PAIRS, SPARE, G, Plan, State, place
from svmviz.solvers.workspace import book_round

OVER_BUDGET, IMPRECISE = 4, 5  # two more ways to end, after those of a round

_TOLERANCE = 1e-11  # of the KKT conditions, in units of the margin
_SMO_TOLERANCE = 1e-8  # close enough to spare a large factorisation
_ONE_CLASS_TOLERANCE = 2e-7  # of b; the relative gap is then at most about twice this
_STAGE_TOLERANCE = 0.3  # for bounds that are only on the way
_ROUGH = 0.004  # a tolerance that leaves many variables in the wrong place
_FEW_FREE = 40  # up to here a Newton step is so cheap that a new stage needs no SMO
_ROUND_COST = 50_000  # of choosing the variables and updating the others
_MANY_FREE = 2_000_000  # a factorisation this dear is worth avoiding
_SMO_REACH = 300  # a mean |β|·K
_MAX_ROUNDS, _MAX_STALLS, _MAX_WORK = 2000, 20, 1e11


@inlined
def begin_stage(plan: Plan, free: int) -> None:
    """Forget what was learnt under the previous bounds."""
    plan.skip = plan.tried = plan.no_factor = False
    plan.burst, plan.wasted, plan.stalls = 0, 0.0, 0
    plan.smo = free > _FEW_FREE and not plan.explicit


@inner
def plan_round(state: State, kkt: Conditions) -> int:
    """Book a round and return `RUNNING`, or say why there is none under the present bounds."""
    plan, (n, m) = state.plan, state.points.columns.shape
    if not kkt.noise <= plan.max_noise or plan.stalls > _MAX_STALLS:
        return IMPRECISE
    band = _band(state.points)
    rank = min(kkt.free, n + 1) if plan.explicit else kkt.free
    width = rank * band / 2
    plan.factor_cost = rank * width * (width + 600) / 2
    many_free = plan.factor_cost > _MANY_FREE
    tolerance = _SMO_TOLERANCE if many_free else _TOLERANCE
    if many_free and plan.one_class:  # there is no margin, and f is on the scale of b
        tolerance = max(tolerance, _ONE_CLASS_TOLERANCE * abs(kkt.level))
    tolerance *= 0.0 if plan.strict else min(1.0, kkt.size)
    tolerance += 4 * kkt.noise + (_STAGE_TOLERANCE if plan.share < 1 else 0.0)
    if kkt.violation <= tolerance:
        return SETTLED
    plan.rounds += 1
    if plan.rounds > _MAX_ROUNDS or plan.work > _MAX_WORK + 200.0 * m * m:
        return OVER_BUDGET

    size = _choose(state.table, kkt, state.indices)
    plan.step_cost = 8 * rank * (width + 50) + 3000 + (kkt.free * band + 4) * size  # Newton's
    # SMO crawls once the free variables dwarf the changes that it can make to them.
    crawls = plan.unbounded and kkt.size > _SMO_REACH * (kkt.free + 1)
    if plan.no_factor or ((plan.smo or (many_free and not plan.tried)) and not crawls):
        plan.burst = max(64, min(2 * plan.burst, 48 * size), size // 2, 4 * kkt.free)
        plan.tried |= many_free
        # With few features, computing a row again is cheaper than touching fresh memory.
        kind, rows, steps = PAIRS, kkt.free * 3 // 2 + 48 if n <= 16 else size, plan.burst
        tolerance = max(tolerance, kkt.violation / 50)
        plan.rough = kkt.free > _FEW_FREE and not plan.explicit and tolerance > _ROUGH
    else:
        kind, rows, steps = NEWTON, 2 * kkt.free + 64, 200 + 2 * kkt.free
    book_round(plan, kind, size, rows, tolerance, steps)
    if kind == PAIRS and many_free and plan.steps >= 2 * kkt.free:
        plan.stride = kkt.free // 10 + 1
        plan.next_glide = plan.steps + plan.stride
    return RUNNING


@inner
def judge_round(table: Floats, chosen: Indices, plan: Plan) -> None:
    """Count the cost of a round that is about to close, and decide whether SMO still pays."""
    steps = plan.steps - plan.first
    if plan.kind == NEWTON:
        plan.work += plan.factor_cost + steps * plan.step_cost
        plan.no_factor = plan.outcome == FULL and steps == 0
        plan.stalls += plan.outcome == STALLED
        if plan.outcome == STALLED and plan.factor_cost > _MANY_FREE:
            plan.smo, plan.wasted = True, 0.0  # too many of them are nearly dependent
        return
    cost = steps * (5.0 * plan.size + 1000) + _ROUND_COST
    plan.work += cost
    many_free = plan.factor_cost > _MANY_FREE
    plan.smo = many_free or plan.rough or plan.outcome != SETTLED
    if plan.smo:
        # A change of place would take Newton two steps. Among many free, most are undone later.
        moved, own = 0, table[CHOSEN:]
        for t in range(plan.size):
            lo, hi = own[LO, t], own[HI, t]
            moved += place(own[BETA, t], lo, hi) != place(table[BETA, chosen[t]], lo, hi)
        spared = moved * plan.step_cost * (0.5 if many_free else 2.0)
        plan.wasted = max(0.0, plan.wasted + cost - spared)
        plan.smo = plan.wasted <= plan.factor_cost


@inlined
def _band(points: Points) -> float:
    """The share of a kernel row that is not 0."""
    xs = points.columns[0]
    if points.reach == math.inf:
        return 1.0
    return min(1.0, 2.5 * points.reach / (xs[len(xs) - 1] - xs[0]))


@inner
def _choose(table: Floats, kkt: Conditions, chosen: Indices) -> int:
    """List the free variables, the violators, and those nearest to violating. Return how many."""
    safety, m = table[SPARE], table.shape[1]  # below 0 for a violator
    if m <= 400 or kkt.mass == 0:
        return m
    for t in range(m):
        safety[t] = place(table[BETA, t], table[LO, t], table[HI, t]) * (table[G, t] - kkt.level)
    wanted = _count_up_to(safety, 0.0) + 100 + kkt.free // 2
    if wanted > 0.8 * m:
        return m
    limit, size = _quantile(safety, wanted), 0
    for t in range(m):
        chosen[size] = t
        size += safety[t] <= limit
    return size


@inlined
def _quantile(values: Floats, wanted: int) -> float:
    """A limit above 0 with just over `wanted` values up to it, by bisection."""
    low, high = 0.0, math.inf
    for _ in range(60):
        middle = (low + high) / 2 if high < math.inf else 8 * low + 0.5
        count = _count_up_to(values, middle)
        if count <= wanted:
            low = middle
        else:
            high = middle
            if count <= 1.03 * wanted:
                break
    return high


@inner
def _count_up_to(values: Floats, limit: float) -> int:
    count = 0
    for t in range(len(values)):
        count += values[t] <= limit
    return count
