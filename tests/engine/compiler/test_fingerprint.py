"""An edit to any file that the machine code depends on must miss the cache. Each is made in a copy."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
ENTRY_MODULES = {
    "search": "crownhead.engine.kernels.root",
    "solver": "crownhead.engine.kernels.retrograde.sweeps",
    "self-play": "crownhead.lab.training.kernels.games",
}
ALL = set(ENTRY_MODULES)
MISSES = {
    "engine/constants.py": ALL,
    "engine/rules/draws.py": ALL,
    "engine/search/tuning.py": ALL,
    "engine/compiler/backend/vectors.py": ALL,
    "engine/kernels/state.py": ALL,
    "engine/kernels/pruning.py": {"search", "self-play"},
    "engine/kernels/retrograde/judging.py": {"solver"},
    "lab/training/kernels/chance.py": {"self-play"},
    "engine/search/driver/thinker.py": set(),
    "lab/training/trainer.py": set(),
}
EDIT_EACH = """
import importlib, json, pathlib, sys
from crownhead.engine.compiler import fingerprint as module

entries, paths = json.loads(sys.argv[1])

def fingerprints():
    importlib.reload(module)
    return {name: module.fingerprint(importlib.import_module(entries[name]).__name__) for name in entries}

misses = {}
for path in paths:
    before = fingerprints()
    with pathlib.Path("crownhead", path).open("a") as file:
        file.write("# edited")
    misses[path] = [name for name, after in fingerprints().items() if after != before[name]]
print(json.dumps(misses))
"""
KERNEL = """
from .compiler import entry
from .kernels.state import INFINITY

@entry
def infinity():
    return INFINITY
"""
CALL = """
from crownhead.engine import compiler, example
compiler.load(example.infinity, on_compile=lambda: print("compiled"))
print(example.infinity())
"""


@pytest.fixture
def copy(tmp_path):
    for layer in ("engine", "protocol", "lab"):
        unneeded = shutil.ignore_patterns("data", "__pycache__")
        shutil.copytree(ROOT / layer, tmp_path / "crownhead" / layer, ignore=unneeded)
    (tmp_path / "crownhead" / "__init__.py").touch()
    return tmp_path


def run_in(copy, *script):
    environment = os.environ | {"CROWNHEAD_CACHE": str(copy / "cache"), "PYTHONPATH": str(copy)}
    return subprocess.check_output([sys.executable, "-Bc", *script], cwd=copy, env=environment, text=True)


def test_an_edit_changes_the_fingerprints_of_just_the_kernels_that_depend_on_it(copy):
    misses = json.loads(run_in(copy, EDIT_EACH, json.dumps([ENTRY_MODULES, list(MISSES)])))
    assert {path: set(names) for path, names in misses.items()} == MISSES


def test_a_constant_from_another_folder_is_never_served_stale(copy):
    (copy / "crownhead/engine/example.py").write_text(KERNEL)
    assert run_in(copy, CALL).split() == ["compiled", "10001"]
    assert run_in(copy, CALL).split() == ["10001"]
    with (copy / "crownhead/engine/constants.py").open("a") as constants:
        constants.write("WIN = 20_000")
    assert run_in(copy, CALL).split() == ["compiled", "20001"]
