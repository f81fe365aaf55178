"""Which kind of round the exact solver takes next, and when it stops.

SMO rounds and local Newton rounds are *cheap*: they gain a digit at a time. A full Newton round
pays for a factor and for each variable that changes place, and then it is done. So cheap rounds
go first, and `_review` hands over once Newton looks the shorter way.

Nothing here changes the optimum. Costs are counted in visits to one variable, not in seconds, so
the same input always takes the same steps.
"""

import math

from svmviz.model.arrays import Floats
from svmviz.model.certificate import OPTIMAL_GAP
from svmviz.model.compiled import inlined, inner
from svmviz.model.kkt import Conditions
from svmviz.model.rows import RBF, band
from svmviz.solvers.choice import near_margin, near_worst
from svmviz.solvers.newton import FULL, RUNNING, SETTLED, STALLED
from svmviz.solvers.state import BETA, CHOSEN, HI, LO, NEWTON, PAIRS, G, P, Plan, State, place
from svmviz.solvers.working_set import FEW_FEATURES, MANY_FEATURES
from svmviz.solvers.workspace import book_round

OVER_BUDGET, IMPRECISE = 4, 5  # two more ways to end, after those of a round

# Violations of the KKT conditions, in units of the margin
_EXACT = 1e-11
_CLOSE = 2e-7  # enough, where going on would need a large factor
_ROUGH = 0.01  # above this many variables are in the wrong place
_NEARLY_SORTED = 0.05  # from here on local rounds beat SMO
_STAGE = 0.3  # enough for bounds that are only on the way

_FEW_FREE = 30  # up to here a Newton step is so cheap that a new stage needs no SMO
_MANY_FREE = 130
_LARGE_FACTOR = 6000  # entries
_SMO_REACH = 300  # a mean |β|·K
_MAX_ROUNDS, _MAX_STALLS, _MAX_WORK = 20_000, 20, 1e11


@inlined
def begin_stage(plan: Plan, free: int, n: int) -> None:
    """Forget what was learnt under the previous bounds."""
    plan.skip = plan.no_factor = False
    plan.burst = plan.stalls = plan.patience = 0
    _begin_trial(plan, (free > _FEW_FREE or n > MANY_FEATURES) and not plan.explicit, 0.0)


@inlined
def _begin_trial(plan: Plan, cheap: bool, violation: float) -> None:
    plan.cheap, plan.spent, plan.moved, plan.mark = cheap, 0.0, 0, violation


@inner
def plan_round(state: State, kkt: Conditions) -> int:
    """Book a round and return `RUNNING`, or say why there is none under the present bounds."""
    plan, (n, m) = state.plan, state.points.columns.shape
    if not kkt.noise <= plan.max_noise or plan.stalls > _MAX_STALLS:
        return IMPRECISE
    start, stop = band(state.points, m // 2)
    filled = 0.8 * (stop - start) / m if stop - start < m else 1.0  # the share of K that is not 0
    rank = min(kkt.free, n + 1) if plan.explicit else kkt.free
    width = rank * filled / 2  # of the factor's rows
    plan.large_factor = rank * width > _LARGE_FACTOR
    margin = abs(kkt.level) if plan.one_class else 1.0  # one class has none; f is on b's scale
    tolerance = _close_enough(state.table, plan, kkt, margin) if plan.large_factor else _EXACT
    tolerance *= 0.0 if plan.strict else min(1.0, kkt.size)
    tolerance += 4 * kkt.noise + (_STAGE if plan.share < 1 else 0.0)
    if kkt.violation <= tolerance:
        return SETTLED
    plan.rounds += 1
    if plan.rounds > _MAX_ROUNDS or plan.work > _MAX_WORK + 200.0 * m * m:
        return OVER_BUDGET

    size = near_margin(state, kkt) if not plan.local else min(m, 5 * kkt.free // 2 + 100)
    plan.factor_cost = rank * width * (width / 6 + 30 + n)
    plan.step_cost = 8 * rank * (width + 50) + 3000 + (kkt.free * filled + 4) * size
    _review(plan, kkt, tolerance, margin, n)
    _book(state, kkt, size, tolerance, margin)
    if kkt.mass == 0 and size < m:  # a round on a sample is no trial
        plan.mark = 0.0
    return RUNNING


@inner
def _close_enough(table: Floats, plan: Plan, kkt: Conditions, margin: float) -> float:
    """The violation at which the duality gap will be inside what the certificate asks for."""
    if plan.unbounded:
        return _CLOSE
    beta, g, lo, hi, p = table[BETA], table[G], table[LO], table[HI], table[P]
    b, gap, objective = kkt.top if plan.one_class else kkt.level, 0.0, 0.0
    for t in range(len(g)):
        gap += max((hi[t] - beta[t]) * (g[t] - b), (lo[t] - beta[t]) * (g[t] - b))
        objective += (p[t] + g[t]) * beta[t] / 2
    needed = kkt.violation * 0.7 * OPTIMAL_GAP * abs(objective) / gap
    return max(_EXACT, min(margin * (OPTIMAL_GAP if plan.one_class else _CLOSE), needed))


@inner
def _review(plan: Plan, kkt: Conditions, tolerance: float, margin: float, n: int) -> None:
    """Decide whether cheap rounds still pay, from what they have cost and achieved lately."""
    if plan.mark == 0:  # they have not been tried
        dear = plan.factor_cost > (6e6 if n <= FEW_FEATURES else 6e7)
        plan.cheap, plan.mark = plan.cheap or dear, kkt.violation
    elif plan.large_factor:
        calm = plan.moved * plan.step_cost < plan.spent
        if kkt.violation < plan.mark / 10 or plan.spent > plan.factor_cost / (8 if calm else 1):
            progress = max(math.log(plan.mark / kkt.violation), 1.0)
            ahead = plan.spent * math.log(kkt.violation / tolerance) / progress
            newton = plan.factor_cost + plan.moved * plan.step_cost
            _begin_trial(plan, ahead < newton, kkt.violation)
    elif plan.cheap:  # a change of place would have taken Newton two steps
        plan.spent, plan.moved = max(0.0, plan.spent - 2 * plan.moved * plan.step_cost), 0
        rough = kkt.free > _FEW_FREE and not plan.explicit and kkt.violation > _ROUGH * margin
        plan.cheap = (rough or plan.outcome != SETTLED) and plan.spent <= plan.factor_cost


@inner
def _book(state: State, kkt: Conditions, size: int, tolerance: float, margin: float) -> None:
    """`size` variables are listed already, unless the previous round was local."""
    plan, (n, m), was_local = state.plan, state.points.columns.shape, state.plan.local
    # SMO crawls once the free variables dwarf the changes that it can make to them.
    crawls = plan.unbounded and kkt.size > _SMO_REACH * (kkt.free + 1)
    cheap, many = plan.no_factor or (plan.cheap and not crawls), kkt.free > _MANY_FREE
    slow = plan.burst > 8 * kkt.free or plan.patience > 0
    ripe = kkt.violation < _NEARLY_SORTED * margin or slow or plan.steps == 0 or was_local
    neighbourly = state.points.kind == RBF and n <= FEW_FEATURES
    plan.local = cheap and many and ripe and neighbourly and plan.stalls == 0
    if plan.local:
        size = near_worst(state, kkt)
        book_round(plan, NEWTON, size, size, max(tolerance / 4, kkt.violation / 1000), 200)
        return
    if was_local:
        size = near_margin(state, kkt)

    # With few features, computing a row again is cheaper than touching fresh memory.
    keep = m <= 400 or n > (MANY_FEATURES if plan.explicit else FEW_FEATURES)
    early = kkt.violation > 0.2 * margin and kkt.free * m < plan.max_cached
    if keep and plan.rows_kept and (m <= 1500 or early) and plan.burst < 4 * m:
        size = m  # so that the rows in the cache stay valid
    if cheap:
        sweep = min(size // 2, plan.max_cached // size) if keep else size // 2  # its rows must fit
        plan.burst = max(64, min(2 * plan.burst, 48 * size), sweep, 4 * kkt.free)
        kind, rows, steps = PAIRS, kkt.free * 3 // 2 + 48, plan.burst
        tolerance = max(0.9 * tolerance, kkt.violation / (1e4 if keep and size < m else 50))
    else:  # a round that runs long was a mistake, and gives the cheap ones another turn
        kind, rows, steps = NEWTON, 2 * kkt.free + 64, 200 + 2 * kkt.free
        if many and plan.large_factor and not crawls:
            steps = 30 + int(3 * plan.factor_cost / plan.step_cost)
        elif plan.unbounded and not plan.explicit and not crawls:
            steps = 60
        steps = max(steps, plan.patience * (1 if neighbourly and many else 4))
    book_round(plan, kind, size, size if keep else rows, tolerance, steps)


@inner
def judge_round(state: State) -> None:
    """Count the cost of a round that is about to close, and what it achieved."""
    table, chosen, plan = state.table, state.indices, state.plan
    steps, (n, m) = plan.steps - plan.first, state.points.columns.shape
    plan.stalls += plan.outcome == STALLED or (plan.local and plan.outcome == FULL)
    if plan.kind == NEWTON and not plan.local:
        plan.work += plan.factor_cost + steps * plan.step_cost
        plan.no_factor = plan.outcome == FULL and steps == 0
        ran_long = (plan.outcome == RUNNING or plan.outcome == FULL) and not plan.explicit
        if ran_long or (plan.large_factor and plan.outcome != SETTLED):
            _begin_trial(plan, True, 0.0)
            plan.burst, plan.patience = 0, steps
        return
    changed, own = 0, table[CHOSEN:]
    for t in range(plan.size):
        lo, hi, before = own[LO, t], own[HI, t], table[BETA, chosen[t]]
        plan.moved += place(own[BETA, t], lo, hi) != place(before, lo, hi)
        changed += own[BETA, t] != before
    visit = 20.0 if n > FEW_FEATURES and changed * plan.size > 1e6 else 5.0  # rows in slow memory
    cost = steps * 50_000.0 + 300_000 if plan.local else steps * (visit * plan.size + 1000) + 50_000
    if plan.size < m and plan.large_factor:  # to bring g up to date for the others
        start, stop = band(state.points, chosen[plan.size // 2])
        cost += changed * (stop - start) * (3 + n / 3)
    plan.work += cost
    plan.spent += cost
