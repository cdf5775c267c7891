"""The `--log` file."""

import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path


class Transcript:
    """Adds each line to a file, with the time and `>` for the client's lines or `<` for the engine's."""

    def __init__(self, path: Path | None, on_failure: Callable[[str], None]) -> None:
        # Unbuffered, so that the file is whole however the process ends.
        self._file = None if path is None else path.open("ab", buffering=0)
        self._on_failure = on_failure
        self._lock = threading.Lock()

    def received(self, line: str) -> None:
        self._record(">", line)

    def sent(self, line: str) -> None:
        self._record("<", line)

    def _record(self, direction: str, line: str) -> None:
        with self._lock:
            if self._file is None:
                return
            from crownhead.engine.files import write_whole  # Only here: it would slow every start.

            now = datetime.now().isoformat(" ", "milliseconds")
            try:
                write_whole(self._file, f"{now} {direction} {line}\n".encode(errors="replace"))
            except OSError as error:
                name, self._file = self._file.name, None
                self._on_failure(f"logging to {name} has stopped: {error.strerror}")
