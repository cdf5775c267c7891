"""Endgame tables: their shapes, their files, and the set of them that a search probes."""

from .ending import Ending
from .files import table_path
from .library import Library

__all__ = ["Ending", "Library", "table_path"]
