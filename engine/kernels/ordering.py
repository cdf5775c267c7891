"""Which move to try first: the table's, then those that have refuted other moves in like positions."""

from ..compiler import Record, bit, count, inline, kernel
from .moves import jumping_men, taken_by
from .state import CROWNS_SHIFT, OFFERS_SHIFT, RANK_SHIFT, SQUARES_MASK, TARGET_SHIFT

_HISTORY_BITS = 13
HISTORY_CEILING = 1 << _HISTORY_BITS
_LARGEST_BONUS = HISTORY_CEILING // 4
_TABLE_MOVE_RANK = 1 << 24
_CROWNING_RANK = HISTORY_CEILING // 2
_CAPTURED_PIECE_RANK = HISTORY_CEILING


@inline
def offers_capture(move: int) -> int:
    """1 if a ranked quiet move leaves the opponent's men something to take, or else 0."""
    return move >> OFFERS_SHIFT & 1


@inline
def rank_quiet_moves(
    worker: Record, first: int, end: int, own: int, other: int, side: int, threatened: int, table_move: int
) -> None:
    for index in range(first, end):
        move = worker.moves[index]
        moved = own ^ bit(move) ^ bit(move >> TARGET_SHIFT)
        offers = int(jumping_men(worker.rules, other, moved, moved | other, side ^ 1) != 0)
        rank = worker.history[side, threatened, offers, move & SQUARES_MASK]
        rank += _CROWNING_RANK * (move >> CROWNS_SHIFT & 1)
        rank += _TABLE_MOVE_RANK * (move & SQUARES_MASK == table_move)
        worker.moves[index] = move | offers << OFFERS_SHIFT | rank << RANK_SHIFT


@inline
def rank_captures(worker: Record, first: int, end: int, kings: int, side: int, table_move: int) -> None:
    for index in range(first, end):
        move = worker.moves[index]
        taken = taken_by(worker, move)
        gain = count(taken) + count(taken & kings) + (move >> CROWNS_SHIFT & 1)
        rank = _CAPTURED_PIECE_RANK * gain + worker.history[side, 0, 0, move & SQUARES_MASK]
        rank += _TABLE_MOVE_RANK * (move & SQUARES_MASK == table_move)
        worker.moves[index] = move | rank << RANK_SHIFT


@inline
def pick_move(worker: Record, index: int, end: int) -> int:
    """Bring the best remaining move to `index`. Most nodes need only one, so nothing is sorted ahead."""
    best: int = worker.moves[index]
    for later in range(index + 1, end):
        move = worker.moves[later]
        worker.moves[later] = min(move, best)
        best = max(move, best)
    worker.moves[index] = best
    return best


@kernel
def learn_from_cut(worker: Record, first: int, cutting: int, side: int, threatened: int, depth: int) -> None:
    """Reward the move at index `cutting`, and punish those that were tried before it."""
    size = min(worker.tuning.history_bonus * depth, _LARGEST_BONUS)
    for index in range(first, cutting + 1):
        move = worker.moves[index]
        place = side, threatened, offers_capture(move), move & SQUARES_MASK
        # Each step is a share of the way to the ceiling, so old lessons fade and nothing overflows.
        faded = worker.history[place] * size >> _HISTORY_BITS
        worker.history[place] += (size if index == cutting else -size) - faded
