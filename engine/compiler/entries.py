"""Entry points: the kernels that Python calls, as C functions through ctypes."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any, cast

from .markers import Function, Kernel
from .processor import CHECKS_BOUNDS, OUT_OF_BOUNDS, STANDALONE

_LOADING = threading.RLock()


class Entry(Kernel):
    """Other threads run during a call."""

    machine_code: Callable[..., int] | None = None

    def __call__(self, *arguments: int) -> int:
        if self.machine_code is None:
            load(self)
            return self(*arguments)
        result = self.machine_code(*arguments)
        if CHECKS_BOUNDS and result == OUT_OF_BOUNDS:
            raise IndexError(f"an index is out of bounds in {self.function.__name__} or what it calls")
        return result


def entry(function: Function) -> Function:
    """A kernel that Python calls, after `load`. It takes integers, and returns one or nothing."""
    return cast(Function, Entry(function))


def plain_entry(function: Function) -> Function:
    """An entry point for callers whose `rare` values are all 0, compiled without the code for any other."""
    plain = Entry(function)
    plain.is_plain = True
    return cast(Function, plain)


def load(*entries: Callable[..., Any], on_compile: Callable[[], None] | None = None) -> None:
    """Make entry points ready. `on_compile` is told if they must be compiled first."""
    with _LOADING:
        waiting = [each for each in cast(tuple[Entry, ...], entries) if each.machine_code is None]
        if STANDALONE:
            from .prebuilt import address_of

            addresses = [address_of(each) for each in waiting]
        else:
            from .cache import object_code
            from .linking import link

            addresses = [link(code, each.symbol) for each, code in object_code(waiting, on_compile).items()]
        for each, address in zip(waiting, addresses, strict=True):
            each.machine_code = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * each.arity)(address)
