"""Engine-against-engine matches.

`settings` says what to play and `schedule` in which order. A job takes two `players` from the `engine_pool`,
and the `referee` makes a `record` of their game. The `runner` adds each record to the `folder` and to the
`standings`, from which `statistics`, the `summary` and the `report` are drawn. A `tuning_run` plays the same
jobs for `spsa`.
"""

from .folder import GAMES, REPORT
from .openings import Opening
from .runner import Match, openings_from_file
from .settings import MatchSettings
from .spec import parse_engines, parse_sprt
from .spsa import LAST_RATE, as_option, parse_constants
from .standings import Standings
from .statistics import Sprt, estimate
from .summary import (
    ENGINE_COLUMNS,
    PAIRING_COLUMNS,
    conditions,
    engine_rows,
    match_title,
    pairing_rows,
    result_line,
    sprt_line,
    standings_json,
)
from .time_control import MOVE_TIME_MARGIN
from .tuning_run import TuningRun

__all__ = [
    "ENGINE_COLUMNS",
    "GAMES",
    "LAST_RATE",
    "MOVE_TIME_MARGIN",
    "PAIRING_COLUMNS",
    "REPORT",
    "Match",
    "MatchSettings",
    "Opening",
    "Sprt",
    "Standings",
    "TuningRun",
    "as_option",
    "conditions",
    "engine_rows",
    "estimate",
    "match_title",
    "openings_from_file",
    "pairing_rows",
    "parse_constants",
    "parse_engines",
    "parse_sprt",
    "result_line",
    "sprt_line",
    "standings_json",
]
