"""Entry points that let tests call the inner kernels."""

from crownhead.engine.compiler import entry
from crownhead.engine.kernels.captures import add_moves
from crownhead.engine.kernels.claims import claim_move, place_by_rank, release_move, released_score
from crownhead.engine.kernels.draws import is_drawn_by_rule, is_repetition, note_move
from crownhead.engine.kernels.evaluation import evaluate_network
from crownhead.engine.kernels.ordering import add_ranked_quiet_moves
from crownhead.engine.kernels.quiescence import quiesce
from crownhead.engine.kernels.state import INFINITY, worker_at
from crownhead.engine.kernels.transpositions import position_key

BY_RULE, BY_REPETITION = 1, 2


@entry
def evaluate_placed(address, known, kept):
    worker = worker_at(address)
    return evaluate_network(worker.network, known, kept, worker.own, worker.other, worker.kings, worker.side)


@entry
def quiesce_placed(address, ply):
    worker = worker_at(address)
    return quiesce(worker, ply, worker.own, worker.other, worker.kings, worker.side, -INFINITY, INFINITY)


@entry
def list_moves_from(address, first):
    worker = worker_at(address)
    return add_moves(worker, first, worker.own, worker.other, worker.kings, worker.side) - first


@entry
def rank_placed(address):
    worker = worker_at(address)
    return add_ranked_quiet_moves(worker, 0, worker.own, worker.other, worker.kings, worker.side, 0, 0)


@entry
def draws_at_placed(address, ply, kings_before, move, taken):
    """How the placed position is drawn, when the search reaches it at `ply` by this move."""
    worker = worker_at(address)
    own, other, kings, side = worker.own, worker.other, worker.kings, worker.side
    note_move(worker, ply - 1, kings_before, move, taken)
    key = worker.frames[ply].key = position_key(own, other, kings, side)
    by_rule = is_drawn_by_rule(worker, ply, own, other, kings, side)
    return BY_RULE * by_rule + BY_REPETITION * is_repetition(worker, ply, key)


@entry
def claim_listed(address, task, index, end):
    """The place by rank of the move that is claimed."""
    worker = worker_at(address)
    return place_by_rank(worker, 0, end, claim_move(worker, task, index, end))


@entry
def release_listed(address, task, index, score, alpha):
    worker = worker_at(address)
    release_move(worker, task, worker.moves[index], score, alpha)


@entry
def score_of_listed(address, task, index):
    worker = worker_at(address)
    return released_score(worker, task, worker.moves[index])
