"""Sides, pieces and moves."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

EMPTY = "e"


class Side(StrEnum):
    """White starts at the bottom of a diagram and Black at the top, in every variant."""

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


class Spelling(NamedTuple):
    """How a variant's players write moves."""

    squares: tuple[str, ...] = ()
    """The name of each square from 1. With none, squares go by their numbers."""
    capture_sign: str = "x"


class Slides(NamedTuple):
    """The king that has made its side's last moves without capturing, and how many."""

    square: int = 0
    times: int = 0


BothSlides = tuple[Slides, Slides]
"""White's, then Black's."""
NO_SLIDES: BothSlides = (Slides(), Slides())


@dataclass(frozen=True, slots=True, repr=False)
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
    _spelling: Spelling = field(default=Spelling(), compare=False)

    def __str__(self) -> str:
        """As players write it, with every landing square. `Position.notation` leaves out what it can."""
        names, sign = self._spelling
        route = self.route or (self.origin, self.target)
        return (sign if self.captured else "-").join(names[at - 1] if names else str(at) for at in route)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"<Move {self}>"
