"""The words that can be typed. Each module enters its own in the table, with their help."""

from . import files, looking, new_games, playing, studying
from .table import find_command

__all__ = ["files", "find_command", "looking", "new_games", "playing", "studying"]
