"""One whole game between two workers, leaving its quiet positions labelled for training."""

import math

import numpy as np

from crownhead.engine.compiler import Record, count, entry, inline, kernel, layout, mix, viewer
from crownhead.engine.kernels import (
    LOGIT,
    MISSING,
    SQUARES_MASK,
    advance_root,
    list_root_moves,
    note_occurrence,
    plies_to_go,
    reversible_at_root,
    search_root,
    start_game,
    table_score,
    taken_by,
    worker_at,
)

from .chance import random_below

MAX_PLIES = 400
"""A longer game is drawn: Turkish men can shuffle for ever."""
TARGET_ONE = 1 << 16
LOPSIDED = 2
"""The result of a game whose opening was already decided, so that it was not played."""

_SETTLED_PLIES = 6
_LEVEL_PLIES = 24
_LEVEL_SCORE = 8
_LOT_SALT = 0x3C6E_F372_FE94_F82B

GAME = layout(
    players=(np.int64, 2),
    start=(np.int64, 4),
    seed=np.int64,
    random_plies=np.int64,
    lopsided_score=np.int64,
    resigning_score=np.int64,
    blunders_in_1000=np.int64,
    cuts_in_1000=np.int64,
    enough_nodes=np.int64,
    most_nodes=np.int64,
    td_lambda=np.float64,
    discount=np.float64,
    nodes=np.int64,
    plies=np.int64,
    keys=(np.int64, MAX_PLIES + 1),
    scores=(np.int64, MAX_PLIES),
    known=(np.int64, MAX_PLIES),
    random=(np.int64, MAX_PLIES),
    quiet=(np.int64, MAX_PLIES),
    # The mover's pieces, the opponent's, the kings, and twice the target plus the side to move.
    samples=(np.int64, (MAX_PLIES, 4)),
)
game_at = viewer(GAME)


@inline
def _occurrences(game: Record, ply: int, reversible: int) -> int:
    times = 1
    for back in range(4, reversible + 1, 2):
        times += game.keys[ply - back] == game.keys[ply]
    return times


@inline
def _random_move(game: Record, worker: Record) -> int:
    """The choice ignores the list's order, so that a seed gives the same opening whoever plays it."""
    salt = random_below(game, 1 << 30)
    best, chosen = -1, 0
    for index in range(1, 1 + worker.root_move_count):
        lot = mix(worker.moves[index] & SQUARES_MASK ^ salt << 16 ^ _LOT_SALT, _LOT_SALT) & 0xFFFFFF
        if lot > best:
            best, chosen = lot, worker.moves[index]
    return chosen


@inline
def _expected_result(score: int) -> float:
    return 1.0 / (1.0 + math.exp(-score / LOGIT))


@kernel
def _label(game: Record, plies: int, outlook: float) -> None:
    """Each target blends the search's score with what the game went on to show (TD-lambda).

    `outlook` is the expected result for the side to move after the last ply.
    """
    for ply in range(plies - 1, -1, -1):
        searched = _expected_result(game.scores[ply])
        # What followed a random move says nothing about the position before it.
        td_lambda = 0.0 if game.random[ply] else game.td_lambda
        # The discount makes a near win worth more than a far one.
        outlook = searched + td_lambda * (0.5 + game.discount * (0.5 - outlook) - searched)
        if game.known[ply] != MISSING:  # The endgame tables' word is final.
            sign = (game.known[ply] > 0) - (game.known[ply] < 0)
            outlook = 0.5 + 0.5 * sign * game.discount ** plies_to_go(game.known[ply])
        game.samples[ply, 3] |= int(outlook * TARGET_ONE) << 1
    game.plies = plies


@entry
def play_game(address: int) -> int:
    """White's result: 1, 0 or -1, or else LOPSIDED. `players` holds White's worker, then Black's."""
    game = game_at(address)
    seats = 1 if game.players[0] == game.players[1] else 2
    for seat in range(seats):
        start_game(worker_at(game.players[seat]), game.start[0], game.start[1], game.start[2], game.start[3])

    ply, settled, level, outlook = 0, 0, 0, 0.5
    side = game.start[3]
    while ply < MAX_PLIES and level < _LEVEL_PLIES:
        player = game.players[side]
        worker = worker_at(player)
        game.keys[ply] = list_root_moves(player)
        reversible = reversible_at_root(worker)
        times = _occurrences(game, ply, reversible)
        if not worker.root_move_count or times > 2:
            outlook = 0.5 if worker.root_move_count else float(worker.rules.stuck_wins)
            break

        game.known[ply] = MISSING
        if count(worker.own | worker.other) <= worker.endgame_pieces:
            game.known[ply] = table_score(worker, 0, worker.own, worker.other, worker.kings, side)

        opening = ply < game.random_plies
        forced = worker.root_move_count == 1 and ply > game.random_plies
        score = -game.scores[ply - 1] if forced else 0
        if not (opening or forced):
            score = search_root(player, game.enough_nodes, game.most_nodes)
            game.nodes += worker.nodes
            if ply == game.random_plies and abs(score) > game.lopsided_score:
                return LOPSIDED
        game.scores[ply] = score
        game.random[ply] = opening or (not forced and random_below(game, 1000) < game.blunders_in_1000)
        move = _random_move(game, worker) if game.random[ply] else worker.moves[1]
        taken = taken_by(worker, move)
        game.quiet[ply] = not (opening or forced or taken)
        game.samples[ply, 0], game.samples[ply, 1] = worker.own, worker.other
        game.samples[ply, 2], game.samples[ply, 3] = worker.kings, side

        agreed = abs(score) >= game.resigning_score and ply > 0 and score * game.scores[ply - 1] < 0
        settled = settled + 1 if agreed else 0
        level = level + 1 if reversible and abs(score) <= _LEVEL_SCORE else 0
        drawn = False
        for seat in range(seats):
            note_occurrence(worker_at(game.players[seat]), game.keys[ply], times)
            drawn = advance_root(game.players[seat], move, taken)
        ply, side = ply + 1, side ^ 1
        if settled >= _SETTLED_PLIES:
            outlook = 0.0 if score > 0 else 1.0
            break
        if drawn:
            break
        if reversible and worker.kings and not opening and random_below(game, 1000) < game.cuts_in_1000:
            outlook = 1.0 - _expected_result(score)
            break

    if ply <= game.random_plies:
        return LOPSIDED
    _label(game, ply, outlook)
    return int(2 * outlook - 1) * (1 - 2 * int(side))
