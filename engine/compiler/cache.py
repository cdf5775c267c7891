"""Loading entry points, and keeping their machine code in the user's cache folder."""

import contextlib
import hashlib
import pickle
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import filelock
from numba.core import caching, compiler, serialize, types

from ..files.storage import cache_folder, write_atomically
from .fingerprint import fingerprint

_LOCK_SECONDS = 300
_LOADING = threading.RLock()
_UNUSED_CACHE_SECONDS = 30 * 24 * 3600


def load(*entries: Callable[..., Any], on_compile: Callable[[], None] | None = None) -> None:
    """Make entry points ready, from the cache if it has them. `on_compile` is told if it has not."""
    with _LOADING:
        _load(entries, on_compile)


def _load(entries: Sequence[Any], on_compile: Callable[[], None] | None) -> None:
    waiting = [function for function in entries if not function.overloads]
    for dispatcher in waiting:
        dispatcher._cache = _EntryCache(dispatcher)
    missing = [dispatcher for dispatcher in waiting if not dispatcher._cache.read()]
    if missing and on_compile:
        on_compile()
    with _compile_lock(waiting[0]._cache.path.parent) if missing else contextlib.nullcontext():
        for dispatcher in waiting:
            dispatcher.compile((types.int64,) * dispatcher.py_func.__code__.co_argcount)


class _EntryCache(caching.NullCache):  # type: ignore[misc]
    """One checksummed file for each entry point. A damaged or unwritable one only costs a compile."""

    def __init__(self, dispatcher: Any) -> None:
        function = dispatcher.py_func
        folder = cache_folder() / "kernels" / fingerprint(function.__module__)
        self.path = folder / f"{function.__name__}.code"

    def read(self) -> bytes | None:
        try:
            content = self.path.read_bytes()
        except OSError:
            return None
        digest, payload = content[:32], content[32:]
        return payload if hashlib.sha256(payload).digest() == digest else None

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        payload = self.read()
        if payload is None:
            return None
        with contextlib.suppress(OSError):
            (self.path.parent / "used").touch()
        return compiler.CompileResult._rebuild(target_context, *pickle.loads(payload))

    def save_overload(self, sig: Any, result: Any) -> None:
        payload = serialize.dumps(result._reduce())
        with contextlib.suppress(OSError):
            write_atomically(self.path, hashlib.sha256(payload).digest() + payload)
            (self.path.parent / "used").touch()
            _remove_unused(self.path.parent.parent)


@contextlib.contextmanager
def _compile_lock(folder: Path) -> Iterator[None]:
    """A match starts many engines at once: one compiles, and the rest wait for its result."""
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, NotImplementedError):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(folder / "lock", timeout=_LOCK_SECONDS))
        yield


def _remove_unused(folder: Path) -> None:
    for stamp in folder.glob("*/used"):
        if time.time() - stamp.stat().st_mtime > _UNUSED_CACHE_SECONDS:
            shutil.rmtree(stamp.parent, ignore_errors=True)
