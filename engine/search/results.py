"""What a search reports: scores, lines and the move that it chose."""

from __future__ import annotations

from dataclasses import dataclass

from ..constants import DECISIVE, PROVEN_UNITS_PER_MAN, TABLE_WIN, WIN
from ..rules.pieces import Move
from ..text import counted


@dataclass(frozen=True, order=True)
class Score:
    """A position's worth in men for the side to move, on Hub's scale.

    A win in n plies is 100 - n/100, 80 to 90 is a win of unknown length, and evaluations stay under 80.
    """

    men: float

    def __neg__(self) -> Score:
        return Score(0.0 - self.men)

    def __str__(self) -> str:
        if not self.is_decisive:
            return f"{self.men:+.2f}"
        result = "win" if self.men > 0 else "loss"
        return result if self.plies is None else f"{result} in {counted(self.plies, 'ply', 'plies')}"

    @property
    def is_decisive(self) -> bool:
        """Whether the win or loss is proven."""
        return abs(self.men) >= DECISIVE / PROVEN_UNITS_PER_MAN

    @property
    def plies(self) -> int | None:
        """The plies to the end of a proven win or loss, if that is known."""
        units = abs(self.men) * PROVEN_UNITS_PER_MAN
        return round(WIN - units) if units > TABLE_WIN else None


@dataclass(frozen=True, kw_only=True)
class Info:
    """One line of analysis. Other engines may leave any part out."""

    depth: int | None = None
    mean_depth: float | None = None
    score: Score | None = None
    nodes: int | None = None
    time: float | None = None
    pv: tuple[Move, ...] = ()
    multipv: int = 1
    """The line's rank, from 1 for the best."""


@dataclass(frozen=True, kw_only=True)
class Decision:
    """The end of a search. There is no move when the side to move has lost."""

    move: Move | None
    ponder: Move | None = None
    """The reply that the engine expects."""
    info: Info = Info()
    """The last line reported for the move."""
