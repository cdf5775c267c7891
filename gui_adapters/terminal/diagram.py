"""The board as plain text."""

from crownhead.engine import Side, get_variant
from crownhead.engine.rules import LETTERS

from ..session.snapshot import BoardSnapshot

KEY = "w and b are men, W and B are kings."


def diagram(shown: BoardSnapshot) -> list[str]:
    """A numbered board has its numbers drawn beside it, and any other has its files and ranks."""
    variant = get_variant(shown.variant)
    board = variant.board
    order = range(board.size) if shown.bottom is Side.WHITE else range(board.size - 1, -1, -1)
    marks = [LETTERS[square.piece] if square.piece else "." for square in shown.squares]
    lines = []
    for row in order:
        squares = [board.square_at(row, column) for column in order]
        pieces = " ".join(marks[square - 1] if square else " " for square in squares)
        if variant.algebraic:
            lines.append(f"{board.size - row:>2}  {pieces}".rstrip())
        else:
            numbers = "".join(f"{square or '':>2}" for square in squares)
            lines.append(f"  {pieces}     {numbers}".rstrip())
    if variant.algebraic:
        lines.append("    " + " ".join(chr(ord("a") + column) for column in order))
    return [*lines, KEY]
