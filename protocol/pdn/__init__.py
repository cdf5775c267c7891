"""Portable Draughts Notation 3.0.

Reading goes from bytes to text (`decoding`), tokens (`tokens`), each game's items (`syntax`) in the
standard's terms (`dialects`), legal moves (`replay`), and a choice of rules (`inference`).
"""

from .model import PdnError, PdnGame, PdnLine, PdnMove
from .reader import parse_pdn, read_pdn
from .writer import format_pdn

__all__ = ["PdnError", "PdnGame", "PdnLine", "PdnMove", "format_pdn", "parse_pdn", "read_pdn"]
