"""The board as plain text."""

from crownhead.engine import Position, Side
from crownhead.engine.rules import EMPTY

KEY = "w and b are men, W and B are kings."


def diagram(position: Position, bottom: Side) -> list[str]:
    """A numbered board has its numbers drawn beside it, and any other has its files and ranks."""
    variant = position.variant
    board = variant.board
    order = range(board.size) if bottom is Side.WHITE else range(board.size - 1, -1, -1)
    marks = position.cells.replace(EMPTY, ".")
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
