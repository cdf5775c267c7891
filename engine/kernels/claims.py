"""How threads that meet at a node divide its moves (ABDADA): each leaves for later those that another is on.

A claim is one word: a hash of the task and the move, and below it the score once the move has failed low.
The tables cannot pass that on, since a reduced or pruned reply never reaches the shared one.
The claims follow that table's last bucket. They need no lock, since a lost one only repeats some work.
"""

from ..compiler import Record, inline, kernel, mix, rare, read_word, seldom, write_word
from .endgames import MISSING
from .moves import taken_by
from .ordering import pick_move
from .state import CROWNS_SHIFT, INFINITY, SQUARES_MASK
from .transpositions import BUCKET_BYTES

CLAIMS_BYTES = 1 << 16
SCORE_MASK = 0xFFFF
"""These bits are 0 while the move is being searched, and then hold its score plus `INFINITY`."""
_EFFECT_MASK = SQUARES_MASK | 1 << CROWNS_SHIFT
_MOVE_SALT = 0x510E_527F_ADE6_82D1


@inline
def divides(worker: Record, depth: int, excluded: int) -> bool:
    """Only at a node whose result will reach the shared table, and whose moves are worth the traffic."""
    return seldom(rare(worker.has_company) != 0 and depth > worker.tuning.shared_depth and not excluded)


@inline
def task_of(key: int, ply: int, depth: int, alpha: int) -> int:
    """A key for all that a move's score depends on. The ply counts in the score of a win."""
    return key ^ depth << 16 ^ ply << 24 ^ alpha << 32


@inline
def _claim_of(worker: Record, task: int, move: int) -> tuple[int, int]:
    """The address of a claim to this move, and the word that makes it."""
    # Two captures may have the same ends, and differ in what they take or in crowning on the way.
    hashed = mix(mix(task, move & _EFFECT_MASK ^ _MOVE_SALT), taken_by(worker, move) ^ _MOVE_SALT)
    return worker.table + worker.table_mask + BUCKET_BYTES + (hashed & CLAIMS_BYTES - 8), hashed & ~SCORE_MASK


@kernel
def claim_move(worker: Record, task: int, index: int, end: int) -> int:
    """As `pick_move`, but a move that is being searched waits while any other is left."""
    for later in range(index, end):
        address, claim = _claim_of(worker, task, pick_move(worker, later, end))
        word = read_word(address)
        if word != claim:
            if word & ~SCORE_MASK != claim:
                write_word(address, claim)
            worker.moves[index], worker.moves[later] = worker.moves[later], worker.moves[index]
            break
    return int(worker.moves[index])


@kernel
def release_move(worker: Record, task: int, move: int, score: int, alpha: int) -> None:
    """A better move leaves no score: it ends the node, or the others need its line."""
    address, claim = _claim_of(worker, task, move)
    write_word(address, claim | score + INFINITY if score <= alpha and not worker.aborted else 0)


@kernel
def released_score(worker: Record, task: int, move: int) -> int:
    """What a thread left when the move failed low, or `MISSING`. Like `known_score`, it is the reply's."""
    address, claim = _claim_of(worker, task, move)
    left = read_word(address) ^ claim
    return INFINITY - left if 0 < left <= SCORE_MASK else MISSING


@kernel
def place_by_rank(worker: Record, first: int, end: int, move: int) -> int:
    """How many moves would have come before it, had none waited. Waiting must not add to its reduction."""
    place = 0
    for index in range(first, end):
        place += worker.moves[index] > move
    return place
