"""Steering a running search from another thread."""

import threading
import time


class SearchControl:
    """One search's clock and stop signal. Safe to use from any thread, before, during or after the search."""

    def __init__(self, *, started: float | None = None, pondering: bool = False) -> None:
        self.started = time.perf_counter() if started is None else started
        """When the engine's clock began to run, by `time.perf_counter`."""
        self.pondering = pondering
        self.stopped = False
        self.pondered = 0.0
        """The seconds that were searched on the opponent's time."""
        self.changed = threading.Condition()

    def stop(self) -> None:
        """End the search as soon as it can give a move."""
        with self.changed:
            self.stopped = True
            self.changed.notify_all()

    def ponder_hit(self) -> None:
        """The expected move was played, so the clock runs from now."""
        with self.changed:
            if self.pondering:
                now = time.perf_counter()
                self.pondered, self.started, self.pondering = now - self.started, now, False
                self.changed.notify_all()
