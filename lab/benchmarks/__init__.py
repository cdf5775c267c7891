"""Measurements of speed, memory and endgame play."""

from .signature import Bench, Measure

__all__ = ["Bench", "Measure"]
