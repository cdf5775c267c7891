"""Builds CheckerBoard's engine DLLs with MinGW-w64: `python packaging/checkerboard/build.py FOLDER`."""

import shutil
import subprocess
import sys
from pathlib import Path

GAMES = ("american", "czech", "italian", "russian", "spanish")
"""CheckerBoard takes an engine for each game. The DLLs are copies, and each plays the game in its name."""
COMPILERS = {64: "x86_64-w64-mingw32-gcc", 32: "i686-w64-mingw32-gcc"}
SOURCE = Path(__file__).with_name("relay.c")
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wformat=2", "-Werror")
# --kill-at gives the 32-bit stdcall exports the plain names that CheckerBoard looks for.
FLAGS = ("-std=c11", "-O2", "-shared", "-static", "-s", "-Wl,--kill-at,--no-insert-timestamp")


def build_dlls(folder: Path) -> None:
    """Write `crownhead-GAME64.dll` and `crownhead-GAME32.dll` for each game."""
    folder.mkdir(parents=True, exist_ok=True)
    for bits, compiler in COMPILERS.items():
        if not shutil.which(compiler):
            sys.exit(f"Cannot build CheckerBoard's DLLs: {compiler} is missing. Install MinGW-w64.")
        first, *others = (folder / f"crownhead-{game}{bits}.dll" for game in GAMES)
        subprocess.run([compiler, *WARNINGS, *FLAGS, "-o", first, SOURCE], check=True)
        for other in others:
            shutil.copy(first, other)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build_dlls(Path(sys.argv[1]))
