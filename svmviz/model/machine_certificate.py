"""The certificate of `certificate.py`, for a regression or a one-class SVM.

With e = p − f, the primal objective is ½‖w‖² + Σ max(lo·e, hi·e) + s·b. It exceeds the dual's by
Σ (max(lo·e, hi·e) − β·e), in which no term is negative, so the gap keeps its digits even where the
objective is 0.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.model.certificate import (
    BALANCED,
    constant,
    expand,
    function_of,
    has_interval,
    is_rounding_error,
    relative_gap,
)
from svmviz.model.functions import DecisionFunction, Expansion
from svmviz.model.kkt import conditions
from svmviz.model.machines import Machine
from svmviz.model.rows import NEVER
from svmviz.model.tasks import Task

_MAX_ROUNDING = 1e-9  # in the task's unit; a larger error counts against the answer


class Measured[Kind: Machine](NamedTuple):
    machine: Kind
    gap: float  # relative; infinite where β is infeasible


def measure[Kind: Machine](
    kind: type[Kind],
    task: Task,
    variables: Floats,
    stop: NDArray[np.uint8] = NEVER,
    plane: tuple[Floats, float] | None = None,
    midway: bool = False,
) -> Measured[Kind]:
    """Judge a solver's β. `plane` is a w and an offset to judge in place of β's own."""
    gram, unit, m = task.gram, task.unit, len(task.X)
    by_row = task.by_row(variables)
    beta = task.by_variable(by_row)  # a row's two variables can only lose by pulling both ways
    products, w, quadratic = expand(gram, beta, stop)
    g = task.p - products
    kkt = conditions(beta, g, task.lo, task.hi, gram.diagonal, gram.typical)
    offset = kkt.level
    if task.s and not midway:
        # A one-class answer holds every row with α < 1, so that no tolerance can break ν's bound.
        # `kkt.top` will not do, because it takes near ties for ties.
        offset = float(g.max(where=beta < task.hi, initial=offset))
    norm_squared, gap = quadratic, 0.0
    if plane is not None and w is not None:
        gap = float(np.square(plane[0] - w).sum()) / 2
        w, offset = plane
        products, norm_squared = w @ gram.points.columns, float(w @ w)

    # With Σβ = 0 a level f means w = 0. Otherwise it can be a w that every point is level with.
    flat = is_rounding_error(float(abs(products).max() if task.s else np.ptp(products)), kkt)
    if flat:
        offset = 0.0 if task.s else offset + float(products[0])
        products, norm_squared, quadratic = np.zeros(len(beta)), 0.0, 0.0

    rounding = min(32 * kkt.noise, _MAX_ROUNDING)
    if task.s and task.kernel.name == "rbf":
        # Every term is positive, and those of repeated points all round the same way. That error
        # grows with f's own size, so `_MAX_ROUNDING` does not apply to it.
        rounding = max(rounding, int(np.count_nonzero(beta)) / 2 * kkt.noise)
    excess = task.p - products - offset
    excess[abs(excess) <= rounding] = 0.0
    pull = np.where(excess > 0, task.hi, task.lo)
    loss = float(pull @ excess)
    imbalance = abs(float(beta.sum()) - task.s)
    gap += float((pull - beta) @ excess) + imbalance * abs(offset) * (not flat)
    if imbalance <= BALANCED * kkt.mass and ((task.lo <= beta) & (beta <= task.hi)).all():
        objective = abs(norm_squared / 2 + loss + task.s * offset)
        gap = relative_gap(gap, objective, norm_squared, kkt)
    else:
        gap = math.inf

    total, level = unit * task.s, task.origin + unit * offset
    lift = _left_out(task) * total
    if flat:
        function = constant(task, level)
    else:
        function = function_of(task, unit * by_row, None if w is None else unit * w, level)
    if lift:
        function = _lifted(function, task, unit * by_row, lift)
    interval = None
    if has_interval(gap, kkt) and not (flat and task.s):
        b = function.b
        interval = b + unit * (kkt.top - kkt.level), b + unit * (kkt.bottom - kkt.level)
    machine = kind(
        problem=task,
        function=function,
        scores=task.origin + unit * (products[:m] + offset),
        beta=unit * by_row,
        slack=unit * task.by_row(abs(excess) * (pull != 0)),
        rounding=unit * rounding,
        norm_squared=unit * unit * norm_squared + lift * total,
        penalty=unit * unit * (loss + task.s * offset) - lift * total,
        dual_objective=unit * unit * (float(task.p @ beta) - quadratic / 2) - lift * total / 2,
        b_interval=interval,
    )
    return Measured(machine, gap)


def _left_out(task: Task) -> float:
    """The constant that a polynomial's explicit features leave out of K."""
    kernel = task.kernel
    explicit = kernel.name == "poly" and task.gram.centre is not None
    return float(kernel.coef0**kernel.degree) if explicit and task.s else 0.0


def _lifted(function: DecisionFunction, task: Task, beta: Floats, lift: float) -> Expansion:
    """The same f, where Σ βᵢK(xᵢ, x) is higher by `lift` and b is lower by as much."""
    assert isinstance(function, Expansion)
    if len(function.vectors):
        return replace(function, b=function.b - lift)
    level = function_of(task, beta, np.zeros(len(task.gram.points.columns)), function.b)
    return _lifted(level, task, beta, lift)
