"""Moves as people write them: `32-28`, `28x19`, `c3-d4`, `d4:f6`, `47x38x24x13x36`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Protocol

from ..errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, excerpt
from .generator import generator_for
from .pieces import Move, Piece, Side
from .routes import Trait, count_passed, passing, starting_with
from .typed_text import as_typed
from .variants import Variant

MAX_MOVE_LENGTH = 200
_SQUARE = re.compile(r"[a-j]?\d{1,3}", re.ASCII)
_MOVE = re.compile(rf"{_SQUARE.pattern}(?:(?: *[-x:] *| +|(?=[a-j])){_SQUARE.pattern})+[!?]*", re.ASCII)


class PositionLike(Protocol):
    """What notation asks of a position. `Position` builds its methods on this module, and so is not named."""

    @property
    def variant(self) -> Variant: ...
    @property
    def turn(self) -> Side: ...
    @property
    def cells(self) -> str: ...
    def piece_at(self, square: int) -> Piece | None: ...
    def legal_moves(self) -> tuple[Move, ...]: ...
    def must_capture(self) -> bool: ...
    def resolve(self, move: Move) -> Move: ...


def write_move(position: PositionLike, move: Move) -> str:
    """Start and end, or every landing square if another legal move shares those two."""
    if not move.captured:
        return _join(position.variant, (move.origin, move.target), "-")
    rivals = [m for m in position.legal_moves() if m.target == move.target and m.origin == move.origin]
    route = position.resolve(move).route if len(rivals) > 1 else (move.origin, move.target)
    return _join(position.variant, route, position.variant.capture_sign)


def _join(variant: Variant, squares: tuple[int, ...], sign: str) -> str:
    return sign.join(map(variant.square_name, squares))


def read_move(position: PositionLike, text: str) -> Move:
    """The legal move that the text means. It may name any of the landing squares, in order."""
    moves = fitting_moves(position, text)
    if len(moves) == 1:
        return moves[0]
    written = " ".join(text.split())
    if moves:
        choices = " or ".join(write_move(position, move) for move in moves[:4])
        raise AmbiguousMoveError(f"{written} is ambiguous: write {choices}")
    origin, *_, target = _read_squares(position.variant, text)
    if any(move.origin == origin and move.target == target for move in position.legal_moves()):
        reason = "that is not the capture's route" if position.must_capture() else "it captures nothing"
    else:
        reason = refusal(position, origin, target)
    raise IllegalMoveError(f"{written} is illegal: {reason}")


def fitting_moves(position: PositionLike, text: str) -> list[Move]:
    """Every legal move that the text could mean."""
    squares = _read_squares(position.variant, text)
    origin, target = squares[0], squares[-1]
    fitting = [m for m in position.legal_moves() if m.origin == origin and m.target == target]
    # A full route wins, or a single jump could never be told from a longer capture to the same square.
    exact = [move for move in fitting if move.route == squares]
    if exact or len(squares) == 2 or not fitting:
        return exact or fitting
    if exact := [move for move in _routes(position, starting_with(squares)) if move.route == squares]:
        return exact
    via = squares[1:-1]
    ending = (move for move in _routes(position, passing(origin, via)) if move.target == target)
    return list(dict.fromkeys(move for move in ending if count_passed(move.route[1:-1], via) == len(via)))


def _routes(position: PositionLike, trait: Trait) -> list[Move]:
    return generator_for(position.variant, position.turn).routes(position.cells, trait)


@lru_cache(maxsize=4096)
def _read_squares(variant: Variant, text: str) -> tuple[int, ...]:
    bare = as_typed(text)
    if len(bare) > MAX_MOVE_LENGTH or not _MOVE.fullmatch(bare):
        example = "c3-d4" if variant.algebraic else "11-15"
        raise InvalidMoveError(f"{excerpt(text)} is not a move: write two squares, as in {example}")
    squares = []
    for name in _SQUARE.findall(bare):
        square = variant.board.find_square(name)
        if square is None:
            raise InvalidMoveError(
                f"{excerpt(text)} is not a move: the {variant.title} board has no square {name}"
            )
        squares.append(square)
    return tuple(squares)


def refusal(position: PositionLike, origin: int, target: int) -> str:
    """Why no legal move goes from `origin` to `target`, in words for the player."""
    name = position.variant.square_name
    piece = position.piece_at(origin)
    if piece is None:
        return f"there is no piece on {name(origin)}"
    if piece.side is not position.turn:
        return (
            f"the piece on {name(origin)} is {piece.side.title()}'s, and it is {position.turn.title()}'s turn"
        )
    if position.must_capture():
        return _capture_refusal(position, origin, target)
    if origin == target:
        return "a piece must leave its square"
    if position.piece_at(target) is not None:
        return f"square {name(target)} is taken"
    board = position.variant.board
    rows_down = board.coordinates(target)[0] - board.coordinates(origin)[0]
    if not piece.king and (rows_down > 0 if piece.side is Side.WHITE else rows_down < 0):
        return "a man cannot move backwards"
    return f"the {'king' if piece.king else 'man'} on {name(origin)} cannot reach {name(target)}"


def _capture_refusal(position: PositionLike, origin: int, target: int) -> str:
    if any(target in move.route[1:-1] for move in _routes(position, passing(origin, (target,)))):
        return "the capture must go on"
    own = generator_for(position.variant, position.turn).captures(position.cells).get(origin)
    if own and target in own.landings:
        return "you must take the most pieces"
    if own and target in own.dead_ends:
        return "the king must land where it can capture on"
    return "you must capture"
