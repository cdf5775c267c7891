"""The two ways in which clients number the squares of moves. Hub defines neither for 8x8 boards."""

import re
from enum import StrEnum
from functools import cache

from crownhead.engine import Side, Variant

_NUMBER = re.compile(r"\d+", re.ASCII)


class Numbering(StrEnum):
    STANDARD = "standard"
    PYDRAUGHTS = "pydraughts"


@cache
def pydraughts_numbers(variant: Variant, *, first_mover_is_white: bool) -> dict[str, str]:
    """The squares that pydraughts 0.6 numbers otherwise in moves than in `pos`. It works both ways.

    Its `pos=` always shows the first mover as White, so a game that Black begins arrives turned round, while
    its moves keep their usual numbers. Where people write squares with letters, it counts from a1.
    """
    board = variant.board
    if variant.algebraic:
        rows = [board.row(row) for row in range(board.size)]
        theirs = [square for row in reversed(rows) for square in row]
    elif variant.first_to_move is Side.BLACK and first_mover_is_white:
        theirs = list(reversed(board.squares))
    else:
        return {}
    return dict(zip(map(str, board.squares), map(str, theirs), strict=True))


def renumber(moves: str, numbers: dict[str, str]) -> str:
    if not numbers:
        return moves
    return _NUMBER.sub(lambda square: numbers.get(square[0].lstrip("0"), square[0]), moves)
