"""What kernels are written with. These only mark: `backend/` gives them their meaning when it compiles."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from .records import Record

Function = TypeVar("Function", bound=Callable[..., Any])
Vector = Any


class Kernel:
    """A function that is to become machine code."""

    is_plain = False
    """For an entry point: whether every `rare` value in all that it calls is compiled as 0."""

    def __init__(self, function: Callable[..., Any], *, inlined: bool = False) -> None:
        self.function, self.inlined = function, inlined
        self.arity = function.__code__.co_argcount
        self.symbol = f"{function.__module__}.{function.__name__}".replace(".", "_")


class Operation:
    """Stands for the function of this name in `backend/`, which writes LLVM code."""

    def __init__(self, name: str) -> None:
        self.name = name


class Viewer:
    """Stands for the function that turns an address into a record of this type."""

    def __init__(self, dtype: np.dtype[np.void]) -> None:
        self.dtype = dtype


def kernel(function: Function) -> Function:
    """A compiled function that only other kernels call."""
    return cast(Function, Kernel(function))


def inline(function: Function) -> Function:
    """A kernel that is merged into its callers."""
    return cast(Function, Kernel(function, inlined=True))


def viewer(dtype: np.dtype[np.void]) -> Callable[[int], Record]:
    """The kernel function that turns a block's address into its record."""
    return cast(Callable[[int], Record], Viewer(dtype))


def _instruction(name: str) -> Callable[..., int]:
    return cast(Callable[..., int], Operation(name))


def _operation(name: str) -> Callable[..., Any]:
    return cast(Callable[..., Any], Operation(name))


# Described in backend/instructions.py.
bit = _instruction("bit")
count = _instruction("count")
highest = _instruction("highest")
lowest = _instruction("lowest")
mix = _instruction("mix")
prefetch = _instruction("prefetch")
rare = _instruction("rare")
read_word = _instruction("read_word")
reverse = _instruction("reverse")
seldom = cast(Callable[[object], bool], Operation("seldom"))
shift_down = _instruction("shift_down")
write_word = _instruction("write_word")

# Described in backend/fields.py and backend/vectors.py.
row_address = _operation("row_address")
add_up = _operation("add_up")
load_vector = _operation("load_vector")
no_subtotals = _operation("no_subtotals")
squared_dot = _operation("squared_dot")
store_vector = _operation("store_vector")
