"""Counting the move tree with the compiled generator."""

import threading
from collections.abc import Callable

from ... import compiler
from ...errors import CrownheadError
from ...kernels.perft import count_leaves
from ...kernels.state import MAX_MOVES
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
        if not 0 <= depth <= MAX_PERFT_DEPTH:
            raise ValueError(f"depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}")
        if depth == 0:
            return 1
        worker, counted = self._worker, []
        worker["aborted"] = worker["overflowed"] = 0
        worker.place(worker.layout.encode(position))
        # Compiled code sees no Ctrl-C, so it runs in a thread while this one waits.
        thread = threading.Thread(
            target=lambda: counted.append(count_leaves(worker.address, depth)), daemon=True
        )
        thread.start()
        try:
            while thread.is_alive():
                thread.join(0.1)
        finally:
            worker["aborted"] = 1
            thread.join()
        if worker["overflowed"]:
            raise CrownheadError(f"the positions of one line have more than {MAX_MOVES:,} moves in all")
        return counted[0]
