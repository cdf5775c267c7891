"""Building and verifying endgame tables."""

from .builder import Build, OnProgress, verify
from .costs import Costs, show_bytes, show_seconds
from .solver import load_solver

__all__ = ["Build", "Costs", "OnProgress", "load_solver", "show_bytes", "show_seconds", "verify"]
