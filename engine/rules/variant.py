"""The record that states a rule set, and the limits of what it may state."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from .draws import MOST_DRAW_MOVES, MOST_DRAW_RULES, DrawRule, DrawRules
from .geometry import DARK_ORTHOGONALS, DIAGONALS, ORTHOGONALS, Board, Direction
from .pieces import Side


class FarRow(Enum):
    """What happens to a man that reaches the far row in mid-capture."""

    CROWNED_AND_STOPS = auto()
    CROWNED_AND_GOES_ON = auto()
    GOES_ON_AS_A_MAN = auto()


class Priority(Enum):
    """A reason for which one capture must be chosen before another."""

    MOST_PIECES = auto()
    MOST_VALUE = auto()
    """Any number of kings is worth a little less than twice as many men."""
    BY_KING = auto()
    MOST_KINGS = auto()
    EARLIEST_KINGS = auto()


class Goal(Enum):
    """How a game is won."""

    MOVE_LAST = auto()
    RUN_OUT = auto()
    """Have no piece or no move."""
    CROWN_FIRST = auto()
    """Or move last."""


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """One rule set. Men's directions are White's; Black's are the same, turned round."""

    name: str
    title: str
    aliases: tuple[str, ...]
    pdn_game_type: int
    board: Board
    black_rows: tuple[int, ...]
    first_to_move: Side
    man_steps: tuple[Direction, ...]
    man_jumps: tuple[Direction, ...]
    king_directions: tuple[Direction, ...]
    flying_kings: bool
    far_row: FarRow
    captured_leave_at_once: bool
    algebraic: bool
    capture_sign: str
    points_for_a_win: int
    official_draws: tuple[DrawRule, ...]
    casual_draws: tuple[DrawRule, ...]
    priorities: tuple[Priority, ...] = ()
    """What decides, in this order, among a position's captures."""
    goal: Goal = Goal.MOVE_LAST
    extra_king_jumps: tuple[Direction, ...] = ()
    """Directions in which a king captures but does not otherwise move."""
    men_take_kings: bool = True
    king_stops_behind_king: bool = False
    """A king whose last victim is a king ends on the square right behind it."""
    king_slide_limit: int = 0
    """The most moves running that one king may make without capturing, while its side has a man."""

    def __post_init__(self) -> None:
        for fault in _faults(self):
            raise ValueError(f"Crownhead cannot play {self.title}: {fault}")

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    @cached_property
    def must_take_most(self) -> bool:
        return Priority.MOST_PIECES in self.priorities

    @cached_property
    def ranks_captures(self) -> bool:
        """Whether more than their length decides among captures, which takes the slower generators."""
        return len(self.priorities) > self.must_take_most

    @property
    def men_step_sideways(self) -> bool:
        return (0, 1) in self.man_steps

    @property
    def king_jumps(self) -> tuple[Direction, ...]:
        return self.king_directions + self.extra_king_jumps

    @property
    def pieces_a_side(self) -> int:
        return len(self.black_rows) * len(self.board.squares) // self.board.size

    def crowning_squares(self, side: Side) -> tuple[int, ...]:
        """The far row of a side's men."""
        return self.board.row(0 if side is Side.WHITE else self.board.size - 1)

    def square_name(self, square: int) -> str:
        """A square as players of this variant write it."""
        return self.board.algebraic(square) if self.algebraic else str(square)

    def draws(self, rules: DrawRules) -> tuple[DrawRule, ...]:
        """The draws by rule in one of the two sets."""
        return self.casual_draws if rules is DrawRules.CASUAL else self.official_draws


def _faults(variant: Variant) -> Iterator[str]:
    """What the compiled generator and search would get wrong."""
    board, lines = variant.board, set(variant.king_directions)
    if board.size % 2 or not 4 <= board.size <= (10 if board.dark_only else 8):
        yield "a board has an even size, of at most 10 if only its dark squares count, and otherwise 8"
    if lines != set(DIAGONALS if board.dark_only else ORTHOGONALS):
        yield "kings move along the four diagonals of dark squares, or the ranks and files of a full board"
    if not set(variant.man_steps) <= lines or any(rows > 0 for rows, _ in variant.man_steps):
        yield "men step along the kings' lines, and never backwards"
    if not set(variant.man_jumps) <= set(variant.king_jumps):
        yield "men jump only in directions in which kings do"
    if variant.extra_king_jumps and not (
        board.dark_only
        and variant.flying_kings
        and set(variant.man_jumps) == set(variant.king_jumps) == {*DIAGONALS, *DARK_ORTHOGONALS}
    ):
        yield "extra jumps run along all ranks and files of dark squares, for men and flying kings alike"
    if Priority.MOST_PIECES in variant.priorities[1:]:
        yield "taking the most pieces comes before the other priorities"
    special = variant.ranks_captures or variant.extra_king_jumps or variant.king_stops_behind_king
    if (special or not variant.men_take_kings) and (
        variant.captured_leave_at_once or variant.far_row is FarRow.CROWNED_AND_GOES_ON
    ):
        yield "special rules of capture need the captured to stay, and no crowning in mid-capture"
    if variant.king_slide_limit not in ((0, 3) if variant.goal is Goal.MOVE_LAST else (0,)):
        yield "a limit on a king's slides must be 3, in a game that the last mover wins"
    for rules in (variant.official_draws, variant.casual_draws):
        if len(rules) > MOST_DRAW_RULES or any(not 0 <= rule.moves <= MOST_DRAW_MOVES for rule in rules):
            yield f"there are at most {MOST_DRAW_RULES} draw rules, of at most {MOST_DRAW_MOVES} moves each"
