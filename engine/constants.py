"""The numbers that the kernels share with code that must not load Numba."""

MAX_DEPTH = 99
MAX_ENDGAME_PIECES = 8

# The search's scores are integers, for the side to move.
WIN = 10_000
"""A win in n plies scores `WIN - n`."""
TABLE_WIN = 9000
"""A win that the endgame tables prove, but whose length the draw rules may stretch, counts down from here."""
DECISIVE = 8000
"""A score this large is proven."""
PROVEN_UNITS_PER_MAN = 100
"""Turns a proven score into Hub's men. For an evaluation, each network has its own scale."""
