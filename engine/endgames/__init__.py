"""Endgame tables: their shapes, their files, and the set of them that a search probes."""

from .ending import Ending, WdlEnding
from .files import table_path
from .library import Library

__all__ = ["Ending", "Library", "WdlEnding", "table_path"]
