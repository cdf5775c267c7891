"""Turns kernels into object code. Only this package loads Numba, and only a compile loads it."""

from .objects import compile_entry

__all__ = ["compile_entry"]
