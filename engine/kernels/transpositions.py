"""Results of earlier searches: a large table that all threads share without locks, and a small one for each.

A shared entry is two words, `key ^ data` and `data`, so one that two threads tore matches no key. A bucket
of four entries fills one cache line.
"""

from ..compiler import Record, inline, kernel, mix, prefetch, read_word, row_address, shift_down, write_word
from ..constants import DECISIVE
from .state import LOCAL_ENTRIES, SQUARES_MASK

ENTRY_BYTES = 16
BUCKET_BYTES = 64
LOWER_BOUND = 1
UPPER_BOUND = 2
EXACT = LOWER_BOUND | UPPER_BOUND
AGES = 256

# The data word, from its lowest bit: the move's squares, the bound, the depth, the age, and the score.
_BOUND_SHIFT = 12
_DEPTH_SHIFT = 16
_AGE_SHIFT = 24
_SCORE_SHIFT = 32
_LOCAL_SHIFT = 65 - LOCAL_ENTRIES.bit_length()
_PLIES_LOST_A_SEARCH = 4
_SHALLOWER_KEPT_OUT = 3

# Arbitrary odd numbers with about half their bits set.
_SALTS = (0x2D35_8DCC_AA6C_78A5, 0x4B33_A62E_D433_D4A3, 0x4D5A_2DA5_1DE1_AA47, 0x6A09_E667_F3BC_C909)
_OWN_SALT, _OTHER_SALT, _KINGS_SALT, _FINAL_SALT = _SALTS


@inline
def position_key(own: int, other: int, kings: int, side: int) -> int:
    """Hashing the bitboards afresh costs less than updating a key for each captured piece."""
    return mix(mix(own ^ _OWN_SALT, other ^ _OTHER_SALT) ^ _FINAL_SALT, kings ^ _KINGS_SALT ^ -side)


@inline
def bucket_of(worker: Record, key: int) -> int:
    address: int = worker.table + (key & worker.table_mask)
    return address


@inline
def _local_slot(key: int) -> int:
    return shift_down(key, _LOCAL_SHIFT)


@inline
def prefetch_entries(worker: Record, key: int, shared: bool) -> None:
    prefetch(row_address(worker.local, _local_slot(key)))
    if shared:
        prefetch(bucket_of(worker, key))


@inline
def probe_shared(worker: Record, key: int) -> int:
    """The position's data word, or 0."""
    bucket = bucket_of(worker, key)
    found = 0
    for offset in range(0, BUCKET_BYTES, ENTRY_BYTES):
        data = read_word(bucket + offset + 8)
        found |= data & -(read_word(bucket + offset) ^ data == key)
    return found


@inline
def stored_depth(data: int) -> int:
    return data >> _DEPTH_SHIFT & 0xFF


@inline
def stored_bound(data: int) -> int:
    return data >> _BOUND_SHIFT & EXACT


@inline
def _further(score: int, plies: int) -> int:
    """The table counts a win from its own position, and the search counts it from the root."""
    return score - plies * ((score >= DECISIVE) - (score <= -DECISIVE))


@inline
def stored_score(data: int, ply: int) -> int:
    return _further(data >> _SCORE_SHIFT, ply)


@inline
def probe_local(worker: Record, key: int) -> int:
    """The position's data word in this thread's own table, or 0."""
    slot = _local_slot(key)
    data: int = worker.local[slot, 1] & -(worker.local[slot, 0] == key)
    return data


@inline
def pack(worker: Record, move: int, score: int, bound: int, depth: int, ply: int) -> int:
    data: int = move & SQUARES_MASK | bound << _BOUND_SHIFT | depth << _DEPTH_SHIFT | worker.age << _AGE_SHIFT
    return data | _further(score, -ply) << _SCORE_SHIFT


@inline
def _merged(old: int, new: int) -> int:
    """What to keep of two results for one position."""
    if stored_bound(new) != EXACT and stored_depth(old) > stored_depth(new) + _SHALLOWER_KEPT_OUT:
        return old
    return new if new & SQUARES_MASK else new | old & SQUARES_MASK


@inline
def store_local(worker: Record, key: int, data: int) -> None:
    slot = _local_slot(key)
    worker.local[slot, 0], worker.local[slot, 1] = key, _merged(probe_local(worker, key), data)


@kernel
def store_shared(worker: Record, key: int, new: int) -> None:
    """Replace the position's own entry, or else the shallowest and oldest in its bucket."""
    bucket = bucket_of(worker, key)
    cheapest = 1 << 30
    for offset in range(0, BUCKET_BYTES, ENTRY_BYTES):
        data = read_word(bucket + offset + 8)
        worth = stored_depth(data) - _PLIES_LOST_A_SEARCH * ((worker.age - (data >> _AGE_SHIFT)) & (AGES - 1))
        worth = -(1 << 20) if read_word(bucket + offset) ^ data == key else worth
        cheapest = min(cheapest, worth * BUCKET_BYTES + offset)
    slot = bucket + (cheapest & (BUCKET_BYTES - 1))
    data = read_word(slot + 8)
    data = _merged(data, new) if read_word(slot) ^ data == key else new
    write_word(slot, key ^ data)
    write_word(slot + 8, data)
