"""The playing levels: one search, held back in different ways."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """Caps on the search, and how often it errs on purpose."""

    name: str
    depth: int | None = None
    seconds: float | None = None
    random_share: float = 0.0
    """How often any legal move is played in place of the best."""
    slip_share: float = 0.0
    """How often the second-best move is played, if it is only a little worse."""
    varied: bool = False
    """Openings vary by chance among near-equal moves, and neither book nor endgame tables are used."""


FULL = Level("full")
PLAYING_LEVELS = (
    Level("beginner", depth=1, random_share=0.5, varied=True),
    Level("easy", depth=2, random_share=0.3, varied=True),
    Level("medium", depth=4, slip_share=0.15, varied=True),
    Level("hard", depth=6),
    Level("expert", seconds=0.9),
    Level("master", seconds=3.0),
)
LEVELS = {level.name: level for level in (*PLAYING_LEVELS, FULL)}
