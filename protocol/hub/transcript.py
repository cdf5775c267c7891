"""The `--log` file of an engine or a match."""

import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path


class Transcript:
    """Adds each line to a file, with the time and `>` for the client's lines or `<` for the engine's."""

    def __init__(self, path: Path | None, on_failure: Callable[[str], None], label: str = "") -> None:
        # Unbuffered, so that the file is whole however the process ends.
        self._file = None if path is None else path.open("ab", buffering=0)
        self._on_failure, self._label = on_failure, label and f"{label} "
        self._lock = threading.Lock()

    def received(self, line: str) -> None:
        self.record(f"> {line}")

    def sent(self, line: str) -> None:
        self.record(f"< {line}")

    def close(self) -> None:
        with self._lock:
            if self._file is not None:
                self._file.close()
            self._file = None

    def record(self, line: str) -> None:
        """Add a line that already begins with its direction."""
        with self._lock:
            if self._file is None:
                return
            from crownhead.engine.files import write_whole  # Only here: it would slow every start.

            now = datetime.now().isoformat(" ", "milliseconds")
            try:
                write_whole(self._file, f"{now} {self._label}{line}\n".encode(errors="replace"))
            except OSError as error:
                name, self._file = self._file.name, None
                self._on_failure(f"logging to {name} has stopped: {error.strerror}")
