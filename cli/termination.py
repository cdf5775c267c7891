"""SIGTERM, which is how `kill`, `timeout`, containers and job schedulers stop a program."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

INTERRUPTED = 130
"""The exit code after Ctrl-C, as shells give it."""
_SAVING_SECONDS = 5
"""`timeout` sends the signal twice, and the second must not break into the save that the first began."""


@contextmanager
def sigterm_as_ctrl_c() -> Iterator[None]:
    """Do whatever Ctrl-C does at that moment, even in a background job, which ignores Ctrl-C itself."""
    last = -math.inf

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal last
        if time.monotonic() - last > _SAVING_SECONDS:
            last = time.monotonic()
            handler = signal.getsignal(signal.SIGINT)
            (handler if callable(handler) else signal.default_int_handler)(number, frame)

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
