"""The language in which a variant states its draws by rule."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, StrEnum, auto
from typing import NamedTuple

REPETITIONS_TO_DRAW = 3
MOST_DRAW_RULES = 7
MOST_DRAW_MOVES = 63
"""The compiled search counts each rule's plies in seven bits of one word."""
MATERIAL_CEILING = 8
"""No rule may tell this many men or kings from more: the compiled search counts no higher."""


class DrawRules(StrEnum):
    """The two sets of draw rules."""

    OFFICIAL = "official"
    CASUAL = "casual"


class Progress(Flag):
    """What a move did, as far as draw counters care."""

    NONE = 0
    CAPTURE = auto()
    MAN_MOVE = auto()
    CROWNING = auto()


PROGRESS_KINDS = 1 << len(Progress)
"""Every combination of the flags has a value below this."""


class Material(NamedTuple):
    """The pieces of the two sides. Rules treat both sides alike, so either may come first."""

    men: int
    kings: int
    other_men: int
    other_kings: int

    @property
    def total(self) -> int:
        return sum(self)

    @property
    def one_piece_each(self) -> bool:
        return self.men + self.kings == 1 == self.other_men + self.other_kings

    @property
    def kings_on_both_sides(self) -> bool:
        return self.kings > 0 and self.other_kings > 0

    def against_lone_king(self, wanted: Callable[[int, int], bool]) -> bool:
        """Whether one side has only a king, and the other's men and kings are as `wanted`."""
        ours, theirs = self[:2], self[2:]
        return (ours == (0, 1) and wanted(*theirs)) or (theirs == (0, 1) and wanted(*ours))


@dataclass(frozen=True)
class DrawRule:
    """A counter that runs while `applies` holds, and restarts on any move in `reset_by`.

    The game is drawn when each side has made `moves` moves. With none, it is drawn as soon as the rule
    applies and no capture is pending.
    """

    reason: str
    moves: int
    applies: Callable[[Material], bool]
    reset_by: Progress = Progress.CAPTURE
    needs_long_diagonal: bool = False
    """The rule also needs the lone king to have the long diagonal to itself."""
