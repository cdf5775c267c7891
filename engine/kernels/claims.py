"""How threads that meet at a node divide its moves (ABDADA): each leaves for later those that another is on.

The claims follow the shared table's last bucket. They need no lock, since a lost one only repeats some work.
"""

from ..compiler import Record, inline, kernel, mix, rare, read_word, seldom, write_word
from .ordering import pick_move
from .state import SQUARES_MASK
from .transpositions import BUCKET_BYTES

CLAIMS_BYTES = 1 << 14
_MOVE_SALT = 0x510E_527F_ADE6_82D1


@inline
def divides(worker: Record, depth: int) -> bool:
    """Only where the moves' results will reach the shared table."""
    return seldom(rare(worker.has_company) != 0 and depth > worker.tuning.shared_depth)


@inline
def _claim_of(worker: Record, key: int, move: int) -> tuple[int, int]:
    """The address of a claim to this move, and the word that makes it."""
    claim = mix(key, move & SQUARES_MASK ^ _MOVE_SALT)
    return worker.table + worker.table_mask + BUCKET_BYTES + (claim & CLAIMS_BYTES - 8), claim


@kernel
def claim_move(worker: Record, key: int, index: int, end: int) -> int:
    """As `pick_move`, but a move that is claimed waits while any other is left."""
    for later in range(index, end):
        address, claim = _claim_of(worker, key, pick_move(worker, later, end))
        if read_word(address) != claim:
            write_word(address, claim)
            worker.moves[index], worker.moves[later] = worker.moves[later], worker.moves[index]
            break
    return int(worker.moves[index])


@kernel
def release_move(worker: Record, key: int, move: int) -> None:
    write_word(_claim_of(worker, key, move)[0], 0)


@kernel
def place_by_rank(worker: Record, first: int, end: int, move: int) -> int:
    """How many moves would have come before it, had none waited. Waiting must not add to its reduction."""
    place = 0
    for index in range(first, end):
        place += worker.moves[index] > move
    return place
