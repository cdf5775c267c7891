"""The board for someone who cannot see it: its numbering, its rows, and what lies around a square."""

from crownhead.engine import Position, Side, Variant

from ..words import wording


def rows(variant: Variant) -> list[list[int]]:
    """Row 1 comes first. It holds square 1, or a1 where squares have letters."""
    lines = [sorted(variant.board.row(row)) for row in range(variant.board.size)]
    return lines[::-1] if variant.algebraic or variant.board.numbered_from_white else lines


def numbering(variant: Variant) -> list[str]:
    """How squares are named, and which way each side moves."""
    board, lines = variant.board, rows(variant)
    home = Side.WHITE if lines[0][0] in variant.crowning_squares(Side.BLACK) else Side.BLACK
    sides = (
        f"{home.title()} starts from row 1, moves to higher rows and is crowned on row {board.size}. "
        f"{home.opponent.title()} goes the other way."
    )
    if variant.algebraic:
        first, second = (wording.listed(map(variant.square_name, line)) for line in lines[:2])
        used = f"Only the dark squares are used: {first}; then {second}; and so on."
        return [
            "A square is named by its column, from a at White's left, and its row, from 1 at White's edge.",
            used if board.dark_only else "Every square is used.",
            sides,
        ]
    width, across = len(lines[0]), "right to left" if board.numbered_from_white else "left to right"
    return [
        f"The {len(board.squares)} squares that are played on are numbered row by row, {width} to a row. "
        f"Row 1 has squares 1 to {width}, row 2 has {width + 1} to {2 * width}, "
        f"and row {board.size} has {lines[-1][0]} to {lines[-1][-1]}.",
        f"In each row the numbers rise from White's {across}.",
        sides,
        f"The rows are staggered: from an odd row the two squares that touch in the next row are "
        f"{_steps(variant, lines[0][1])} higher, and from an even row {_steps(variant, lines[1][1])} higher. "
        "A square at the side touches only one.",
    ]


def _steps(variant: Variant, square: int) -> str:
    return wording.listed(str(other - square) for other in neighbours(variant, square) if other > square)


def neighbours(variant: Variant, square: int) -> list[int]:
    """The squares that are one step away."""
    return sorted(near for line in variant.king_directions for near in variant.board.ray(square, line)[:1])


def square(position: Position, number: int) -> str:
    """What stands there and where it can go, its row, and what is around it."""
    variant = position.variant
    row = next(count for count, line in enumerate(rows(variant), 1) if number in line)
    around = "; ".join(_held(position, near) for near in neighbours(variant, number))
    place = "" if variant.algebraic else f" Row {row}."
    return f"{wording.square(position, number)}{place} Next to it: {around}."


def row(position: Position, number: int) -> str:
    return f"Row {number}: {'; '.join(_held(position, each) for each in rows(position.variant)[number - 1])}."


def _held(position: Position, number: int) -> str:
    piece = position.piece_at(number)
    return f"{position.variant.square_name(number)} {wording.piece_name(piece) if piece else 'empty'}"
