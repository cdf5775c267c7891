"""Wins, draws and losses."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from crownhead.engine import VARIANTS, Side

from .pairing import LEVEL_NAMES, Strength

VERDICTS = ("wins", "draws", "losses")
CUSTOM = "custom"
OTHER_ENGINE = "other engine"
_ROW_ORDER = (*LEVEL_NAMES, CUSTOM, OTHER_ENGINE)


class Result(NamedTuple):
    """One finished game against the computer, as the player sees it."""

    variant: str
    level: str
    verdict: str


Scores = Counter[Result]


class ScoreRow(NamedTuple):
    variant: str
    level: str
    wins: int
    draws: int
    losses: int


def level_key(strength: Strength, *, own_engine: bool) -> str:
    """The row that a game counts in. Another engine's levels are not ours, so it has a row to itself."""
    if not own_engine:
        return OTHER_ENGINE
    return CUSTOM if strength.is_custom else strength.level


def verdict_for(player: Side, winner: Side | None) -> str:
    """One of `VERDICTS`."""
    return "draws" if winner is None else "wins" if winner is player else "losses"


def rows(scores: Scores) -> list[ScoreRow]:
    """Each rule set and level that has a finished game, with the rule set's title."""
    every = (
        ScoreRow(
            variant.title, level, *(scores[Result(variant.name, level, verdict)] for verdict in VERDICTS)
        )
        for variant in VARIANTS
        for level in _ROW_ORDER
    )
    return [row for row in every if row.wins or row.draws or row.losses]
