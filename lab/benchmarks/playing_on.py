"""Endings played out against table play that never calls a draw."""

import random
from collections.abc import Iterator

from crownhead.engine import Game, Side

from .movers import Mover
from .oracle import Oracle, random_position


def afresh(game: Game) -> Game:
    return Game.from_position(game.position, draw_rules="casual")


def quiet_games(
    oracle: Oracle, result: int, count: int, chance: random.Random, rules: str = "official"
) -> Iterator[Game]:
    """Endings of three pieces or more that have this result for the mover under fresh casual counters."""
    materials = [each.material for each in oracle.library.tables if each.pieces > 2]
    while count:
        position = random_position(oracle.library.variant, chance.choice(materials), chance)
        game = Game.from_position(position, draw_rules=rules)
        if position.must_capture() or not position.legal_moves():
            continue
        if oracle.result(afresh(game)) == result:
            count -= 1
            yield game


def _play_on(oracle: Oracle, game: Game, play: Mover, plies: int) -> Side | None:
    """The winner, if there is one. The table varies its choice among equal moves."""
    engine = game.turn
    while game.legal_moves() and game.ply < plies:
        if game.turn is engine:
            game.play(play(game))
        else:
            scores = oracle.moves(afresh(game))
            best = [move for move, score in scores.items() if score == max(scores.values())]
            game.play(best[game.ply * 7919 % len(best)])
    outcome = game.outcome()
    return outcome.winner if outcome else None


def holds(oracle: Oracle, game: Game, play: Mover) -> bool:
    return _play_on(oracle, game, play, 100) is not game.start.turn.opponent


def wins(oracle: Oracle, game: Game, play: Mover) -> bool:
    return _play_on(oracle, game, play, 400) is game.start.turn
