"""`Crownhead Board.exe`: `crownhead play` with no console.

It only starts the program beside it, since a second copy of every module would add 7 MB to the zip.
"""

import ctypes
import subprocess
import sys
from pathlib import Path

_ERROR_ICON = 0x10

if sys.platform == "win32":
    program = Path(sys.executable).with_name("crownhead.exe")
    try:
        board = subprocess.run(
            [program, "play", *sys.argv[1:]],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        status, message = board.returncode, board.stderr
    except OSError as error:
        status, message = 1, f"Cannot start {program}: {error.strerror}"
    if status and message:
        ctypes.windll.user32.MessageBoxW(None, message, "Crownhead", _ERROR_ICON)
    sys.exit(status)
