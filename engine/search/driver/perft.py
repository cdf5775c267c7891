"""Counting the move tree with the compiled generator."""

import threading
from collections.abc import Callable

from ... import compiler
from ...kernels.perft import count_leaves
from ...rules.position import Position
from ...rules.variants import Variant
from .worker import Worker

MAX_PERFT_DEPTH = 64


class Perft:
    """Equal routes count once, and the last ply is counted without being played."""

    def __init__(self, variant: Variant, on_compile: Callable[[], None] | None = None) -> None:
        compiler.load(count_leaves, on_compile=on_compile)
        self._worker = Worker(variant, draw_rules=None)

    def leaves(self, position: Position, depth: int) -> int:
        """How many lines of exactly `depth` plies there are. Ctrl-C interrupts the count."""
        if not 0 <= depth <= MAX_PERFT_DEPTH:
            raise ValueError(f"depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}")
        if depth == 0:
            return 1
        worker, counted = self._worker, []
        worker.aborted = worker.overflowed = False
        worker.place_position(position)
        # Compiled code sees no Ctrl-C, so it runs in a thread while this one waits.
        thread = threading.Thread(
            target=lambda: counted.append(count_leaves(worker.address, depth)), daemon=True
        )
        thread.start()
        try:
            while thread.is_alive():
                thread.join(0.1)
        finally:
            worker.aborted = True
            thread.join()
        worker.require_no_overflow()
        return counted[0]
