"""Engine-against-engine matches.

`settings` says what to play and `schedule` in which order. A worker takes two `players` from its `stable`,
and the `referee` makes a `record` of their game. The `runner` adds each record to the `folder` and to the
`standings`, from which `statistics` and the `report` are drawn.
"""

from .folder import REPORT
from .openings import Opening
from .runner import Match, openings_from_file
from .settings import DEFAULT_MAX_MOVES, DEFAULT_TIMEOUT, MatchSettings
from .spec import parse_engines, parse_sprt
from .standings import Standings

__all__ = [
    "DEFAULT_MAX_MOVES",
    "DEFAULT_TIMEOUT",
    "REPORT",
    "Match",
    "MatchSettings",
    "Opening",
    "Standings",
    "openings_from_file",
    "parse_engines",
    "parse_sprt",
]
