"""The terminal game."""

from .game import Terminal

__all__ = ["Terminal"]
