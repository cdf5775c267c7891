"""From messages to positions and moves and back. The wire has no variant, so both ends must be told it."""

from dataclasses import dataclass

from crownhead.engine import IllegalMoveError, Move, Position, Side, Variant
from crownhead.engine.rules import first_ply

from ..hub.numbering import Numbering, pydraughts_numbers
from .errors import DxpError
from .messages import BackRequest, GameRequest, MoveMade


@dataclass(frozen=True)
class Dialect:
    """A variant, and the way in which the peer numbers its squares."""

    variant: Variant
    numbering: Numbering = Numbering.STANDARD

    def start(self, request: GameRequest) -> Position:
        """Raises `InvalidPositionError` for a set-up that the variant does not allow."""
        if request.setup is None:
            return Position.start(self.variant)
        turn, cells = request.setup
        return Position(self.variant, turn, self._turned(cells))

    def setup(self, start: Position) -> tuple[Side, str] | None:
        return None if start == Position.start(self.variant) else (start.turn, self._turned(start.cells))

    def message(self, move: Move, seconds: float) -> MoveMade:
        captured = sorted(map(self._square, move.captured))
        return MoveMade(seconds, self._square(move.origin), self._square(move.target), tuple(captured))

    def move(self, message: MoveMade, position: Position) -> Move:
        """The legal move that a message means."""
        try:
            return position.resolve(self._unchecked(message))
        except IllegalMoveError as error:
            hints = (
                f" (it is legal with the option numbering={numbering})"
                for numbering in Numbering
                if Dialect(self.variant, numbering)._unchecked(message) in position.legal_moves()
            )
            raise DxpError(f"{error}{next(hints, '')}") from error

    def ply(self, request: BackRequest, start: Position) -> int:
        """The plies from the start to where a take-back goes. The start is move 1, whoever is to move."""
        before = 2 * (request.move_number - 1)
        if self.numbering is Numbering.PYDRAUGHTS:
            return before + (request.turn is Side.BLACK)
        first = self.variant.first_to_move
        return before + (request.turn is not first) - first_ply(start)

    def _unchecked(self, message: MoveMade) -> Move:
        captured = frozenset(map(self._square, message.captured))
        return Move(self._square(message.origin), self._square(message.target), captured)

    def _square(self, square: int) -> int:
        if self.numbering is Numbering.STANDARD:
            return square
        numbers = pydraughts_numbers(self.variant, first_mover_is_white=False)
        return int(numbers.get(str(square), square))

    def _turned(self, cells: str) -> str:
        """pydraughts shows the first mover's pieces as White's, though it names the side to move truly."""
        if self.numbering is Numbering.PYDRAUGHTS and self.variant.first_to_move is Side.BLACK:
            return cells[::-1].translate(str.maketrans("wbWB", "bwBW"))
        return cells
