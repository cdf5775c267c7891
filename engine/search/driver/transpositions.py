"""The memory of the transposition table."""

import numpy as np

from ...compiler import aligned_zeros
from ...errors import CrownheadError
from ...kernels.claims import CLAIMS_BYTES
from ...kernels.transpositions import AGES, BUCKET_BYTES, ENTRY_BYTES
from ...memory import free_memory

_SURELY_FREE = 64 << 20


class TableTooLargeError(CrownheadError):
    """The transposition table does not fit in memory."""


class Transpositions:
    """Two to the power `bits` entries, shared by every thread that is given it."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        size = ENTRY_BYTES << bits
        refusal = TableTooLargeError(
            f"a table of size {bits} needs {size >> 20} MB, more than the memory that is free"
        )
        if size > _SURELY_FREE and size > free_memory():
            raise refusal
        try:
            self._words = aligned_zeros((size + CLAIMS_BYTES) // 8, np.int64)
        except MemoryError:
            raise refusal from None
        self.address: int = self._words.ctypes.data
        self.mask = size - BUCKET_BYTES
        self.clear()  # Touching every page now keeps page faults off the clock.

    def clear(self) -> None:
        """Forget every entry."""
        self._words.fill(0)
        self.age = 0

    def grow_older(self) -> None:
        """Begin a new search, whose entries will replace those of earlier ones more readily."""
        self.age = (self.age + 1) % AGES
