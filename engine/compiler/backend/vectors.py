"""The network's arithmetic as LLVM vector operations, which become AVX-512, AVX2, NEON or WebAssembly."""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, overload, register_model

from ..processor import PROCESSOR, REGISTER_BYTES, VECTOR_BYTES
from .fields import element_pointer, operation

_TOTALS = 4
_INT32 = ir.IntType(32)
_MULTIPLY_ADD = {16: "llvm.wasm.dot", 32: "llvm.x86.avx2.pmadd.wd", 64: "llvm.x86.avx512.pmaddw.d.512"}


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, size: int = VECTOR_BYTES) -> None:
        self.element = element
        self.lanes = size * 8 // element.bitwidth
        super().__init__(f"crownhead.vector({element}, {self.lanes})")


_SUBTOTALS = _VectorType(types.int32, REGISTER_BYTES)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def _pointer(context: Any, builder: Any, field: Any, args: Any) -> Any:
    # Without this, LLVM splits vectors into 256-bit halves on many processors that have 512-bit registers.
    set.add(builder.function.attributes, f'"min-legal-vector-width"="{REGISTER_BYTES * 8}"')
    pointer = element_pointer(context, builder, field, args[0], [args[1], args[2]])
    return builder.bitcast(pointer, context.get_value_type(_VectorType(field.dtype)).as_pointer())


@operation
def load_vector(_: Any, field: Any, row: Any, column: Any) -> Any:
    """The vector that starts at `field[row, column]`."""

    def build(context: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, field, args), align=REGISTER_BYTES)

    return _VectorType(field.dtype)(field, types.int64, types.int64), build


@operation
def store_vector(_: Any, field: Any, row: Any, column: Any, vector: Any) -> Any:
    """Write a vector from `field[row, column]` on."""

    def build(context: Any, builder: Any, __: Any, args: Any) -> Any:
        builder.store(args[3], _pointer(context, builder, field, args), align=REGISTER_BYTES)
        return context.get_dummy_value()

    return types.none(field, types.int64, types.int64, vector), build


def _splat(builder: Any, kind: Any, value: Any) -> Any:
    first = builder.insert_element(ir.Constant(kind, ir.Undefined), value, _INT32(0))
    return _lanes(builder, first, [0] * kind.count)


def _lanes(builder: Any, vector: Any, chosen: Any) -> Any:
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(_INT32, len(chosen)), list(chosen))
    )


def _lane_wise(python_operator: Any, on_integers: str, on_floats: str) -> None:
    @operation
    def apply(_: Any, left: Any, right: Any) -> Any:
        def build(__: Any, builder: Any, ___: Any, args: Any) -> Any:
            second = args[1] if right == left else _splat(builder, args[0].type, args[1])
            name = on_floats if isinstance(left.element, types.Float) else on_integers
            return getattr(builder, name)(args[0], second)

        return left(left, left if right == left else left.element), build

    def choose(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return apply(left, right)

        return implementation if isinstance(left, _VectorType) else None

    overload(python_operator, inline="always")(choose)


_lane_wise(operator.add, "add", "fadd")
_lane_wise(operator.sub, "sub", "fsub")
_lane_wise(operator.mul, "mul", "fmul")


def _multiply_and_add_neighbours(builder: Any, left: Any, right: Any) -> Any:
    lanes = left.type.count
    if PROCESSOR.has("avx2") or PROCESSOR.has("simd128"):
        # Named outright, since on x86 LLVM misses some of the shapes below and spends ten instructions.
        kind = ir.FunctionType(ir.VectorType(_INT32, lanes // 2), [left.type, right.type])
        instruction = cgutils.get_or_insert_function(builder.module, kind, _MULTIPLY_ADD[REGISTER_BYTES])
        return builder.call(instruction, [left, right])
    # LLVM knows this shape as one multiply-add instruction.
    wide = ir.VectorType(_INT32, lanes)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    return builder.add(*(_lanes(builder, products, range(first, lanes, 2)) for first in (0, 1)))


@operation
def no_subtotals(_: Any) -> Any:
    """One register of zeros."""

    def build(context: Any, *__: Any) -> Any:
        return ir.Constant(context.get_value_type(_SUBTOTALS), None)

    return _SUBTOTALS(), build


@operation
def squared_dot(_: Any, units: Any, weights: Any, ceiling: Any) -> Any:
    """Subtotals of `clip(unit, 0, ceiling) ** 2 // 2 * weight`. The half fits in 16 bits with a sign."""

    def build(context: Any, builder: Any, __: Any, args: Any) -> Any:
        lanes = REGISTER_BYTES // 2
        narrow = ir.VectorType(ir.IntType(16), lanes)
        floor, top = ir.Constant(narrow, None), _splat(builder, narrow, args[2])
        totals = [ir.Constant(context.get_value_type(_SUBTOTALS), None)] * _TOTALS
        for start in range(0, units.lanes, lanes):
            unit, weight = (_lanes(builder, vector, range(start, start + lanes)) for vector in args[:2])
            unit = builder.select(builder.icmp_signed(">", unit, floor), unit, floor)
            unit = builder.select(builder.icmp_signed("<", unit, top), unit, top)
            half_square = builder.lshr(builder.mul(unit, unit), ir.Constant(narrow, [1] * lanes))
            pairs = _multiply_and_add_neighbours(builder, half_square, weight)
            totals.append(builder.add(totals.pop(0), pairs))
        # Each addition waits for the last, so there are several totals. Turning one stops LLVM joining them.
        total = totals.pop()
        for other in totals:
            total = builder.add(other, _lanes(builder, total, [lane ^ 1 for lane in range(lanes // 2)]))
        return total

    return _SUBTOTALS(units, weights, types.int16), build


@operation
def add_up(_: Any, subtotals: Any) -> Any:
    """The sum of a register of subtotals."""

    def build(__: Any, builder: Any, ___: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.add.v{subtotals.lanes}i32"
        reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_INT32, [args[0].type]), name)
        return builder.sext(builder.call(reduce, args), ir.IntType(64))

    return types.int64(subtotals), build
