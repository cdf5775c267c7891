"""Perfect play from a root that the endgame tables hold."""

from ..compiler import Record, count, entry, kernel
from ..constants import TABLE_WIN, WIN
from .captures import add_legal_moves
from .draws import is_drawn_by_rule, is_third_occurrence
from .endgames import MISSING, NEED_MASK, length_of, look_up
from .moves import taken_by
from .search import descend
from .state import MAX_PLY, worker_at
from .transpositions import position_key

# A move's merit is 0 for a draw. Otherwise it is _PROVEN less the cost of the win, negated for a loss.
_PROVEN = 1 << 19
_LENGTH_BITS = 10
_LENGTH_MASK = (1 << _LENGTH_BITS) - 1


@kernel
def _can_repeat(worker: Record, ply: int, own: int, other: int, kings: int, side: int) -> bool:
    """Whether the side to move can draw at once by repetition."""
    first = worker.frames[ply].first_move
    for index in range(first, add_legal_moves(worker, ply, first, own, other, kings, side)):
        theirs, ours, next_kings = descend(worker, ply, own, other, kings, worker.moves[index])
        if is_third_occurrence(worker, position_key(theirs, ours, next_kings, side ^ 1)):
            return True
    return False


@kernel
def _merit(worker: Record, ply: int, own: int, other: int, kings: int, side: int, move: int) -> int:
    """The quickest win is best, and the slowest loss. Leaves the next ply's frame as after the move."""
    own, other, kings = descend(worker, ply, own, other, kings, move)
    ply, side = ply + 1, side ^ 1
    key = position_key(own, other, kings, side)
    if is_drawn_by_rule(worker, ply, own, other, kings, side) or is_third_occurrence(worker, key):
        return 0
    if own and count(own | other) > worker.endgame_pieces:
        return MISSING
    verdict, run, limit = look_up(worker, ply, own, other, kings, side)
    if verdict <= 0:
        return verdict
    cost = length_of(verdict) + 1
    if not cost & 1:
        return cost - _PROVEN
    if worker.drawn_count:
        if _can_repeat(worker, ply, own, other, kings, side):
            return 0
        # Detours round a limit can lead in circles, so after a repetition the aim is to restart the counter.
        # That proves no progress where a man can restart it by a step sideways.
        shuffles = worker.rules.sideways_step > 0 and (own | other) != kings
        if run + cost - 1 > limit and not shuffles:
            cost += (1 + (verdict & NEED_MASK) * (run > 0)) << _LENGTH_BITS
    return _PROVEN - cost


@entry
def follow_tables(address: int, index: int, most_plies: int) -> int:
    """The merit of one root move, or MISSING. Leaves its line in `lines[0]`, and its `best_score`."""
    worker = worker_at(address)
    own, other, kings, side = worker.own, worker.other, worker.kings, worker.side
    first, end = 1 + index, 2 + index
    merit = length = ply = 0
    on_time = True
    while ply < min(most_plies, MAX_PLY - 2) and first < end:
        spare = worker.frames[ply + 1].first_move = max(end, 1 + worker.root_move_count)
        best, move = MISSING, worker.moves[first]
        for at in range(first, end):
            found = _merit(worker, ply, own, other, kings, side, worker.moves[at])
            if found > best:
                best, move = found, worker.moves[at]
        left = (_PROVEN - abs(best)) & _LENGTH_MASK
        if not ply:
            merit, length = best, left
        on_time = on_time and left == length - ply
        _merit(worker, ply, own, other, kings, side, move)
        worker.lines[0, ply, 0], worker.lines[0, ply, 1] = move, taken_by(worker, move)
        own, other, kings = descend(worker, ply, own, other, kings, move)
        ply, side = ply + 1, side ^ 1
        if best == 0 or best == MISSING:
            break
        first, end = spare, add_legal_moves(worker, ply, spare, own, other, kings, side)
    worker.best_length = ply
    length -= worker.rules.stuck_wins
    worker.best_score = ((WIN if on_time else TABLE_WIN) - length) * ((merit > 0) - (merit < 0))
    return merit
