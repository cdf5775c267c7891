"""Sends words to the user's screen reader or voice, through the optional prismatoid package."""

from __future__ import annotations

import importlib
import importlib.util
import queue
import threading
from collections.abc import Callable

from crownhead.engine.text import printable

HOW_TO_INSTALL = 'Speech is an extra. In Crownhead\'s folder, run: pip install ".[speech]"'


def is_installed() -> bool:
    """Whether the extra `speech` is there. It is not loaded."""
    return importlib.util.find_spec("prism") is not None


class Speaker:
    """A back end can be slow to start or to answer, so it lives on a thread of its own."""

    def __init__(self, on_failure: Callable[[str], None]) -> None:
        """`on_failure` is called on that thread."""
        self._on_failure = on_failure
        self._phrases: queue.SimpleQueue[tuple[str, bool] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    def say(self, text: str, *, interrupt: bool) -> None:
        """Queue the words, and return at once."""
        if spoken := " ".join(printable(text).split()):
            self._phrases.put((spoken, interrupt))

    def close(self) -> None:
        self._phrases.put(None)
        self._thread.join(timeout=1)

    def _run(self) -> None:
        context = backend = None
        working = True
        while phrase := self._phrases.get():
            try:
                # After a failure the back end is chosen again: a screen reader may have come or gone.
                context = context or importlib.import_module("prism").Context()
                backend = backend or context.create_best()
                # `output` reaches a braille display as well.
                (backend.output if backend.features.supports_output else backend.speak)(*phrase)
                working = True
            except Exception as error:  # Native back ends fail in many ways, and none may end the game.
                if working:
                    self._on_failure(f"No screen reader or voice answers: {error}")
                backend, working = None, False
