"""What a search is asked and what it answers: limits, settings, levels and results. It loads no kernel."""

from ..constants import MAX_DEPTH, MAX_ENDGAME_PIECES
from .control import SearchControl
from .levels import FULL, LEVELS, PLAYING_LEVELS, SKILLS, Level
from .results import backed_up, distinct_lines, lost_now
from .settings import MAX_MULTIPV, MAX_TABLE_BITS, MAX_THREADS, MIN_TABLE_BITS, TABLE_BITS, Settings
from .steps import Steps, finish
from .tuning import Tuning, allowed_values, usual_tuning

__all__ = [
    "FULL",
    "LEVELS",
    "MAX_DEPTH",
    "MAX_ENDGAME_PIECES",
    "MAX_MULTIPV",
    "MAX_TABLE_BITS",
    "MAX_THREADS",
    "MIN_TABLE_BITS",
    "PLAYING_LEVELS",
    "SKILLS",
    "TABLE_BITS",
    "Level",
    "SearchControl",
    "Settings",
    "Steps",
    "Tuning",
    "allowed_values",
    "backed_up",
    "distinct_lines",
    "finish",
    "lost_now",
    "usual_tuning",
]
