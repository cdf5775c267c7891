"""All that a person can do, one module for each job. Importing a module puts its commands in the table."""

from . import (
    browsing,
    draw_offers,
    files,
    ladder,
    new_games,
    playing,
    prompts,
    setting_up,
    settings,
    studying,
    timing,
)
from .table import COMMANDS, CommandError, find_command

__all__ = [
    "COMMANDS",
    "CommandError",
    "browsing",
    "draw_offers",
    "files",
    "find_command",
    "ladder",
    "new_games",
    "playing",
    "prompts",
    "setting_up",
    "settings",
    "studying",
    "timing",
]
