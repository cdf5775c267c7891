"""Lines of text to and from a child process, with no call that the child can block."""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterator
from typing import IO

from crownhead.engine.text import printable

from .children import ChildProcess, Command, Folder

MAX_LINE_BYTES = 1 << 16
MAX_SHOWN = 200
"""How many characters of another program's words are shown to the user."""
_EXIT_SECONDS = 1.0


class LinePipe:
    """Starts a program. In another thread, `on_line` gets each line of output and `on_end` why it ended.

    With no `on_line` the output is dropped, and the program may close it and run on.
    """

    def __init__(
        self,
        command: Command,
        folder: Folder | None,
        on_line: Callable[[str], None] | None,
        on_end: Callable[[str], None],
    ) -> None:
        self._child = ChildProcess(command, folder)
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.last_stderr = ""
        process = self._child.process
        self.pid = process.pid
        self._stderr_reader = _start(self._read_stderr, process.stderr)
        _start(self._write, process.stdin)
        _start(self._read, process.stdout, on_line, on_end)

    def send(self, *lines: str) -> None:
        """Queue lines for the program's input. It never blocks."""
        self._outgoing.put("".join(line + "\n" for line in lines).encode(errors="replace"))

    def end_input(self) -> None:
        """Close the program's input, after the lines that are queued."""
        self._outgoing.put(None)

    def close(self, patience: float = 0.0) -> int:
        """End its input, give it some seconds to exit, then kill it. Returns its exit code."""
        self.end_input()
        return self._child.end(patience)

    def _write(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stream:
            while data := self._outgoing.get():
                stream.write(data)
                stream.flush()

    def _read_stderr(self, stream: IO[bytes]) -> None:
        for line in _lines(stream):
            self.last_stderr = line

    def _read(
        self, stream: IO[bytes], on_line: Callable[[str], None] | None, on_end: Callable[[str], None]
    ) -> None:
        for line in _lines(stream):
            if on_line:
                on_line(line)
        if on_line is None:
            self._child.process.wait()
        code = self.close(_EXIT_SECONDS)
        self._stderr_reader.join(_EXIT_SECONDS)
        cause = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
        on_end(f"{cause}: {printable(self.last_stderr, MAX_SHOWN)}" if self.last_stderr else cause)


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """Every line that is not blank. An endless one arrives in pieces, so it cannot fill the memory."""
    with stream:
        while data := stream.readline(MAX_LINE_BYTES):
            if line := data.decode(errors="replace").lstrip("\ufeff").strip():
                yield line


def _start(task: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=task, args=arguments, daemon=True, name="engine pipe")
    thread.start()
    return thread
