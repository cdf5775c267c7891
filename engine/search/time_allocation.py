"""How long to think."""

import math
from typing import NamedTuple

from .limit import Limit
from .settings import Settings

DEFAULT_SECONDS = 1.0
_EXPECTED_MOVES = 22
"""A clock with no move count is spent as if this many moves were always left."""
_STRETCH = 4.0
_MOST_OF_THE_CLOCK = 0.5
_LEAST_OF_THE_CLOCK = 0.1
_RESERVED_OVERHEADS = 12
"""Never spent, because a busy machine can hold up one move for many times the usual overhead."""


class Budget(NamedTuple):
    """Seconds on the engine's clock."""

    usual: float
    """No new iteration starts much after this. How much after depends on how settled the move is."""
    most: float
    """The search is stopped here."""


def budget(limit: Limit, settings: Settings, level_seconds: float | None) -> Budget:
    overhead = settings.move_overhead
    usual = most = math.inf
    if limit.move_time is not None:
        most = limit.move_time - min(overhead, limit.move_time / 2)
    if limit.time is not None:
        # Clients differ on whether the increment can be spent before it is earned, so it is not.
        clock = limit.time if limit.time > overhead else max(limit.time + limit.increment, 0) / 2
        spare = max(clock - overhead * _RESERVED_OVERHEADS, clock * _LEAST_OF_THE_CLOCK)
        moves = min(limit.moves or _EXPECTED_MOVES, 2 * _EXPECTED_MOVES)
        # Each later move brings its increment, and costs its overhead however quickly it is found.
        share = max(spare + (limit.increment - overhead) * (moves - 1), spare * _LEAST_OF_THE_CLOCK) / moves
        most = min(most, share * _STRETCH, spare * (0.9 if moves == 1 else _MOST_OF_THE_CLOCK))
        usual = 0.6 * min(share, most)
    return Budget(usual, min(most, level_seconds or math.inf))


def patience(stable_iterations: int, score_drop: int) -> float:
    """The share of the usual time: more when the best move has just changed or its score is falling."""
    return max(0.7, 1.6 - 0.15 * stable_iterations) * (1 + min(max(score_drop, 0), 60) / 80)
