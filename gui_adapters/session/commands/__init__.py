"""All that a person can do, one module for each job. Importing a module puts its commands in the table."""

from . import browsing, files, new_games, playing, prompts, setting_up, settings, studying
from .table import COMMANDS, CommandError, find_command

__all__ = [
    "COMMANDS",
    "CommandError",
    "browsing",
    "files",
    "find_command",
    "new_games",
    "playing",
    "prompts",
    "setting_up",
    "settings",
    "studying",
]
