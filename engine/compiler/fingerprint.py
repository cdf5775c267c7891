"""The name under which machine code is cached. Numba's own key misses an edit to any file but the entry's."""

import hashlib
import re
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import llvmlite
import numba
from numba.core import config

from .processor import machine

# Parsing whole files would slow every start. Kernels see only globals, so only top-level imports matter.
_IMPORT = re.compile(r"^(?:from (\S+) )?import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def fingerprint(module: str) -> str:
    """Changes with the tools, the processor, and every file of ours that the module's imports reach."""
    tools = (sys.version, numba.__version__, llvmlite.__version__)
    digest = hashlib.sha256(repr((tools, machine(), config.BOUNDSCHECK, config.OPT)).encode())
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
