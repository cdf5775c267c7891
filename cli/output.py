"""Printing text that comes from other people and programs."""

import io
import sys


def tolerate_any_letters() -> None:
    """Pipes and files get UTF-8, not the system's code page. A terminal keeps the encoding it shows."""
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)
