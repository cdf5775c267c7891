"""What a search is asked and what it answers: limits, settings, levels and results. It loads no kernel."""

from .control import SearchControl
from .levels import FULL, LEVELS, PLAYING_LEVELS
from .settings import MAX_ENDGAME_PIECES, MAX_MULTIPV, MAX_TABLE_BITS, MAX_THREADS, MIN_TABLE_BITS, Settings
from .tuning import Tuning, allowed_values

__all__ = [
    "FULL",
    "LEVELS",
    "MAX_ENDGAME_PIECES",
    "MAX_MULTIPV",
    "MAX_TABLE_BITS",
    "MAX_THREADS",
    "MIN_TABLE_BITS",
    "PLAYING_LEVELS",
    "SearchControl",
    "Settings",
    "Tuning",
    "allowed_values",
]
