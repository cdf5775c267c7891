"""Whether a win in the endgame tables survives the positions that the game has already had twice.

Only those matter, and each is simply a draw: the quickest win never passes a position twice, so it may pass
one that has come up once. The tables' lengths are lower bounds, which guide a search for a way round.
"""

import numpy as np

from ..compiler import Record, count, entry, inline, kernel, layout, mix, viewer
from .captures import add_legal_moves
from .draws import is_drawn_by_rule, is_third_occurrence
from .endgames import MISSING, length_of, look_up
from .lines import descend, frame_key
from .moves import make_move, men_step_sideways, taken_by
from .ordering import pick_move
from .state import MAX_PLY, MOVE_MASK, RANK_SHIFT, worker_at
from .wdl import LOST, WON, resolved_result

PROVEN = 1 << 12
"""A move's merit is 0 for a draw. Otherwise it is this less the plies to the end, negated for a loss."""
FAILS, HOLDS, UNSETTLED = range(3)
"""What a search says of a win. It is unsettled if the work ran out, or a table is missing."""
_LAST_PLY = MAX_PLY - 4
_MEMORY_ENTRIES = 1 << 19
_SALT = 0x2545_F491_4F6C_DD1D

# `nearest` is the shortest win for each side among the repeated positions. An entry says that a win fails, or
# holds, with so many plies to win in and so many `left` before a draw limit.
PROOF = layout(
    work_left=np.int64,
    nearest=(np.int64, 2),
    keys=(np.int64, _MEMORY_ENTRIES),
    plies=(np.int16, (_MEMORY_ENTRIES, 2)),
    left=(np.int16, (_MEMORY_ENTRIES, 2)),
)
proof_at = viewer(PROOF)


@kernel
def _draws_at_once(worker: Record, ply: int, own: int, other: int, kings: int, side: int) -> bool:
    key = frame_key(worker.frames[ply], own, other, kings, side)
    return is_drawn_by_rule(worker, ply, own, other, kings, side) or is_third_occurrence(worker, key)


@kernel
def merit_of(worker: Record, ply: int, own: int, other: int, kings: int, side: int, move: int) -> int:
    """A move's merit by the tables, or MISSING. Leaves the next ply's frame as after the move."""
    own, other, kings = descend(worker, ply, own, other, kings, move)
    if _draws_at_once(worker, ply + 1, own, other, kings, side ^ 1):
        return 0
    if own and count(own | other) > worker.endgame_pieces:
        return MISSING
    verdict, _, _ = look_up(worker, ply + 1, own, other, kings, side ^ 1)
    if verdict <= 0:
        return verdict
    plies = length_of(verdict) + 1
    return PROVEN - plies if plies & 1 else plies - PROVEN


@inline
def can_reach_history(worker: Record, ply: int) -> bool:
    """Whether every move since the root can be undone."""
    return bool(worker.frames[ply].reversible >= ply)


@entry
def note_repeated(address: int, proof_address: int, own: int, other: int, kings: int, side: int) -> int:
    """Take in a position that the game has had twice."""
    worker, proof = worker_at(address), proof_at(proof_address)
    worker.frames[1].counters = 0
    verdict, _, _ = look_up(worker, 1, own, other, kings, side)
    if verdict > 0:
        winner = side ^ (~length_of(verdict) & 1)
        proof.nearest[winner] = min(proof.nearest[winner], length_of(verdict))
    return 0


@kernel
def win_holds(
    worker: Record,
    proof: Record,
    ply: int,
    own: int,
    other: int,
    kings: int,
    side: int,
    move: int,
    plies: int,
) -> int:
    """Whether the game is won within `plies`, from this move on. They are odd if the winner makes it."""
    merit = merit_of(worker, ply, own, other, kings, side, move)
    if merit == MISSING:
        return UNSETTLED
    length = PROVEN - abs(merit)
    if not merit or length > plies or (length ^ plies) & 1:
        return FAILS
    own, other, kings = make_move(own, other, kings, move, taken_by(worker, move))
    ply, side, plies, length = ply + 1, side ^ 1, plies - 1, length - 1
    if not can_reach_history(worker, ply):
        return HOLDS
    _, run, limit = look_up(worker, ply, own, other, kings, side)
    winner_moves = plies & 1
    # Perfect play from here only meets positions that are nearer to the end than any repeated one.
    if length <= proof.nearest[side ^ winner_moves ^ 1] and run + length <= limit:
        return HOLDS
    if ply >= _LAST_PLY:
        return FAILS

    # The deciding counter only rises, so it can stay out of the key, unless a step sideways may restart it.
    counters, left = worker.frames[ply].counters, min(plies, _LAST_PLY - ply)
    if not men_step_sideways(worker.rules) or (own | other) == kings:
        counters, left = counters & worker.draws.needs_long_diagonal, min(left, limit - run)
    key = frame_key(worker.frames[ply], own, other, kings, side) ^ mix(counters + 1, _SALT)
    slot = key & (_MEMORY_ENTRIES - 1)
    if proof.keys[slot] == key:
        if plies <= proof.plies[slot, FAILS] and left <= proof.left[slot, FAILS]:
            return FAILS
        if plies >= proof.plies[slot, HOLDS] and left >= proof.left[slot, HOLDS]:
            return HOLDS
    if proof.work_left <= 0:
        return UNSETTLED

    first = worker.frames[ply].first_move
    end = worker.frames[ply + 1].first_move = add_legal_moves(worker, ply, first, own, other, kings, side)
    proof.work_left -= end - first
    for index in range(first, end):
        rank = max(merit_of(worker, ply, own, other, kings, side, worker.moves[index]), -PROVEN) + PROVEN
        worker.moves[index] = worker.moves[index] & MOVE_MASK | rank << RANK_SHIFT
    result = FAILS if winner_moves and end > first else HOLDS
    for index in range(first, end):
        reply = pick_move(worker, index, end) & MOVE_MASK
        found = win_holds(worker, proof, ply, own, other, kings, side, reply, plies)
        if found == UNSETTLED:
            return UNSETTLED
        if found != result:
            result = found
            break
    if proof.keys[slot] != key:
        proof.keys[slot], proof.plies[slot, FAILS], proof.plies[slot, HOLDS] = key, -1, PROVEN
    proof.plies[slot, result], proof.left[slot, result] = plies, left
    return result


@entry
def root_win_holds(address: int, proof_address: int, index: int, plies: int) -> int:
    """As `win_holds`, for one root move."""
    worker = worker_at(address)
    own, other, kings, side = worker.own, worker.other, worker.kings, worker.side
    return win_holds(
        worker, proof_at(proof_address), 0, own, other, kings, side, worker.moves[1 + index], plies
    )


@kernel
def _wdl_win_lasts(
    worker: Record, ply: int, own: int, other: int, kings: int, side: int, move: int, plies: int
) -> int:
    own, other, kings = descend(worker, ply, own, other, kings, move)
    ply, side, plies = ply + 1, side ^ 1, plies - 1
    first, winner_moves = worker.frames[ply].first_move, plies & 1
    worker.nodes += 1
    if _draws_at_once(worker, ply, own, other, kings, side):
        return FAILS
    stored = resolved_result(worker, first, own, other, kings, side)
    if stored != MISSING and stored != (WON if winner_moves else LOST):
        return FAILS
    if not plies or not can_reach_history(worker, ply) or worker.nodes >= worker.node_limit:
        return HOLDS
    end = worker.frames[ply + 1].first_move = add_legal_moves(worker, ply, first, own, other, kings, side)
    result = FAILS if winner_moves and end > first else HOLDS
    for index in range(first, end):
        found = _wdl_win_lasts(worker, ply, own, other, kings, side, worker.moves[index], plies)
        if found != result:
            return found
    return result


@entry
def root_wdl_win_lasts(address: int, index: int, plies: int) -> int:
    """FAILS if, after a root move, the loser by the win-draw-loss tables can force a draw within `plies`.

    They are odd if the winner makes the move. Those tables have no lengths, so HOLDS proves nothing.
    """
    worker = worker_at(address)
    own, other, kings, side = worker.own, worker.other, worker.kings, worker.side
    return _wdl_win_lasts(worker, 0, own, other, kings, side, worker.moves[1 + index], plies)
