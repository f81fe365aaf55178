"""Bit tricks that let the compiler vectorise exp, tanh and argmax. Nothing here is about SVMs."""

import math
from typing import Any

from numba import types
from numba.extending import intrinsic

from svmviz.model.compiled import inlined

# Below every rank. The very least integer would let the compiler turn a max back into a branch.
UNRANKED = 1 - 2**63

_LOG2_E = 1 / math.log(2)
_ROUNDER = 1.5 * 2.0**52 + 1023  # adding this to k + r leaves 2ᵏ's exponent in the low bits
# (2ʳ − 1)/r, interpolated at the Chebyshev nodes of |r| ≤ ½. The error in 2ʳ is below 10⁻¹⁷.
_TERMS = (
    0.6931471805599453,
    0.24022650695910097,
    0.0555041086648216,
    0.009618129107606888,
    0.0013333558146416936,
    0.0001540353044173605,
    1.525273382983612e-05,
    1.321544258792169e-06,
    1.0178062445845774e-07,
    7.072585949269223e-09,
    4.4549605981865186e-10,
)


def _reinterpret(source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(target))

    return intrinsic(lambda context, value: (target(source), generate))


_bits_of = _reinterpret(types.float64, types.int64)
_float_of = _reinterpret(types.int64, types.float64)


@inlined
def _split_exp(x: float) -> tuple[float, float]:
    """Return 2ᵏ and 2ʳ − 1, where eˣ = 2ᵏ·2ʳ and |r| ≤ ½."""
    shifted = x * _LOG2_E + _ROUNDER
    r = x * _LOG2_E + (_ROUNDER - shifted)
    c, r2 = _TERMS, r * r
    r4 = r2 * r2  # short independent chains, which the processor overlaps
    low = (c[0] + r * c[1]) + r2 * (c[2] + r * c[3])
    middle = (c[4] + r * c[5]) + r2 * (c[6] + r * c[7])
    high = (c[8] + r * c[9]) + r2 * c[10]
    return _float_of(_bits_of(shifted) << 52), r * (low + r4 * (middle + r4 * high))


@inlined
def decay(x: float, cutoff: float) -> float:
    """exp(−x) for 0 ≤ x < cutoff ≤ 700, and 0 from there on."""
    power, rest = _split_exp(-x)
    return power + power * rest if x < cutoff else 0.0


@inlined
def tanh(x: float) -> float:
    """tanh(x), from exp(−2|x|) − 1, which keeps its digits near 0."""
    power, rest = _split_exp(-2.0 * (20.0 if abs(x) > 20.0 else abs(x)))
    less_one = power * rest + (power - 1.0)
    return math.copysign(less_one / (2.0 + less_one), x)


@inlined
def index_mask(count: int) -> int:
    """Enough low bits to hold any index below `count`."""
    mask = 1
    while mask < count:
        mask = 2 * mask + 1
    return mask


@inlined
def rank(value: float, index: int, mask: int) -> int:
    """An integer that sorts like `value`, with `index` in place of its last few bits.

    The largest of such ranks is an argmax in one vectorised pass.
    """
    bits = _bits_of(value)
    ordered = bits ^ ((bits >> 63) & (2**63 - 1))
    return (ordered & ~mask) | index


@inlined
def ranked_index(best: int, mask: int) -> int:
    """The index inside a rank, or −1 for `UNRANKED`."""
    return -1 if best == UNRANKED else best & mask
