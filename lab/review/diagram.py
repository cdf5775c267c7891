"""A position as SVG, with the move that was played and the better one. Its colours are the page's."""

import math
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from crownhead.engine import Move, Position
from crownhead.engine.rules import Board

CELL = 40
_MARGIN = 16
"""Room for the letters and numbers round an algebraic board."""
_HEAD_LENGTH, _HEAD_WIDTH, _TAIL_GAP = 15, 9, 7
_CROWN = "m-9 6-1.5-11 6 4.5 4.5-8 4.5 8 6-4.5-1.5 11z"


def diagram(position: Position, played: Move, better: Move) -> str:
    """White is at the bottom."""
    board, side = position.variant.board, position.variant.board.size * CELL
    margin = _MARGIN if position.variant.algebraic else 0
    # Two moves of a king may lie on one line, so the shorter arrow goes on top.
    moves = sorted([(played, "played"), (better, "better")], key=lambda pair: -_length(board, pair[0]))
    parts = [*_squares(position), *_pieces(position), *(_arrow(board, *pair) for pair in moves)]
    return (
        f'<svg class="board" viewBox="{-margin} 0 {side + margin} {side + margin}" role="img" '
        f'aria-label="{escape(position.fen())}">{"".join(parts)}</svg>'
    )


def _centre(board: Board, square: int) -> tuple[int, int]:
    row, column = board.coordinates(square)
    return column * CELL + CELL // 2, row * CELL + CELL // 2


def _length(board: Board, move: Move) -> float:
    return sum(math.dist(*leg) for leg in pairwise(_centre(board, square) for square in move.route))


def _squares(position: Position) -> Iterator[str]:
    board = position.variant.board
    lines, side = range(board.size), board.size * CELL
    dark = "".join(
        f"M{column * CELL} {row * CELL}h{CELL}v{CELL}h-{CELL}z"
        for row in lines
        for column in lines
        if (row + column) % 2
    )
    yield f'<rect class="light" width="{side}" height="{side}"/><path class="dark" d="{dark}"/>'
    if position.variant.algebraic:
        for n in lines:
            middle = n * CELL + CELL // 2
            yield f'<text class="edge" x="{middle}" y="{side + 13}">{chr(ord("a") + n)}</text>'
            yield f'<text class="edge" x="-9" y="{middle + 4}">{board.size - n}</text>'
    else:
        for square in board.squares:
            x, y = _centre(board, square)
            yield f'<text class="number" x="{x - CELL // 2 + 1}" y="{y - CELL // 2 + 8}">{square}</text>'


def _pieces(position: Position) -> Iterator[str]:
    for square, piece in position.pieces().items():
        x, y = _centre(position.variant.board, square)
        face = f'<path d="M{x} {y}{_CROWN}"/>' if piece.king else f'<circle cx="{x}" cy="{y}" r="9"/>'
        yield (
            f'<g class="piece {piece.side}"><circle cx="{x}" cy="{y + 2}" r="15"/>'
            f'<circle cx="{x}" cy="{y}" r="15"/>{face}</g>'
        )


def _arrow(board: Board, move: Move, kind: str) -> str:
    points: list[tuple[float, float]] = [_centre(board, square) for square in move.route]
    tip, (dx, dy) = points[-1], _heading(points[-2], points[-1])
    (x, y), (start_dx, start_dy) = points[0], _heading(points[0], points[1])
    points[0] = x + start_dx * _TAIL_GAP, y + start_dy * _TAIL_GAP
    points[-1] = x, y = tip[0] - dx * _HEAD_LENGTH, tip[1] - dy * _HEAD_LENGTH
    head = [tip, (x + dy * _HEAD_WIDTH, y - dx * _HEAD_WIDTH), (x - dy * _HEAD_WIDTH, y + dx * _HEAD_WIDTH)]
    return (
        f'<g class="arrow {kind}"><polyline points="{coordinates(points)}"/>'
        f'<polygon points="{coordinates(head)}"/></g>'
    )


def _heading(start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def coordinates(points: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
