"""`WIDTH` numbers that compiled code keeps in vector registers. Nothing here is about SVMs.

The compiler vectorises only an innermost loop, so a sum over many short rows would go through
memory at every term. `Lanes` hold such a running sum. They have +, − and ×, lane by lane.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, models, overload, register_model

# Two running sums and their operands must fit in the registers.
WIDTH = 32 if "+avx512f" in get_host_cpu_features().split(",") else 16

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_ALIGNMENT = ir.IntType(32)(8)


class Lanes(types.Type):
    pass


_LANES = Lanes("Lanes")
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _repeated(builder: Any, value: Any) -> Any:
    index, vector = ir.IntType(32), ir.VectorType(value.type, WIDTH)
    first = builder.insert_element(vector(None), value, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, WIDTH)(None))


def _where(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> tuple[Any, Any, Any]:
    """The address of array[start], whether every lane is inside the array, and which ones are."""
    array = context.make_array(kind)(context, builder, array)
    left = builder.sub(builder.extract_value(array.shape, 0), start)
    places = ir.VectorType(left.type, WIDTH)(list(range(WIDTH)))
    return (
        builder.bitcast(builder.gep(array.data, [start]), _VECTOR.as_pointer()),
        builder.icmp_signed(">=", left, left.type(WIDTH)),
        builder.icmp_signed("<", places, _repeated(builder, left)),
    )


def _masked(builder: Any, verb: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    name = f"llvm.masked.{verb}.v{WIDTH}f64.p0"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """The same number in every lane."""
    return _LANES(types.float64), lambda _, builder, __, values: _repeated(builder, values[0])


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    """array[start : start + WIDTH] of a contiguous array, and 0 in the lanes beyond its end."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, full, mask = _where(context, builder, array, *arguments)
        result = cgutils.alloca_once(builder, _VECTOR)
        with builder.if_else(full, likely=True) as (whole, part):
            with whole:
                builder.store(builder.load(address, align=8), result)
            with part:
                some = _masked(builder, "load", _VECTOR, address, _ALIGNMENT, mask, _VECTOR(None))
                builder.store(some, result)
        return builder.load(result)

    return _LANES(array, types.intp), generate


@intrinsic
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    """The inverse of `load`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address, full, mask = _where(context, builder, array, *arguments[:2])
        with builder.if_else(full, likely=True) as (whole, part):
            with whole:
                builder.store(arguments[2], address, align=8)
            with part:
                _masked(builder, "store", ir.VoidType(), arguments[2], address, _ALIGNMENT, mask)

    return types.none(array, types.intp, lanes), generate


def _define(operation: Any, instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])

        return _LANES(a, b), generate

    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _LANES else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
