"""Sides, pieces and moves."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

EMPTY = "e"


class Side(StrEnum):
    """White starts on the high square numbers and Black on the low ones, in every variant."""

    WHITE = "white"
    BLACK = "black"

    @property
    def opponent(self) -> Side:
        return Side.BLACK if self is Side.WHITE else Side.WHITE


class Piece(NamedTuple):
    """A man or a king."""

    side: Side
    king: bool = False


PIECES = {
    "w": Piece(Side.WHITE),
    "W": Piece(Side.WHITE, king=True),
    "b": Piece(Side.BLACK),
    "B": Piece(Side.BLACK, king=True),
}
LETTERS = {piece: letter for letter, piece in PIECES.items()}


@dataclass(frozen=True, slots=True)
class Move:
    """A whole turn. Moves with the same start, end and captured pieces are equal, whatever their route."""

    origin: int
    target: int
    captured: frozenset[int] = frozenset()
    route: tuple[int, ...] = field(default=(), compare=False)
    """Every square that the piece stands on, from `origin` to `target`."""
    jumped: tuple[int, ...] = field(default=(), compare=False)
    """The captured squares in the order of the route."""
    crowns: bool = field(default=False, compare=False)
