"""The playing levels: one search, held back in different ways."""

from dataclasses import dataclass

MAX_SKILL = 20


@dataclass(frozen=True)
class Level:
    """Caps on the search, and how often it errs on purpose."""

    name: str
    skill: int = MAX_SKILL
    """Its place on the ladder."""
    depth: int | None = None
    seconds: float | None = None
    random_share: float = 0.0
    """How often any legal move is played in place of the best."""
    slip_share: float = 0.0
    """How often the second-best move is played, if it is only a little worse."""
    misjudgement: int = 0
    """The usual error in weighing each of its few best moves, in hundredths of a logit.

    It is small beside a piece, so the level plays poor moves and misses tactics, but seldom makes a gift.
    """
    varied: bool = False
    """Openings vary by chance among near-equal moves, and neither book nor endgame tables are used."""


FULL = Level("full")


def _step(skill: int, depth: int, misjudgement: int) -> Level:
    return Level(f"skill {skill}", skill, depth, misjudgement=misjudgement, varied=True)


SKILLS = (
    Level("beginner", 1, depth=1, random_share=0.5, varied=True),
    Level("skill 2", 2, depth=1, random_share=0.33, varied=True),
    Level("easy", 3, depth=2, random_share=0.3, varied=True),
    _step(4, depth=1, misjudgement=60),
    _step(5, depth=1, misjudgement=34),
    _step(6, depth=2, misjudgement=62),
    _step(7, depth=2, misjudgement=34),
    _step(8, depth=3, misjudgement=42),
    _step(9, depth=3, misjudgement=27),
    _step(10, depth=3, misjudgement=19),
    Level("medium", 11, depth=4, slip_share=0.15, varied=True),
    _step(12, depth=4, misjudgement=5),
    _step(13, depth=5, misjudgement=5),
    Level("hard", 14, depth=6),
    Level("skill 15", 15, depth=8),
    Level("skill 16", 16, depth=11),
    Level("skill 17", 17, seconds=0.01),
    Level("skill 18", 18, seconds=0.1),
    Level("expert", 19, seconds=0.9),
    Level("master", 20, seconds=3.0),
)
"""The ladder, with about even steps up to `expert`. `SKILLS[n - 1]` is skill n."""
PLAYING_LEVELS = tuple(level for level in SKILLS if level.name.isalpha())
"""The steps that have names."""
LEVELS = {level.name: level for level in (*PLAYING_LEVELS, FULL)}
