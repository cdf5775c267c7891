"""Child processes that end with their parent, however the parent ends, and a child's own input."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import EngineTerminatedError

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
Folder = str | os.PathLike[str]


def take_standard_input() -> int:
    """Move the standard input to a new descriptor, for a thread to wait on, and leave the null device on 0.

    On Windows, whatever examines a pipe waits for a pending read of it. Some DLLs examine descriptor 0 as
    they load, NumPy's OpenBLAS among them, and would hang until the next line came.
    """
    null = os.open(os.devnull, os.O_RDONLY)
    descriptor = os.dup(0)
    if null != 0:
        os.dup2(null, 0)
        os.close(null)
    return descriptor


def split_command(command: Command, folder: Folder | None = None) -> list[str]:
    """A program and its arguments. No shell reads them, and a program in `folder` is found there first."""
    if isinstance(command, os.PathLike):
        words = [os.fspath(command)]
    elif isinstance(command, str):
        # A program's path may hold unquoted spaces or apostrophes, as when it is pasted in.
        ends = (gap.start() for gap in re.finditer(r"\s|$", command))
        end = next((end for end in ends if _find(command[:end], folder)), 0)
        words = [command[:end], *_split_words(command[end:])] if end else _split_words(command)
    else:
        words = [os.fspath(word) for word in command]
    if not words:
        raise EngineTerminatedError("the engine's command is empty")
    program = os.path.expanduser(words[0])  # noqa: PTH111 - Path would drop a leading "./".
    return [_find(program, folder) or program, *words[1:]]


def _split_words(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # Backslashes part the folders there.
    try:
        return list(lexer)
    except ValueError as error:
        raise EngineTerminatedError(f"cannot read the command {command!r}: {str(error).lower()}") from error


def _find(program: str, folder: Folder | None) -> str | None:
    if "\0" in program:
        return None  # On Windows the search itself would raise.
    found = (folder is not None and shutil.which(Path(folder).absolute() / program)) or shutil.which(program)
    return str(Path(found).absolute()) if found else None


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags matter here."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    class _OrphanGuard:
        """A job object. Windows ends its processes when our handle closes, as it does when we die."""

        def __init__(self) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(self._kernel.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            self._kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )

        def start(self, words: list[str], **options: Any) -> subprocess.Popen[bytes]:
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
            process = subprocess.Popen(words, creationflags=flags, **options)
            handle = wintypes.HANDLE(process._handle)  # type: ignore[attr-defined]
            self._kernel.AssignProcessToJobObject(self._job, handle)
            return process

        def kill_all(self) -> None:
            self._kernel.CloseHandle(self._job)

else:
    import signal

    class _OrphanGuard:
        """A shell that leads the child's process group, and kills the group when our pipe to it closes.

        Unlike Linux's parent-death signal, this works on macOS, reaches the children of a wrapper script,
        and does not fire when the thread that started the child ends.
        """

        def __init__(self) -> None:
            self._shell = subprocess.Popen(
                ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -9 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )

        def start(self, words: list[str], **options: Any) -> subprocess.Popen[bytes]:
            return subprocess.Popen(words, process_group=self._shell.pid, **options)

        def kill_all(self) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._shell.pid, signal.SIGKILL)
            self._shell.communicate()


class ChildProcess:
    """A running program, out of reach of Ctrl-C. Neither it nor its children outlive us."""

    def __init__(self, command: Command, folder: Folder | None = None) -> None:
        words = split_command(command, folder)
        if folder is not None and not Path(folder).is_dir():
            raise EngineTerminatedError(f"cannot start {words[0]}: there is no folder {folder}")
        stream = subprocess.PIPE
        self._lock = threading.Lock()
        self._guard: _OrphanGuard | None = _OrphanGuard()
        try:
            self.process = self._guard.start(words, cwd=folder, stdin=stream, stdout=stream, stderr=stream)
        except (OSError, ValueError) as error:
            self._guard.kill_all()
            cause = getattr(error, "strerror", None) or error
            raise EngineTerminatedError(f"cannot start {words[0]}: {cause}") from error

    def end(self, patience: float = 0.0) -> int:
        """Give it some seconds to exit, kill whatever is left, and return its exit code."""
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(patience)
        finally:
            with self._lock:
                guard, self._guard = self._guard, None
                if guard:
                    guard.kill_all()
            self.process.kill()
        return self.process.wait()
