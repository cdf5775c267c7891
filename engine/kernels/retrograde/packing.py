"""Replacing a finished table's entries, of which few differ, by their numbers in a palette."""

from ...compiler import entry, mix
from ..endgames import entry_at, short_at

PALETTE_SIZE = 1 << 16
SLOTS = 4 * PALETTE_SIZE
_SALT = 0x3C6E_F372_FE94_F82B


@entry
def number_entries(entries: int, count: int, codes: int, palette: int, slots: int) -> int:
    """Fill `codes` and `palette`, and return the palette's length, or 0 if it is too small.

    `slots` is a zeroed hash table, in which each holds one more than a code.
    """
    length = 0
    for index in range(count):
        value = entry_at(entries + 4 * index).value
        slot = mix(value, _SALT) & (SLOTS - 1)
        code = entry_at(slots + 4 * slot).value - 1
        while code >= 0 and entry_at(palette + 4 * code).value != value:
            slot = (slot + 1) & (SLOTS - 1)
            code = entry_at(slots + 4 * slot).value - 1
        if code < 0:
            if length == PALETTE_SIZE:
                return 0
            code = length
            length += 1
            entry_at(palette + 4 * code).value = value
            entry_at(slots + 4 * slot).value = length
        short_at(codes + 2 * index).value = code
    return length
