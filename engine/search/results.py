"""What a search reports: scores, lines and the move that it chose."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, replace

from ..constants import DECISIVE, PROVEN_UNITS_PER_MAN, TABLE_WIN, WIN
from ..rules.pieces import Move, Side
from ..text import counted

_ALIGNMENT = re.compile(r"(.?[<>^])?([1-9]\d*)?s?")


@dataclass(frozen=True, order=True)
class Score:
    """A position's worth in men for the side to move, on Hub's scale.

    A win in n plies is 100 - n/100, 80 to 90 is a win of unknown length, and evaluations stay under 80.
    """

    men: float
    side: Side | None = field(default=None, kw_only=True, compare=False, repr=False)
    """Whose score it is. An engine's scores know that."""
    is_draw: bool = field(default=False, kw_only=True, compare=False, repr=False)
    """Whether a draw is proven, by the endgame tables or a draw rule, and the position not merely level."""

    def __neg__(self) -> Score:
        return replace(self, men=0.0 - self.men, side=self.side and self.side.opponent)

    def __float__(self) -> float:
        return float(self.men)

    def __format__(self, spec: str) -> str:
        """A numeric format such as `+.2f` gives the men. One that only aligns, such as `>8`, the text."""
        return format(str(self) if _ALIGNMENT.fullmatch(spec) else float(self), spec)

    def white(self) -> Score:
        """The score from White's side. Raises `ValueError` if it has no `side`."""
        if self.side is None:
            raise ValueError("this score does not say whose it is: make it with side=")
        return self if self.side == Side.WHITE else -self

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


def lost_now(side: Side) -> Score:
    """The score of a side that has just lost."""
    return Score(-WIN / PROVEN_UNITS_PER_MAN, side=side)


def backed_up(score: Score, plies: int) -> Score:
    """The same side's score so many forced plies earlier, when a win is that much further off."""
    if score.plies is None:
        return score
    return replace(score, men=math.copysign((WIN - score.plies - plies) / PROVEN_UNITS_PER_MAN, score.men))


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
