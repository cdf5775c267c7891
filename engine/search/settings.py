"""Everything about a search that is not the game or the limit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..constants import MAX_ENDGAME_PIECES
from .levels import FULL, Level

MAX_THREADS = 256
MAX_MULTIPV = 256
MIN_TABLE_BITS = 10
MAX_TABLE_BITS = 34
TABLE_BITS = {1 << (bits - 16): bits for bits in range(20, 33)}
"""For each size that a person is offered, in megabytes."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The engine's options. The variant and the draw rules come with the game."""

    level: Level = FULL
    threads: int = 1
    table_bits: int = 22
    """The transposition table has two to this power entries of 16 bytes."""
    endgame_pieces: int = MAX_ENDGAME_PIECES
    """Endgame tables with more pieces than this are not used."""
    multipv: int = 1
    move_overhead: float = 0.01
    """Seconds kept back from each clock or move time, for the way to and from the client."""
    seed: int = 0
    """Makes chance repeat. With 0, every run differs."""
    network: Path | None = None
    """A network file to use in place of the shipped one."""
    book: bool = True
    book_ply: int = 4
    """For this many plies from the start, any book move within the margin of the best may be played."""
    book_margin: int = 4
    """In hundredths of a man."""
    book_file: Path | None = None
    """A book to use in place of the shipped one."""
    exact_counters: bool = False
    """Reuse a result only with the same draw counters, so that a long win cannot overrun a limit."""
    tuning: Mapping[str, int] = field(default_factory=dict)
    """Fields of `Tuning` to change from the variant's usual values."""
