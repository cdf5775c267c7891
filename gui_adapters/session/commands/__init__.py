"""All that a person can do, one module for each job. Importing a module puts its commands in the table."""

from . import (
    browsing,
    draw_offers,
    editing,
    files,
    ladder,
    leaving,
    new_games,
    playing,
    practising,
    prompts,
    setting_up,
    settings,
    studying,
    timing,
    writing,
)
from .table import COMMANDS, CommandError, find_command

__all__ = [
    "COMMANDS",
    "CommandError",
    "browsing",
    "draw_offers",
    "editing",
    "files",
    "find_command",
    "ladder",
    "leaving",
    "new_games",
    "playing",
    "practising",
    "prompts",
    "setting_up",
    "settings",
    "studying",
    "timing",
    "writing",
]
