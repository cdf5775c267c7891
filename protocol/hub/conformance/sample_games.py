"""Positions for the checks, found by play so that every variant has them."""

import random
from collections.abc import Callable
from functools import cache

from crownhead.engine import Game, Position, Variant

_CHOICES = 4


def _first(variant: Variant, wanted: Callable[[Game], bool]) -> Game:
    chance, game = random.Random(0), Game(variant)
    while not wanted(game):
        if game.outcome():
            game = Game(variant)
        game.play(chance.choice(game.legal_moves()))
    return game


def _is_open(position: Position) -> bool:
    return len(position.legal_moves()) >= _CHOICES and not position.must_capture()


@cache
def opening(variant: Variant) -> Game:
    """A level position with a real choice, past the start that even the smallest book has."""
    return Game.from_position(with_history(variant).position)


@cache
def with_history(variant: Variant) -> Game:
    """The same with its moves, which include captures. The side to move is not the one that began."""

    def wanted(game: Game) -> bool:
        cells = game.position.cells.lower()
        level = cells.count("w") == cells.count("b") == variant.pieces_a_side - 1
        return level and game.turn is not game.start.turn and _is_open(game.position)

    return _first(variant, wanted)


@cache
def forced(variant: Variant) -> Game:
    """The only move takes several pieces."""
    game = _first(variant, lambda g: len(g.legal_moves()) == 1 and len(g.legal_moves()[0].captured) > 1)
    return Game.from_position(game.position)


@cache
def finished(variant: Variant) -> Game:
    return Game.from_position(_first(variant, lambda game: not game.legal_moves()).position)
