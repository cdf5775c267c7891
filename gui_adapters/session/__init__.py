"""A game or a study as a person has it: no toolkit, no socket."""

from .engine_thread import EngineProfile
from .pairing import LEVEL_NAMES, SideChoice, Strength, Wishes

__all__ = ["LEVEL_NAMES", "EngineProfile", "SideChoice", "Strength", "Wishes"]
