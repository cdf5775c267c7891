"""The Hub protocol. Its syntax and our options are here; its two ends and its checks have folders."""

from .options import OPTIONS, Options
from .syntax import LIMIT_FIELDS, format_line, format_move, format_position, parse_move, parse_pairs
from .transcript import Transcript

__all__ = [
    "LIMIT_FIELDS",
    "OPTIONS",
    "Options",
    "Transcript",
    "format_line",
    "format_move",
    "format_position",
    "parse_move",
    "parse_pairs",
]
