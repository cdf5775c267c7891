"""When the client's clock began to run. Hub does not say, so it is read from the lines' times of arrival."""

import time

_PAUSE = 0.05
"""Seconds of silence after which the next line is no part of the same request."""


class ClientClock:
    """A client starts its clock and then sends `pos`, `level` and `go` in one burst."""

    def __init__(self) -> None:
        self._burst: float | None = None
        self._idle_since = self._free_since = 0.0

    @property
    def started(self) -> float:
        return max(self._burst or 0.0, self._free_since)

    def line_begun(self, received: float) -> None:
        if self._burst is None or received - self._idle_since > _PAUSE:
            self._burst = received

    def line_ended(self) -> None:
        self._idle_since = time.perf_counter()

    def answered(self) -> None:
        """The client may have waited for this answer, so its next line begins a burst."""
        self._burst = None

    def freed(self) -> None:
        """Lines that waited behind a search or `init` are not charged for that wait."""
        self._burst, self._free_since = None, time.perf_counter()
