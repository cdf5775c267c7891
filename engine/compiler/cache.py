"""Object code in the user's cache folder: one checksummed file for each entry point.

A damaged or unwritable one only costs a compile.
"""

import contextlib
import hashlib
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..files.storage import cache_folder, write_atomically
from .fingerprint import fingerprint
from .markers import Kernel

_LOCK_SECONDS = 300
_UNUSED_CACHE_SECONDS = 30 * 24 * 3600


def object_code(entries: Sequence[Kernel], on_compile: Callable[[], None] | None) -> dict[Kernel, bytes]:
    """Each one's code, in order. `on_compile` is told if the cache lacks any."""
    found = {entry: _read(entry) for entry in entries}
    if missing := [entry for entry, code in found.items() if not code]:
        if on_compile:
            on_compile()
        with _compile_lock(cached_file(missing[0]).parent):
            found |= {entry: _read(entry) or _compile(entry) for entry in missing}
    return found


def cached_file(entry: Kernel) -> Path:
    function = entry.function
    return cache_folder() / "kernels" / fingerprint(function.__module__) / f"{function.__name__}.code"


def _read(entry: Kernel) -> bytes:
    """Empty unless the cache has it whole."""
    path = cached_file(entry)
    try:
        content = path.read_bytes()
    except OSError:
        return b""
    with contextlib.suppress(OSError):
        (path.parent / "used").touch()
    digest, code = content[:32], content[32:]
    return code if hashlib.sha256(code).digest() == digest else b""


def _compile(entry: Kernel) -> bytes:
    from .backend import compile_entry

    path, code = cached_file(entry), compile_entry(entry)
    with contextlib.suppress(OSError):
        write_atomically(path, hashlib.sha256(code).digest() + code)
        (path.parent / "used").touch()
        _remove_unused(path.parent.parent)
    return code


@contextlib.contextmanager
def _compile_lock(folder: Path) -> Iterator[None]:
    """A match starts many engines at once: one compiles, and the rest wait for its result."""
    import filelock  # Slow to load.

    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, NotImplementedError):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(folder / "lock", timeout=_LOCK_SECONDS))
        yield


def _remove_unused(folder: Path) -> None:
    for stamp in folder.glob("*/used"):
        if time.time() - stamp.stat().st_mtime > _UNUSED_CACHE_SECONDS:
            shutil.rmtree(stamp.parent, ignore_errors=True)
