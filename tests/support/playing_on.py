"""Endings played out against table play that never calls a draw."""

from crownhead.engine import Game
from tests.support.endgames import random_position


def afresh(game):
    return Game.from_position(game.position, draw_rules="casual")


def quiet_games(oracle, result, count, chance, rules="official"):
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


def _play_on(oracle, game, play, plies):
    """The winner, if there is one. The table varies its choice among equal moves."""
    engine = game.turn
    while game.legal_moves() and game.ply < plies:
        if game.turn is engine:
            game.play(play(game))
        else:
            scores = oracle.moves(afresh(game))
            best = [move for move, score in scores.items() if score == max(scores.values())]
            game.play(best[game.ply * 7919 % len(best)])
    return None if game.legal_moves() else game.turn.opponent


def holds(oracle, game, play):
    return _play_on(oracle, game, play, 100) is not game.start.turn.opponent


def wins(oracle, game, play):
    return _play_on(oracle, game, play, 400) is game.start.turn
