"""One round's memory: its copy of the chosen variables, its kernel rows and its factor."""

from svmviz.model.arrays import Floats
from svmviz.model.compiled import compiled, inlined, inner
from svmviz.model.rows import Points, add_rows
from svmviz.solvers.cholesky import Factor
from svmviz.solvers.newton import RUNNING
from svmviz.solvers.state import BETA, CHOSEN, DIAGONAL, HI, LO, NEWTON, SPARE, G, Plan, State
from svmviz.solvers.working_set import FACTS, WorkingSet, empty_cache


def indices_needed(m: int) -> int:
    """For the chosen variables, the cache's directory, the factor's, and two counts."""
    return 6 * m + 5


@compiled
def book_round(plan: Plan, kind: int, size: int, rows: int, tolerance: float, steps: int) -> None:
    """Up to `steps` steps on `size` variables, with room for `rows` of their kernel rows."""
    plan.kind, plan.size, plan.rows, plan.tolerance = kind, size, min(rows, size), tolerance
    plan.first, plan.end = plan.steps, plan.steps + steps
    plan.opened, plan.outcome, plan.stride, plan.glides = False, RUNNING, 0, 0
    plan.next_glide = plan.end


@inner
def layout(plan: Plan, n: int, m: int) -> tuple[int, int, int, int]:
    """Where the scratch, the chosen points, the factor and the cache end in `space`."""
    scratch = FACTS + 3 * (plan.size + 2)
    points = scratch + (n * plan.size if plan.size < m else 0)
    factor = points + (min((plan.rows + 2) ** 2 // 2, plan.max_entries) * (plan.kind == NEWTON))
    cached = max(2 * plan.size, min((plan.rows + 2) * plan.size, plan.max_cached))
    return scratch, points, factor, factor + cached


@inlined
def workspace(state: State) -> tuple[WorkingSet, Factor, Floats]:
    """The round's working set, factor and scratch, as views of the state."""
    points, table, indices, plan, space, stop = state
    (n, m), size = points.columns.shape, plan.size
    a, b, c, d = layout(plan, n, m)
    if size < m:
        points = Points(space[a:b].reshape(n, size), *points[1:])
    own, counts = table[CHOSEN:], indices[6 * m + 3 :]
    work = WorkingSet(
        points,
        own[DIAGONAL][:size],
        own[LO][:size],
        own[HI][:size],
        own[BETA][:size],
        own[G][:size],
        space[c:d],
        indices[m : m + 3 * size].reshape(size, 3),
        counts[:1],
        space[:FACTS],
        stop,
    )
    members = indices[5 * m + 2 :][: plan.rows + 1]
    factor = Factor(space[b:c], indices[4 * m : 5 * m + 2], members, counts[1:])
    return work, factor, space[FACTS:a].reshape(3, size + 2)


@inner
def copy_in(state: State, work: WorkingSet, factor: Factor) -> None:
    """Open a round. Its variables are in ascending order, which keeps sorted points sorted."""
    table, chosen, columns = state.table, state.indices[: len(work.g)], state.points.columns
    if len(chosen) == table.shape[1]:
        for t in range(len(chosen)):
            chosen[t] = t
    else:
        for k in range(len(columns)):
            for t in range(len(chosen)):
                work.points.columns[k, t] = columns[k, chosen[t]]
    for row in range(G + 1):
        for t in range(len(chosen)):
            table[CHOSEN + row, t] = table[row, chosen[t]]
    empty_cache(work)
    factor.size[0] = factor.starts[0] = 0
    state.plan.opened = True


@inlined
def copy_out(state: State, work: WorkingSet) -> None:
    """Close a round: take over its β, and bring g up to date for the variables that sat it out."""
    beta, g, chosen = state.table[BETA], state.table[G], state.indices[: len(work.g)]
    if len(chosen) < len(g):
        undone = state.table[SPARE][: len(chosen)]
        for t in range(len(chosen)):
            undone[t] = beta[chosen[t]] - work.beta[t]
        row = state.table[CHOSEN + DIAGONAL]  # no longer needed
        add_rows(state.points, work.points.columns, undone, False, g, row, state.stop)
    for t in range(len(chosen)):
        beta[chosen[t]], g[chosen[t]] = work.beta[t], work.g[t]
