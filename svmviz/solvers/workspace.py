"""One round's memory: its copy of the chosen variables, its kernel rows and its factor."""

import numpy as np

from svmviz.model.arrays import Floats
from svmviz.model.compiled import compiled, inlined, inner
from svmviz.model.lanes import WIDTH
from svmviz.model.rows import Points, add_rows
from svmviz.solvers.cholesky import Factor
from svmviz.solvers.newton import RUNNING
from svmviz.solvers.state import BETA, CHOSEN, DIAGONAL, HI, LO, NEWTON, SPARE, G, Plan, State
from svmviz.solvers.working_set import (
    FACTS,
    FEW_FEATURES,
    TOGETHER,
    WorkingSet,
    aligned,
    empty_cache,
)

HEAD = FACTS + 11  # `space` begins with the facts, and room to align the rest


def indices_needed(m: int) -> int:
    """For the chosen variables, the cache's directory, the factor's, two counts and a queue."""
    return 6 * m + 5 + TOGETHER


@compiled
def book_round(plan: Plan, kind: int, size: int, rows: int, tolerance: float, steps: int) -> None:
    """Up to `steps` steps on `size` variables, with room for `rows` of their kernel rows."""
    plan.kind, plan.size, plan.rows, plan.tolerance = kind, size, min(rows, size), tolerance
    plan.first, plan.end = plan.steps, plan.steps + steps
    plan.opened, plan.outcome = False, RUNNING


@inner
def layout(plan: Plan, n: int, m: int) -> tuple[int, int, int, int, int]:
    """Where the scratch, the points, the cache, the factor and its extras end, after `HEAD`."""
    size = aligned(plan.size)
    scratch = 3 * aligned(plan.size + 2)
    points = scratch + (n * size if plan.size < m else 0)
    most = plan.max_cached * (2 if n > FEW_FEATURES else 1)
    cache = points + max(TOGETHER * size, min((plan.rows + TOGETHER) * size, most))
    rows = plan.rows + 1 if plan.kind == NEWTON else 0
    factor = cache + aligned(min((rows + 1) ** 2 // 2, plan.max_entries))
    return scratch, points, cache, factor, factor + rows * (WIDTH + 1)


@inlined
def workspace(state: State) -> tuple[WorkingSet, Factor, Floats]:
    """The round's working set, factor and scratch, as views of the state."""
    points, table, indices, plan, space, stop = state
    (n, m), size = points.columns.shape, plan.size
    a, b, c, d, e = layout(plan, n, m)
    facts, space = space[:FACTS], space[HEAD - np.intp(space.ctypes.data) // 8 % 8 :]
    if size < m:
        points = Points(space[a : a + n * size].reshape(n, size), *points[1:])
    own, counts = table[CHOSEN:], indices[6 * m + 3 :]
    work = WorkingSet(
        points,
        own[DIAGONAL][:size],
        own[LO][:size],
        own[HI][:size],
        own[BETA][:size],
        own[G][:size],
        space[b:c],
        indices[m : m + 3 * size].reshape(size, 3),
        counts[:1],
        counts[2:],
        facts,
        stop,
    )
    members = indices[5 * m + 2 :][: plan.rows + 1]
    rows = (e - d) // (WIDTH + 1)
    panel = space[d : e - rows].reshape(rows, WIDTH)
    factor = Factor(
        space[c:d], indices[4 * m : 5 * m + 2], members, counts[1:], space[e - rows : e], panel
    )
    return work, factor, space[:a].reshape(3, aligned(size + 2))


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
    everything = len(chosen) == table.shape[1]
    if not (everything and state.plan.rows_kept and work.used[0] <= len(work.cache)):
        empty_cache(work)
    state.plan.rows_kept = everything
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
        rows = state.table[CHOSEN : CHOSEN + 2].reshape(2 * len(g))
        idle = work.cache if len(work.cache) > len(rows) else rows  # neither is needed any longer
        add_rows(state.points, work.points.columns, undone, False, g, idle, state.stop)
    for t in range(len(chosen)):
        beta[chosen[t]], g[chosen[t]] = work.beta[t], work.g[t]
