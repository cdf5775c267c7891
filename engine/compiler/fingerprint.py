"""The name under which machine code is cached."""

import hashlib
import os
import re
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import llvmlite
from llvmlite import binding

from .processor import PROCESSOR

# Parsing whole files would slow every start. Kernels see only globals, so only top-level imports matter.
_IMPORT = re.compile(r"^(?:from (\S+) )?import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def fingerprint(module: str) -> str:
    """Changes with the tools, the processor, this folder, and all of ours that the module's imports reach."""
    # Asking for Numba's version would load it. Each of its feature releases needs a new llvmlite.
    tools = (sys.version, llvmlite.__version__, binding.get_process_triple())
    options = [os.environ.get(name) for name in ("NUMBA_BOUNDSCHECK", "NUMBA_OPT")]
    digest = hashlib.sha256(repr((tools, PROCESSOR, options)).encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    for name in sorted(_dependencies(module)):
        digest.update(_source(name).encode())
    return digest.hexdigest()[:24]


def _dependencies(module: str) -> set[str]:
    ours = {__name__.partition(".")[0], module.partition(".")[0]}
    found, waiting = set(), {module}
    while waiting:
        found.add(name := waiting.pop())
        waiting |= {each for each in _imports(name) if each.partition(".")[0] in ours} - found
    return found


@cache
def _imports(module: str) -> set[str]:
    names = set()
    for origin, listed in _IMPORT.findall(_source(module)):
        words = re.findall(r"[\w.]+", listed)
        if origin:
            origin = resolve_name(origin, sys.modules[module].__package__)
            words = [origin, *(f"{origin}.{word}" for word in words)]
        names.update(words)
    return {name for name in names if getattr(sys.modules.get(name), "__file__", None)}


@cache
def _source(module: str) -> str:
    return Path(str(sys.modules[module].__file__)).read_text(encoding="utf-8")
