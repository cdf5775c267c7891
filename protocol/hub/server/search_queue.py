"""Each `go` from the moment that it is received, which may be long before it runs."""

import threading
from collections import deque

from crownhead.engine.search import SearchControl


class PendingSearch:
    """One `go`, which `stop` and `ponder-hit` can reach before it has begun."""

    def __init__(self, received: float, *, pondering: bool) -> None:
        self.control = SearchControl(started=received, pondering=pondering)
        self._asked_to_ponder = pondering
        self._infinite = False
        self._abandoned = False

    def begin(self, clock_started: float, *, infinite: bool) -> None:
        control = self.control
        with control.changed:
            if self._asked_to_ponder and not control.pondering:
                control.started, control.pondered = max(control.started, clock_started), 0.0
            else:
                control.started = clock_started
            self._infinite = infinite
            if self._abandoned:
                self.abandon()

    def abandon(self) -> None:
        """No `stop` can reach this search any more, so it may run only if it has a limit."""
        with self.control.changed:
            self._abandoned = True
            if self._infinite or self.control.pondering:
                self.control.stop()


class SearchQueue:
    """The searches that have had no `done` yet, oldest first."""

    def __init__(self) -> None:
        self._open: deque[PendingSearch] = deque()
        self._lock = threading.Lock()

    def add(self, search: PendingSearch) -> None:
        with self._lock:
            self._open.append(search)

    def oldest(self) -> PendingSearch:
        with self._lock:
            return self._open[0]

    def finish_oldest(self) -> None:
        with self._lock:
            self._open.popleft()

    def ponder_hit(self) -> None:
        with self._lock:
            if self._open:
                self._open[-1].control.ponder_hit()

    def stop_latest(self) -> None:
        """An endless search ahead of the latest ends too, or that one would never get its turn."""
        with self._lock:
            if self._open:
                self._open[-1].control.stop()
        self.abandon_all()

    def abandon_all(self) -> None:
        with self._lock:
            for search in self._open:
                search.abandon()

    def stop_all(self) -> None:
        with self._lock:
            for search in self._open:
                search.control.stop()
