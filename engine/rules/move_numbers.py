"""Move numbers as in a book. A ply here counts from 0, and the variant's first mover has the even ones."""

from collections.abc import Iterable

from .pieces import Move
from .position import Position


def first_ply(position: Position, number: int = 1) -> int:
    """The ply of the move from `position` that carries this move number."""
    return 2 * (number - 1) + (position.turn is not position.variant.first_to_move)


def move_number(ply: int) -> int:
    """1 for plies 0 and 1, 2 for the next two, and so on."""
    return ply // 2 + 1


def move_label(ply: int) -> str:
    """`1.` for ply 0 and `1...` for ply 1."""
    return f"{move_number(ply)}{'...' if ply % 2 else '.'}"


def numbered(position: Position, moves: Iterable[Move], ply: int) -> str:
    """Moves from `position` at `ply`, as in `12... 19-23 13. 28x19 14x23`."""
    words: list[str] = []
    for move in moves:
        if not words or ply % 2 == 0:
            words.append(move_label(ply))
        words.append(position.notation(move))
        position, ply = position.play(move), ply + 1
    return " ".join(words)
