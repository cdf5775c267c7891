"""A small file that can still be replaced when the disk is full.

A spare file holds the room. With no other space, the new content is written over the spare, and the two
files change places. The caller holds a lock.
"""

import os
from contextlib import suppress
from pathlib import Path

from crownhead.engine.files import write_atomically

RESERVED_BYTES = 16 * 1024
"""Both files are padded with spaces to this size, which holds a game of about 1,000 moves a side."""


def replace_content(path: Path, content: bytes) -> None:
    """After a crash at any moment, the file is either as it was or as it should be."""
    padded = content.ljust(RESERVED_BYTES - 1) + b"\n"
    spare = path.with_suffix(".spare")
    for draft in path.parent.glob(f".{path.stem}.*.tmp"):
        draft.unlink()
    try:
        write_atomically(path, padded)
    except OSError:
        if not spare.is_file():
            raise
        _change_places(path, spare, padded)
    if not spare.exists():
        with suppress(OSError):
            write_atomically(spare, b" " * RESERVED_BYTES)


def _change_places(path: Path, spare: Path, content: bytes) -> None:
    with spare.open("r+b") as file:
        file.write(content)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())
    # A second name keeps the old file's room from going back to the full disk.
    held = path.with_name(f".{path.name}.held.tmp")
    with suppress(OSError):
        held.hardlink_to(path)
    spare.replace(path)
    with suppress(OSError):
        held.replace(spare)
