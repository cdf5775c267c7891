"""A Hub engine seen line by line. `HubEngine` forgives what it can, and this must not."""

import contextlib
import queue
import time
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from crownhead.engine import Variant
from crownhead.engine.errors import excerpt

from ...process.children import Command, Folder
from ...process.line_pipe import LinePipe
from ..client.link import MAX_KEPT_LINES, WAKE_SECONDS


class ViolationError(Exception):
    """The engine broke the protocol."""


@dataclass(frozen=True, kw_only=True)
class CheckSettings:
    """The engine to check, and what it is allowed. Times are in seconds."""

    command: Command
    folder: Folder | None
    variant: Variant
    timeout: float
    start_timeout: float
    time_margin: float


class Answer(NamedTuple):
    """An awaited line, and how long it took."""

    line: str
    before: list[str]
    """What the engine said on the way."""
    seconds: float


def first_word(line: str) -> str:
    return line.split(maxsplit=1)[0]


class RawLink:
    """One engine process, whose lines are kept as they came, with their times."""

    def __init__(self, settings: CheckSettings) -> None:
        self.exit_reason: str | None = None
        self._lines: queue.SimpleQueue[tuple[str | None, float]] = queue.SimpleQueue()
        self._sent_at = time.perf_counter()
        self.pipe = LinePipe(settings.command, settings.folder, self._receive, self._end)

    def send(self, *lines: str) -> None:
        self._sent_at = time.perf_counter()
        self.pipe.send(*lines)

    def expect(self, wanted: str, seconds: float) -> Answer:
        """Wait for a line that starts with a word. The seconds count from the last `send`."""
        before: deque[str] = deque(maxlen=MAX_KEPT_LINES)
        while heard := self._next(self._sent_at + seconds):
            line, at = heard
            if first_word(line) == wanted:
                return Answer(line, list(before), at - self._sent_at)
            before.append(line)
        errors = [line for line in before if first_word(line) == "error"]
        said = f", after {excerpt(errors[-1], 100)}" if errors else ""
        raise ViolationError(f"no `{wanted}` within {seconds:g} s{said}")

    def listen(self, seconds: float) -> list[str]:
        """Everything that the engine says for a while."""
        deadline = time.perf_counter() + seconds
        lines: deque[str] = deque(maxlen=MAX_KEPT_LINES)
        while heard := self._next(deadline):
            lines.append(heard[0])
        return list(lines)

    def exits_within(self, seconds: float) -> bool:
        with contextlib.suppress(ViolationError):
            self.listen(seconds)
        return self.exit_reason is not None

    def _next(self, deadline: float) -> tuple[str, float] | None:
        while (left := deadline - time.perf_counter()) > 0:
            with contextlib.suppress(queue.Empty):
                line, at = self._lines.get(timeout=min(left, WAKE_SECONDS))
                if line is None:
                    raise ViolationError(f"the engine {self.exit_reason}")
                return line, at
        return None

    def _receive(self, line: str) -> None:
        self._lines.put((line, time.perf_counter()))

    def _end(self, cause: str) -> None:
        self.exit_reason = cause
        self._lines.put((None, time.perf_counter()))
