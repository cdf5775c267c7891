"""Setting up a position, piece by piece or from a FEN."""

from __future__ import annotations

import re
from contextlib import suppress

from crownhead.engine import VARIANTS, InvalidPositionError, Piece, Position, Side, Variant
from crownhead.engine.rules import EMPTY, LETTERS, write_fen

from ..words import wording


class Editor:
    """It holds any arrangement of pieces; `playable_position` says whether that can be played from."""

    def __init__(self, position: Position) -> None:
        self.brush: Piece | None = Piece(Side.WHITE)
        """What a click puts down. None takes a piece away."""
        self.load(position)

    def load(self, position: Position) -> None:
        self.variant, self.turn, self.pieces = position.variant, position.turn, position.pieces()

    def change_variant(self, variant: Variant) -> None:
        """The pieces stay if the board is the same one."""
        if variant.board == self.variant.board:
            self.variant = variant
        else:
            self.load(Position.start(variant))

    def paint(self, square: int) -> None:
        """Put the brush's piece down, or take it away if it is there already."""
        piece = self.brush
        if piece and square in self.variant.crowning_squares(piece.side):
            piece = Piece(piece.side, king=True)
        if piece is None or self.pieces.get(square) == piece:
            self.pieces.pop(square, None)
        else:
            self.pieces[square] = piece

    def describe(self, square: int) -> str:
        piece = self.pieces.get(square)
        return (
            f"Square {self.variant.square_name(square)}: {wording.piece_name(piece) if piece else 'empty'}."
        )

    def fen(self) -> str:
        squares = self.variant.board.squares
        cells = "".join(LETTERS[self.pieces[at]] if at in self.pieces else EMPTY for at in squares)
        return write_fen(self.turn, cells, self.variant)

    def playable_position(self) -> Position:
        position = Position.from_pieces(self.pieces, self.turn, self.variant)
        for side in Side:
            if not any(piece.side is side for piece in self.pieces.values()):
                raise InvalidPositionError(f"{side.title()} needs at least one piece")
        if not position.legal_moves():
            raise InvalidPositionError(f"{self.turn.title()} has no move in this position")
        return position


def read_position(fen: str, likely: Variant) -> Position:
    """A FEN names no rules. It is read for the likely ones, or else for the first whose board it fits."""
    has_letters = bool(re.search(r"[ac-gi-j]\d", fen.lower()))
    in_its_notation = [variant for variant in VARIANTS if variant.algebraic == has_letters]
    # Squares such as c3 are on the large board too, but nobody writes its positions that way.
    fits = not has_letters or any(variant.board == likely.board for variant in in_its_notation)
    for variant in [likely] * fits + in_its_notation:
        with suppress(InvalidPositionError):
            return Position.from_fen(fen, variant)
    return Position.from_fen(fen, likely)
