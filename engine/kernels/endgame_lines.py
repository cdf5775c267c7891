"""Perfect play from a root that the endgame tables hold."""

from ..compiler import Record, entry, kernel
from ..constants import TABLE_WIN, WIN
from .captures import add_legal_moves
from .draws import is_third_occurrence
from .endgame_history import FAILS, HOLDS, PROVEN, can_reach_history, merit_of, proof_at, win_holds
from .endgames import MISSING
from .lines import descend, frame_key
from .moves import make_move, taken_by
from .state import MAX_PLY, worker_at


@kernel
def _can_repeat(worker: Record, ply: int, own: int, other: int, kings: int, side: int) -> bool:
    """Whether the side to move can draw at once by repetition."""
    first = worker.frames[ply].first_move
    for index in range(first, add_legal_moves(worker, ply, first, own, other, kings, side)):
        theirs, ours, next_kings = descend(worker, ply, own, other, kings, worker.moves[index])
        if is_third_occurrence(worker, frame_key(worker.frames[ply + 1], theirs, ours, next_kings, side ^ 1)):
            return True
    return False


@kernel
def _merit(worker: Record, ply: int, own: int, other: int, kings: int, side: int, move: int) -> int:
    """As `merit_of`, but a winning move that lets the loser repeat at once is a draw."""
    merit = merit_of(worker, ply, own, other, kings, side, move)
    if merit <= 0 or not worker.drawn_count:
        return merit
    own, other, kings = make_move(own, other, kings, move, taken_by(worker, move))
    return 0 if _can_repeat(worker, ply + 1, own, other, kings, side ^ 1) else merit


@entry
def follow_tables(address: int, index: int, most_plies: int, proof_address: int, length: int) -> int:
    """The merit of one root move, or MISSING. Leaves its line in `lines[0]`, and its `best_score`.

    Given the move's true `length` from a proof, and not 0, the line goes round the repeated positions.
    """
    worker, proof = worker_at(address), proof_at(proof_address)
    own, other, kings, side = worker.own, worker.other, worker.kings, worker.side
    first, end = 1 + index, 2 + index
    merit = ply = 0
    on_time, has_proof = True, length > 0
    while ply < min(most_plies, MAX_PLY - 2) and first < end:
        spare = worker.frames[ply + 1].first_move = max(end, 1 + worker.root_move_count)
        best, move = MISSING, worker.moves[first]
        guided, left = has_proof and can_reach_history(worker, ply), length - ply
        for at in range(first, end):
            found = _merit(worker, ply, own, other, kings, side, worker.moves[at])
            if found > best and guided and ply:
                # The winner must be in time, and the loser must not let it be any sooner.
                plies, wanted = (left, HOLDS) if left & 1 else (left - 2, FAILS)
                if win_holds(worker, proof, ply, own, other, kings, side, worker.moves[at], plies) != wanted:
                    continue
            if found > best:
                best, move = found, worker.moves[at]
        if not ply:
            merit, length = best, length if has_proof else PROVEN - abs(best)
        elif guided and best == MISSING:
            break
        on_time = on_time and (guided or PROVEN - abs(best) == length - ply)
        merit_of(worker, ply, own, other, kings, side, move)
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
