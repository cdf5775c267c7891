"""Compile every entry point for one instruction set, and link them into an ordinary shared library."""

import importlib
import os
import platform
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from crownhead.engine.compiler.entries import Entry
from crownhead.engine.compiler.prebuilt import ARM64, X86_64

IS_ARM = platform.machine().lower() in ("arm64", "aarch64")
INSTRUCTION_SETS = ARM64 if IS_ARM else X86_64
_ARCHITECTURE = "aarch64" if IS_ARM else "x86_64"

TRIPLES = {
    "linux": f"{_ARCHITECTURE}-unknown-linux-gnu",
    "macos": f"{_ARCHITECTURE}-apple-macosx11.0",
    "windows": "x86_64-w64-windows-gnu",
}
LINKERS = {"linux": "cc", "macos": "cc", "windows": "x86_64-w64-mingw32-gcc"}
_SUFFIXES = {"linux": ".so", "macos": ".dylib", "windows": ".dll"}


def build_libraries(source: Path, system: str, folder: Path) -> None:
    """One for each instruction set. A process compiles for only one processor, so each has its own."""

    def build(name: str) -> None:
        model, features = INSTRUCTION_SETS[name].processor
        environment = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
        environment |= {"NUMBA_CPU_NAME": model, "NUMBA_CPU_FEATURES": features, "PYTHONPATH": str(source)}
        library = folder / f"{name}{_SUFFIXES[system]}"
        subprocess.run([sys.executable, __file__, source, system, library], env=environment, check=True)

    folder.mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(build, INSTRUCTION_SETS))


def module_names(source: Path) -> dict[Path, str]:
    """Every module under a folder of the import path."""
    return {
        path: ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__")
        for path in sorted(source.rglob("*.py"))
    }


def entry_points(source: Path) -> list[Entry]:
    """Those of every module in a folder named `kernels`."""
    modules = [name for name in module_names(source).values() if "kernels" in name.split(".")]
    values = [value for name in modules for value in vars(importlib.import_module(name)).values()]
    return list(dict.fromkeys(value for value in values if isinstance(value, Entry)))


def _compile_and_link(source: Path, system: str, library: Path) -> None:
    from crownhead.engine.compiler.backend import compile_entry

    with tempfile.TemporaryDirectory() as scratch:
        objects = {entry: Path(scratch, f"{entry.symbol}.o") for entry in entry_points(source)}
        for entry, path in objects.items():
            path.write_bytes(compile_entry(entry, TRIPLES[system]))
        subprocess.run([LINKERS[system], "-shared", "-o", library, *objects.values(), "-lm"], check=True)


if __name__ == "__main__":
    _compile_and_link(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
