"""Games: a line of positions, with its repetitions, draw counters and outcome."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from enum import StrEnum

from .draws import REPETITIONS_TO_DRAW, DrawRule, DrawRules
from .move_numbers import first_ply, numbered
from .pieces import LETTERS, Move, Piece, Side
from .position import Position, after, plays_on
from .referee import Counters, referee_of
from .variants import DEFAULT_VARIANT, Goal, Variant


class Termination(StrEnum):
    """The ways in which the rules end a game."""

    NO_PIECES = "no pieces"
    NO_MOVES = "no moves"
    REPETITION = "repetition"
    DRAW_RULE = "draw rule"
    CROWNING = "crowning"


@dataclass(frozen=True)
class Outcome:
    """How a game ended. A draw has no winner."""

    winner: Side | None
    termination: Termination
    reason: str

    def __str__(self) -> str:
        return f"{self.winner.title()} wins: {self.reason}" if self.winner else f"Draw: {self.reason}"


class Game:
    """A game from the start position, a FEN or a `Position`.

    A draw by rule is reported by `outcome` but does not stop `play`: real games and other programs go on.
    """

    def __init__(
        self,
        variant: Variant | str = DEFAULT_VARIANT,
        fen: str | None = None,
        *,
        draw_rules: DrawRules | str = DrawRules.OFFICIAL,
    ) -> None:
        self._begin(Position.start(variant) if fen is None else Position.from_fen(fen, variant), draw_rules)

    def _begin(self, start: Position, draw_rules: DrawRules | str) -> None:
        self._draw_rules = DrawRules(draw_rules)
        self._referee = referee_of(start.variant, self._draw_rules)
        self._moves: list[Move] = []
        self._positions = [start]
        self._counters = [self._referee.counters_at(start)]
        self._occurrences = {start: 1}

    @classmethod
    def from_position(cls, position: Position, *, draw_rules: DrawRules | str = DrawRules.OFFICIAL) -> Game:
        """A game that starts here, with no history."""
        game = cls.__new__(cls)
        game._begin(position, draw_rules)
        return game

    def __repr__(self) -> str:
        return f"<Game {self.variant.name} after {self.ply} plies: {self.fen()}>"

    def __str__(self) -> str:
        """The moves as in a book: `1. 32-28 19-23 2. 28x19`."""
        return numbered(self.start, self._moves, first_ply(self.start))

    def _repr_svg_(self) -> str:
        return self.position.svg(last_move=self._moves[-1] if self._moves else None)

    @property
    def variant(self) -> Variant:
        return self.start.variant

    @property
    def draw_rules(self) -> DrawRules:
        return self._draw_rules

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def turn(self) -> Side:
        return self.position.turn

    @property
    def ply(self) -> int:
        """How many moves have been played, counting each side's apart."""
        return len(self._moves)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(self._positions)

    def fen(self) -> str:
        """The present position as a FEN."""
        return self.position.fen()

    def legal_moves(self) -> tuple[Move, ...]:
        """The present position's moves, even if a rule has drawn the game."""
        return self._positions[-1].legal_moves()

    def play(self, move: Move | str) -> Move:
        """Make a move, given as a `Move` or as people write it, and return it with its route."""
        before = self._positions[-1]
        move = before.resolve(move)
        position = after(before, move)
        self._counters.append(self._referee.counters_after(self._counters[-1], before, move, position))
        self._moves.append(move)
        self._positions.append(position)
        self._occurrences[position] = self._occurrences.get(position, 0) + 1
        return move

    def undo(self) -> Move:
        """Take back the last move and return it. Raises `IndexError` at the start."""
        if not self._moves:
            raise IndexError("there is no move to undo")
        position = self._positions.pop()
        self._counters.pop()
        self._occurrences[position] -= 1
        if not self._occurrences[position]:
            del self._occurrences[position]
        return self._moves.pop()

    def copy(self) -> Game:
        """A game that can go its own way."""
        twin = copy.copy(self)
        twin._moves, twin._positions = self._moves.copy(), self._positions.copy()
        twin._counters, twin._occurrences = self._counters.copy(), self._occurrences.copy()
        return twin

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on. A win on the last allowed move stands."""
        position, counters = self._positions[-1], self._counters[-1]
        if not plays_on(position):
            return _win(position)
        if self._occurrences[position] >= REPETITIONS_TO_DRAW:
            return Outcome(None, Termination.REPETITION, "the same position came up three times")
        if counters is not self._referee.idle and (rule := self._referee.draws_by(counters, position)):
            return Outcome(None, Termination.DRAW_RULE, rule.reason)
        return None


def _win(position: Position) -> Outcome:
    goal, turn = position.variant.goal, position.turn

    def run_out(side: Side, how: Termination, words: str) -> Outcome:
        return Outcome(side if goal is Goal.RUN_OUT else side.opponent, how, f"{side.title()} {words}")

    if goal is Goal.CROWN_FIRST:
        for side in (turn.opponent, turn):
            if LETTERS[Piece(side, king=True)] in position.cells:
                return Outcome(side, Termination.CROWNING, f"{side.title()} has crowned a man")
    for side in (turn, turn.opponent):
        if LETTERS[Piece(side)] not in position.cells.lower():
            return run_out(side, Termination.NO_PIECES, "has no pieces left")
    return run_out(turn, Termination.NO_MOVES, "cannot move")


def draw_counters(game: Game) -> tuple[tuple[DrawRule, int | None], ...]:
    """Each draw rule with the plies that it has run, or None while it does not apply."""
    return tuple(zip(game._referee.rules, game._counters[-1], strict=True))


def set_draw_counters(game: Game, plies: Counters) -> None:
    """Overwrite what `draw_counters` gives, to try a position near a limit without playing up to it."""
    game._counters[-1] = plies


def reversible_plies(game: Game, most: int) -> int:
    """How many of the last moves could be undone by moving: those of kings, and of men sideways."""
    row_of = game.variant.board.coordinates
    for back in range(min(most, game.ply)):
        move, before = game._moves[-1 - back], game._positions[-2 - back]
        advances = (
            before.cells[move.origin - 1].islower() and row_of(move.origin)[0] != row_of(move.target)[0]
        )
        if move.captured or advances:
            return back
    return min(most, game.ply)


def repeated_positions(game: Game) -> list[Position]:
    """The positions that can come up again, and would then draw."""
    within_reach = dict.fromkeys(game._positions[-1 - reversible_plies(game, game.ply) :])
    return [position for position in within_reach if game._occurrences[position] >= REPETITIONS_TO_DRAW - 1]
