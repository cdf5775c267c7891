"""Lines from standard input, read on a thread so that a command can interrupt the computer's thinking."""

from __future__ import annotations

import codecs
import locale
import threading
from collections.abc import Callable

from crownhead.protocol.process import take_standard_input

MAX_LINE_BYTES = 2000


def read_lines(deliver: Callable[[str | None], None]) -> None:
    """Call `deliver` with each line, and with None at the end. An overlong line arrives cut short."""
    threading.Thread(target=_read, args=(take_standard_input(), deliver), name="input", daemon=True).start()


def _read(descriptor: int, deliver: Callable[[str | None], None]) -> None:
    try:
        # An unbuffered stream has no lock, which a thread still waiting on it would hold as Python exits.
        with open(descriptor, "rb", buffering=0) as stream:
            while line := stream.readline(MAX_LINE_BYTES):
                deliver(_decode(line))
                while len(line) == MAX_LINE_BYTES and not line.endswith(b"\n"):
                    line = stream.readline(MAX_LINE_BYTES)
    except OSError:
        pass  # A terminal that has been closed ends the input like any other.
    finally:
        deliver(None)


def _decode(line: bytes) -> str:
    """Without its NULs, a file that PowerShell saved as UTF-16 reads too, if it is in Latin letters."""
    bare = line.removeprefix(codecs.BOM_UTF16_LE).replace(b"\0", b"")
    try:
        return bare.decode("utf-8-sig").strip()
    except UnicodeDecodeError:  # A pipe on Windows carries the system's code page.
        return bare.decode(locale.getencoding(), "replace").strip()
