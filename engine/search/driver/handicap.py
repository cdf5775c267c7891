"""How a weak level picks a line other than the best."""

import random

from ...constants import DECISIVE
from ...rules.position import Position
from ..levels import Level
from .worker import Line

_OPENING_SQUARES = 12
"""The opening lasts while no more squares than this differ from the start: about eight plies."""
_VARIED_LINES = 3
_VARIED_MEN = 0.15
_SLIP_MEN = 1.0
_MISJUDGED_LINES = 6


class Handicap:
    """One move's luck. The search gives it `lines` best lines to choose from."""

    def __init__(self, level: Level, position: Position, chance: random.Random) -> None:
        self._chance, self._misjudgement = chance, level.misjudgement
        self._slips = chance.random() < level.slip_share
        varies = self._slips or (level.varied and _is_opening(position))
        self.lines = _MISJUDGED_LINES if level.misjudgement else _VARIED_LINES if varies else 1

    def choose(self, lines: list[Line], units_per_man: float) -> Line:
        """It never passes up a proven win, or walks into a proven loss."""
        best = lines[0]
        open_lines = [line for line in lines[: self.lines] if abs(line.score) < DECISIVE]
        if abs(best.score) >= DECISIVE or self.lines == 1:
            return best

        def cost(line: Line) -> int:
            return max(best.score - line.score, best.played_on - line.played_on)

        if self._misjudgement:
            return min(open_lines, key=lambda line: self._chance.gauss(cost(line), self._misjudgement))
        margin = (_SLIP_MEN if self._slips else _VARIED_MEN) * units_per_man
        close = [line for line in open_lines if cost(line) <= margin]
        return close[1] if self._slips and len(close) > 1 else self._chance.choice(close)


def _is_opening(position: Position) -> bool:
    """Judged by the board, since many clients send only the last few moves."""
    start = Position.start(position.variant)
    return sum(now != then for now, then in zip(position.cells, start.cells, strict=True)) <= _OPENING_SQUARES
