"""Counting the leaves of the move tree, to prove and time the generator."""

from ..compiler import Record, entry, inline, kernel
from .captures import add_captures, add_legal_moves, add_moves
from .moves import capturers, count_quiet_moves, make_move, taken_by
from .slides import note_slides, set_slides
from .state import worker_at


@inline
def _count_moves(worker: Record, first: int, own: int, other: int, kings: int, side: int) -> int:
    movers = capturers(worker.rules, own, other, kings, side)
    if movers:
        return add_captures(worker, first, movers, own, other, kings, side) - first
    return count_quiet_moves(worker.rules, own, other, kings, side)


@kernel
def _count_leaves(worker: Record, first: int, own: int, other: int, kings: int, side: int, depth: int) -> int:
    end = add_moves(worker, first, own, other, kings, side)
    if depth == 1 or worker.aborted:
        return end - first
    leaves = 0
    for index in range(first, end):
        move = worker.moves[index]
        next_own, next_other, next_kings = make_move(own, other, kings, move, taken_by(worker, move))
        if depth == 2:
            leaves += _count_moves(worker, end, next_own, next_other, next_kings, side ^ 1)
        else:
            leaves += _count_leaves(worker, end, next_own, next_other, next_kings, side ^ 1, depth - 1)
    return leaves


@kernel
def _count_legal_leaves(
    worker: Record, ply: int, first: int, own: int, other: int, kings: int, side: int, depth: int
) -> int:
    """Slower, for rules under which the pieces alone do not decide the moves."""
    end = add_legal_moves(worker, ply, first, own, other, kings, side)
    if depth == 1 or worker.aborted:
        return end - first
    leaves = 0
    for index in range(first, end):
        move, taken = worker.moves[index], taken_by(worker, worker.moves[index])
        if worker.rules.most_slides:
            note_slides(worker, ply, own, other, kings, move, taken)
        theirs, ours, next_kings = make_move(own, other, kings, move, taken)
        leaves += _count_legal_leaves(worker, ply + 1, end, theirs, ours, next_kings, side ^ 1, depth - 1)
    return leaves


@entry
def count_leaves(address: int, depth: int) -> int:
    """The leaves `depth` plies below the worker's position. Its moves are left in the list from index 1."""
    worker = worker_at(address)
    if worker.rules.most_slides or worker.rules.crowning_wins:
        set_slides(worker, 0, worker.own, worker.frames[0].counted, worker.frames[0].slides)
        return _count_legal_leaves(worker, 0, 1, worker.own, worker.other, worker.kings, worker.side, depth)
    return _count_leaves(worker, 1, worker.own, worker.other, worker.kings, worker.side, depth)
