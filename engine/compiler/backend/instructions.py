"""Single machine instructions that Python has no word for. Every value is a signed 64-bit integer."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from ..processor import PROCESSOR, WEBASSEMBLY
from .fields import operation

_WORD = ir.IntType(64)
_DOUBLE_WORD = ir.IntType(128)
_SMALL = ir.IntType(32)
RARE_MASK = "rare_mask"
"""A constant that each entry point defines: no bits in a plain one, and otherwise all."""
_DEFINED_FOR_ZERO = ir.IntType(1)(0)


def _instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """Make a kernel function of `emit(builder, *words)`, which writes its LLVM code."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return emit(builder, *args)

    def of_one(_: Any, a: Any) -> Any:
        return types.int64(types.int64), build

    def of_two(_: Any, a: Any, b: Any) -> Any:
        return types.int64(types.int64, types.int64), build

    return cast(Callable[..., int], intrinsic(of_one if emit.__code__.co_argcount == 2 else of_two))


@_instruction
def count(builder: Any, bits: Any) -> Any:
    """How many bits are set."""
    return builder.ctpop(bits)


@_instruction
def lowest(builder: Any, bits: Any) -> Any:
    """The index of the lowest set bit, or 64 if there is none."""
    return builder.cttz(bits, _DEFINED_FOR_ZERO)


@_instruction
def highest(builder: Any, bits: Any) -> Any:
    """The index of the highest set bit, or 0 if there is none."""
    return builder.xor(builder.ctlz(builder.or_(bits, _WORD(1)), _DEFINED_FOR_ZERO), _WORD(63))


@_instruction
def bit(builder: Any, index: Any) -> Any:
    """The word with one bit set. Only the lowest six bits of the index count."""
    return builder.shl(_WORD(1), builder.and_(index, _WORD(63)))


@_instruction
def shift_down(builder: Any, bits: Any, distance: Any) -> Any:
    """Shift right without dragging the sign bit along, as `>>` would."""
    return builder.lshr(bits, builder.and_(distance, _WORD(63)))


@_instruction
def reverse(builder: Any, bits: Any) -> Any:
    """The 64 bits in the opposite order."""
    return builder.bitreverse(bits)


@_instruction
def mix(builder: Any, first: Any, second: Any) -> Any:
    """Both halves of the 128-bit product folded together: a strong hash in one multiplication."""
    if PROCESSOR == WEBASSEMBLY:
        return builder.xor(builder.mul(first, second), _upper_product(builder, first, second))
    product = builder.mul(builder.zext(first, _DOUBLE_WORD), builder.zext(second, _DOUBLE_WORD))
    return builder.trunc(builder.xor(product, builder.lshr(product, _DOUBLE_WORD(64))), _WORD)


def _upper_product(builder: Any, first: Any, second: Any) -> Any:
    """From 32-bit halves. WebAssembly has no wider product, and LLVM would call a library for it."""

    def halves(word: Any) -> tuple[Any, Any]:
        return builder.lshr(word, _WORD(32)), builder.and_(word, _WORD(0xFFFFFFFF))

    (first_high, first_low), (second_high, second_low) = halves(first), halves(second)
    carry, _ = halves(builder.mul(first_low, second_low))
    over, middle = halves(builder.add(builder.mul(first_high, second_low), carry))
    carry, _ = halves(builder.add(builder.mul(first_low, second_high), middle))
    return builder.add(builder.add(builder.mul(first_high, second_high), over), carry)


@_instruction
def rare(builder: Any, value: Any) -> Any:
    """The value itself, or under a `plain_entry` a 0 that LLVM can fold away."""
    mask = builder.module.globals.get(RARE_MASK) or ir.GlobalVariable(builder.module, _WORD, RARE_MASK)
    return builder.and_(value, builder.load(mask))


@operation
def seldom(_: Any, condition: Any) -> Any:
    """The condition, with a hint that it is mostly false, so that the usual path gets the registers."""

    def build(context: Any, builder: Any, __: Any, args: Any) -> Any:
        truth = context.is_true(builder, condition, args[0])
        kind = ir.FunctionType(truth.type, [truth.type] * 2)
        expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
        return builder.call(expect, [truth, cgutils.false_bit])

    return types.boolean(condition), build


@_instruction
def read_word(builder: Any, address: Any) -> Any:
    """Read memory that other threads write, exactly once and never torn."""
    return builder.load_atomic(builder.inttoptr(address, _WORD.as_pointer()), "monotonic", 8)


@_instruction
def write_word(builder: Any, address: Any, value: Any) -> Any:
    """Write memory that other threads read, never torn."""
    builder.store_atomic(value, builder.inttoptr(address, _WORD.as_pointer()), "monotonic", 8)
    return value


@_instruction
def prefetch(builder: Any, address: Any) -> Any:
    """Start to fetch a cache line that will be read soon."""
    pointer = builder.inttoptr(address, cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, _SMALL, _SMALL, _SMALL])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [pointer, _SMALL(0), _SMALL(3), _SMALL(1)])
    return address
