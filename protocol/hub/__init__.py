"""The Hub protocol. Its syntax and our options are here; its two ends and its checks have folders."""

from .options import OPTIONS, Options
from .syntax import format_line, parse_pairs
from .values import Switch, Whole

__all__ = ["OPTIONS", "Options", "Switch", "Whole", "format_line", "parse_pairs"]
