"""One side's time in one game."""

import math
from dataclasses import replace

from crownhead.engine import Limit

MOVE_TIME_MARGIN = 0.25
"""Seconds. Engines take a move time as a target and most run over it, whereas a clock is a rule."""


class MatchClock:
    """Counts as Hub does: the increment is added before each move."""

    def __init__(self, limit: Limit, margin: float | None) -> None:
        self._limit, self._margin = limit, margin
        self._left, self._moves_left = limit.time, limit.moves

    def limit(self) -> Limit:
        """What the engine is told for its next move."""
        if self._left is None:
            return self._limit
        return replace(self._limit, time=max(self._left, 0), moves=self._moves_left)

    def allowance(self) -> float:
        """The seconds after which the next move oversteps. Without a time limit, infinity."""
        allowed = math.inf
        if self._left is not None:
            allowed = self._left + self._limit.increment + (self._margin or 0)
        if self._limit.move_time is not None:
            margin = MOVE_TIME_MARGIN if self._margin is None else self._margin
            allowed = min(allowed, self._limit.move_time + margin)
        return allowed

    def charge(self, seconds: float) -> None:
        """Time taken from the margin stays owed, so the margin cannot be spent on every move."""
        if self._left is None or self._limit.time is None:
            return
        self._left += self._limit.increment - seconds
        if self._moves_left == 1:
            self._left, self._moves_left = self._left + self._limit.time, self._limit.moves
        elif self._moves_left:
            self._moves_left -= 1
