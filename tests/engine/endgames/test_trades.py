"""Ahead, the engine trades down. Behind, it avoids trades.

`python -m tests.engine.endgames.test_trades` prints the table in docs/endgames.md.
"""

import random
from collections import Counter
from pathlib import Path

import pytest

from crownhead.engine import VARIANTS, Game, Limit, Position, Side, get_variant
from tests.support.thinking import Mind


def is_even_trade(position, move):
    after = position.play(move)
    if not after.must_capture():
        return False
    while after.must_capture() and len(after.legal_moves()) == 1:
        after = after.play(after.legal_moves()[0])
    white, black = (len(squares_of(position, side)) - len(squares_of(after, side)) for side in Side)
    return white == black > 0 and not after.must_capture()


def squares_of(position, side):
    return [square for square, piece in position.pieces().items() if piece.side is side]


def without_two_men(position, side, chance):
    gone = chance.sample(squares_of(position, side), 2)
    pieces = {square: piece for square, piece in position.pieces().items() if square not in gone}
    return Position.from_pieces(pieces, position.turn, position.variant)


def offers_of_a_trade(variant, choose, chance):
    """Level positions from quick games, each with the mover two men ahead, level, and two men behind."""
    while True:
        position = Position.start(variant)
        for ply in range(90):
            men = [len(squares_of(position, side)) for side in Side]
            if min(men) < 6 or not position.legal_moves() or not position.cells.islower():
                break
            if ply > 8 and men[0] == men[1] and not position.must_capture():
                trade = next((move for move in position.legal_moves() if is_even_trade(position, move)), None)
                ahead, behind = (
                    without_two_men(position, side, chance)
                    for side in (position.turn.opponent, position.turn)
                )
                if all(trade in p.legal_moves() and is_even_trade(p, trade) for p in (ahead, behind)):
                    yield {"ahead": ahead, "level": position, "behind": behind}
            position = position.play(
                chance.choice(position.legal_moves()) if ply < 5 else choose(position, 3)
            )


def trades_made(mind, variant, positions):
    def choose(position, depth):
        return mind.think(Game.from_position(position), Limit(depth=depth), level="hard", network=None).move

    made, offers = Counter(), offers_of_a_trade(variant, choose, random.Random(1))
    for _ in range(positions):
        made.update(name for name, each in next(offers).items() if is_even_trade(each, choose(each, 6)))
    return made


@pytest.mark.parametrize("variant", ["american", "international"])
def test_hard_trades_more_often_ahead_than_behind(mind, variant):
    """In these two the networks alone hardly care."""
    made = trades_made(mind, get_variant(variant), 250)
    assert made["ahead"] > 1.2 * made["behind"] > 0


if __name__ == "__main__":
    for each in VARIANTS:
        print(each.name, dict(trades_made(Mind(Path()), each, 400)))
