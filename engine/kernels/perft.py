"""Counting the leaves of the move tree, to prove and time the generator."""

from ..compiler import Record, entry, inline, kernel
from .captures import add_captures, add_moves
from .moves import capturers, count_quiet_moves, make_move, taken_by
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


@entry
def count_leaves(address: int, depth: int) -> int:
    """The leaves `depth` plies below the worker's position. Its moves are left in the list from index 1."""
    worker = worker_at(address)
    return _count_leaves(worker, 1, worker.own, worker.other, worker.kings, worker.side, depth)
