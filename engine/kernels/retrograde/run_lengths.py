"""Compressing a solved win-draw-loss table into runs. A position that is not stored prolongs any run."""

import numpy as np

from ...compiler import entry, inline
from ..endgames import byte_at, entry_at
from ..wdl import BLOCK_ENTRIES, LENGTH_SHIFT, LOST
from .wdl_sweeps import OPEN, QUIET, result_in

# A token is one byte: a short run and the other value that ends it, or else a long run alone.
_SHORT = 32
_FIRST_LONG = 6 * _SHORT
_LONG_LENGTHS = 21
"""Multiples of `_SHORT`, and last the rest of the block."""
_ANY = 3


def _meaning(token: int) -> int:
    if token < _FIRST_LONG:
        pair, run = divmod(token, _SHORT)
        length, value, last = run + 2, pair // 2, (pair // 2 + 1 + pair % 2) % 3
    else:
        value, step = divmod(min(token, 254) - _FIRST_LONG, _LONG_LENGTHS)
        length, last = BLOCK_ENTRIES if step == _LONG_LENGTHS - 1 else _SHORT * (step + 1), value
    return length << LENGTH_SHIFT | value << 2 | last


TOKENS = np.array([_meaning(token) for token in range(256)], np.uint32)
"""The palette of every such table."""


@inline
def _value(address: int) -> int:
    state = byte_at(address).value
    return result_in(state) - LOST if state & (OPEN | QUIET) else _ANY


@entry
def encode_runs(states: int, entries: int, codes: int) -> int:
    """Write where each block starts, and then all the tokens. Returns how many bytes that takes."""
    blocks = -(-entries // BLOCK_ENTRIES)
    written = 4 * blocks
    for block in range(blocks):
        entry_at(codes + 4 * block).value = written
        at, end = states + block * BLOCK_ENTRIES, states + min((block + 1) * BLOCK_ENTRIES, entries)
        while at < end:
            run, value = 0, _ANY
            while at + run < end:
                found = _value(at + run)
                if found != value and found != _ANY:
                    if value != _ANY:
                        break
                    value = found
                run += 1
            if at + run == end:
                token = _FIRST_LONG + value % _ANY * _LONG_LENGTHS + _LONG_LENGTHS - 1
            elif run > _SHORT:
                steps = min((run - 1) // _SHORT, _LONG_LENGTHS - 1)
                token, run = _FIRST_LONG + value * _LONG_LENGTHS + steps - 1, steps * _SHORT
            else:
                token = (2 * value + (_value(at + run) + 2 - value) % 3) * _SHORT + run - 1
                run += 1
            byte_at(codes + written).value = token
            at, written = at + run, written + 1
    return written
