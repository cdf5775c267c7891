"""Batches of quick games, as jobs for a thread here or on a cluster."""

from __future__ import annotations

import random
import time
from dataclasses import dataclass
from functools import cache

import numpy as np

from crownhead.engine import Piece, Position, Side, Variant, compiler
from crownhead.engine.compiler import Block
from crownhead.engine.endgames import Library
from crownhead.engine.network import Network
from crownhead.engine.rules import Goal
from crownhead.engine.search.driver import UNLIMITED, Transpositions, Worker

from .kernels.games import GAME, LOPSIDED, play_game
from .samples import Samples

_TD_LAMBDA = 0.85
"""How much of a target comes from later in the game."""
_DISCOUNT = 0.998
_RANDOM_PLIES = range(4, 14)
_LOPSIDED_SCORE = 160
_RESIGNING_SCORE = 450
_PLAYED_OUT_SHARE = 0.15
"""Some games go on to the last piece, or the network would never learn how to finish."""
_ENDGAME_SHARE = 0.12
_BLUNDERS_IN_1000 = (30, 100, 200, 300)
"""Each game takes one of these. Most positions that a search evaluates come after a bad move."""
_CUTS_IN_1000 = 70
"""The chance at each ply that a game of shuffling kings ends on its score. They would fill the window."""
_OVERRUN = 6
"""An iteration that has begun may go on to this many times the nodes."""


@dataclass(frozen=True)
class Contestant:
    """A network's file, and the nodes that it gets for a move."""

    network: bytes
    nodes: int


@dataclass(frozen=True)
class GameBatch:
    """Games of one player against itself, or pairs of games against a rival with the colours swapped."""

    player: Contestant
    seed: int
    games: int
    rival: Contestant | None = None


@dataclass(frozen=True)
class Played:
    seed: int
    samples: Samples
    games: int
    pairs: tuple[int, ...]
    """How many pairs gave the player 0, 1/2, 1, 3/2 and 2 points."""
    cpu_seconds: float


def play(job: GameBatch) -> Played:
    """Play a batch on this thread. The same batch gives the same games."""
    compiler.load(play_game)
    started = time.thread_time()
    chance = random.Random(job.seed)
    workers = [_worker(player) for player in (job.player, job.rival) if player]
    variant, game = workers[0].layout.variant, Block(GAME)
    game["td_lambda"], game["discount"] = _TD_LAMBDA, _DISCOUNT
    game["enough_nodes"] = job.player.nodes
    game["most_nodes"] = job.player.nodes * (1 if job.rival else _OVERRUN)
    start = workers[0].layout.encode(Position.start(variant))
    samples, pairs = [], [0] * 5

    def play_one(white: Worker, black: Worker, seed: int) -> int:
        game["players"], game["seed"] = (white.address, black.address), seed
        result = play_game(game.address)
        if result != LOPSIDED:
            samples.append(game["samples"][: game["plies"]][game["quiet"][: game["plies"]] != 0])
        return result

    while len(samples) < job.games:
        seed = chance.getrandbits(62)
        game["start"], game["random_plies"] = start, chance.choice(_RANDOM_PLIES)
        game["lopsided_score"], game["resigning_score"] = _LOPSIDED_SCORE, _RESIGNING_SCORE
        if job.rival:
            # The two take turns to judge the opening, or each would refuse only those that it misjudges.
            flip = chance.choice((1, -1))
            first, second = workers[::flip]
            if (as_white := play_one(first, second, seed)) != LOPSIDED:
                game["lopsided_score"] = UNLIMITED
                pairs[2 + flip * (as_white - play_one(second, first, seed))] += 1
            continue
        game["blunders_in_1000"], game["cuts_in_1000"] = chance.choice(_BLUNDERS_IN_1000), _CUTS_IN_1000
        if chance.random() < _PLAYED_OUT_SHARE:
            game["cuts_in_1000"] = 0
            game["lopsided_score"] = game["resigning_score"] = UNLIMITED
        if chance.random() < _ENDGAME_SHARE:
            game["start"], game["random_plies"] = (
                workers[0].layout.encode(_random_endgame(variant, chance)),
                0,
            )
        play_one(workers[0], workers[0], seed)
    return Played(job.seed, np.concatenate(samples), len(samples), tuple(pairs), time.thread_time() - started)


@cache
def _endgames(variant: Variant) -> Library:
    """Those of the machine that plays the games."""
    return Library.open(variant)


def _worker(player: Contestant) -> Worker:
    network = Network.from_bytes(player.network)
    worker = Worker(network.variant)
    worker.use_network(network)
    worker.tune(trade_bonus=0)  # Or the network would learn the bonus, and have it added again.
    worker.use_endgames(_endgames(network.variant))
    # A table that stays in the processor's cache is worth more here than a large one.
    worker.use_table(Transpositions(max(14, player.nodes.bit_length() + 2)))
    return worker


def _random_endgame(variant: Variant, chance: random.Random) -> Position:
    """Games seldom reach most endings, so some start in one."""
    free = chance.sample(variant.board.squares, len(variant.board.squares))
    king_share, usual = chance.choice((0, 0.2, 0.5, 0.9)), chance.randint(1, variant.pieces_a_side // 3 + 1)
    pieces = {}
    for side in Side:
        for _ in range(min(usual + chance.choice((0, 0, 1, 2)), variant.pieces_a_side)):
            square = free.pop()
            king = chance.random() < king_share or square in variant.crowning_squares(side)
            if variant.goal is Goal.CROWN_FIRST:
                while square in variant.crowning_squares(side):
                    square = free.pop()
                king = False
            pieces[square] = Piece(side, king)
    return Position.from_pieces(pieces, chance.choice(list(Side)), variant)
