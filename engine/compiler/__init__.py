"""Every line that knows Numba or LLVM: how kernels become machine code, and how that is cached and loaded."""

from .cache import load
from .decorators import entry, inline, kernel
from .instructions import (
    bit,
    count,
    highest,
    lowest,
    mix,
    prefetch,
    read_word,
    reverse,
    shift_down,
    write_word,
)
from .records import Block, Flag, Integer, Record, aligned_zeros, layout, row_address, viewer
from .vectors import VECTOR_BYTES, Vector, add_up, load_vector, no_subtotals, squared_dot, store_vector

__all__ = [
    "VECTOR_BYTES",
    "Block",
    "Flag",
    "Integer",
    "Record",
    "Vector",
    "add_up",
    "aligned_zeros",
    "bit",
    "count",
    "entry",
    "highest",
    "inline",
    "kernel",
    "layout",
    "load",
    "load_vector",
    "lowest",
    "mix",
    "no_subtotals",
    "prefetch",
    "read_word",
    "reverse",
    "row_address",
    "shift_down",
    "squared_dot",
    "store_vector",
    "viewer",
    "write_word",
]
