"""The compiled inner loop of stochastic gradient descent."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from svmviz.model.arrays import Floats, Indices

ADAPTIVE, PEGASOS, CONSTANT = range(3)
RUNAWAY = 1e30  # weights beyond this have diverged; their squares are still far from overflow

_SIGNATURE = (
    "intp(f8[:, ::1], f8[::1], f8[::1], f8, intp, f8, intp[:, ::1], intp, intp, intp,"
    " f8[::1], f8[::1], intp[::1], u1[::1])"
)
_AHEAD = 12  # rows


@intrinsic
def _prefetch(typing_context: Any, address: Any) -> Any:
    """Hint that the memory at `address` is needed soon. Shuffled rows are mostly cache misses."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(hint, [builder.inttoptr(arguments[0], pointer), flag(0), flag(3), flag(1)])

    return types.void(types.uintp), generate


@njit(_SIGNATURE, cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})
def take_steps(
    Z: Floats,
    signed_weights: Floats,
    variances: Floats,
    lam: float,
    schedule: int,
    constant: float,
    orders: Indices,
    batch_size: int,
    first: int,
    last: int,
    p: Floats,
    average: Floats,
    counts: Indices,
    cancelled: np.ndarray,
) -> int:
    """Step on batches `first` to `last` − 1 of `orders`, which has one epoch's rows per line.

    `signed_weights` is y times each row's share of the cost, which is 1 without class weights.
    Updates p = [b, w], its running `average`, and `counts` = [steps, steps with a violation].
    Returns the first batch not taken: before `last` only on divergence or a cancel.
    """
    r = Z.shape[1]
    w, pull = p[1:], np.zeros(r)
    per_epoch = -(-orders.shape[1] // batch_size)
    epoch, position = first // per_epoch, first % per_epoch * batch_size
    for batch in range(first, last):
        size = 0.0
        for j in range(r + 1):
            size += abs(p[j])
        if cancelled[0] or not size <= RUNAWAY:
            return batch
        end = min(position + batch_size, orders.shape[1])

        # Each row inside its margin signed_weights w towards y·z, and b towards y.
        pull[:] = 0.0
        pull_b, violated = 0.0, False
        for k in range(position, end):
            soon = orders[epoch, min(k + _AHEAD, orders.shape[1] - 1)]
            _prefetch(signed_weights.ctypes.data + 8 * soon)
            for j in range(0, min(r + 7, 64), 8):
                _prefetch(Z.ctypes.data + 8 * (soon * r + j))

            i = orders[epoch, k]
            score = p[0]
            for j in range(r):
                score += w[j] * Z[i, j]
            if np.copysign(1.0, signed_weights[i]) * score < 1:
                force = signed_weights[i] / (end - position)
                for j in range(r):
                    pull[j] += force * Z[i, j]
                pull_b += force
                violated = True

        counts[0] += 1
        counts[1] += violated
        t = counts[0]
        if schedule == ADAPTIVE:
            root = np.sqrt(1.0 + counts[1])
            for j in range(r):
                w[j] += (pull[j] - lam * w[j]) / (lam * t + variances[j] * root)
            p[0] += pull_b / root
        else:
            eta = 1 / (lam * t) if schedule == PEGASOS else constant
            for j in range(r):
                w[j] += eta * (pull[j] - lam * w[j])
            p[0] += eta * pull_b

        share = 4 / (t + 3)
        for j in range(r + 1):
            average[j] += share * (p[j] - average[j])
        epoch, position = (epoch, end) if end < orders.shape[1] else (epoch + 1, 0)
    return last
