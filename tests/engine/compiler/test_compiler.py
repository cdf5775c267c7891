"""The compile cache, through real processes. A cold compile is slow, so there are few."""

import json
import os
import random
import subprocess
import sys

import pytest

from crownhead.engine import Position, compiler
from crownhead.engine.compiler.cache import cached_file
from crownhead.engine.compiler.processor import CHECKS_BOUNDS
from crownhead.engine.files.storage import cache_folder
from crownhead.engine.kernels.perft import count_leaves
from crownhead.engine.kernels.root import list_root_moves
from crownhead.engine.kernels.state import MAX_PLY
from crownhead.engine.search.driver.perft import Perft
from crownhead.engine.search.driver.worker import Worker, load_search
from tests.engine.kernels.probes import draws_at_placed

COUNT = """
import json, sys
from crownhead.engine import Position
from crownhead.engine.search.driver import Perft

start, told = Position.start("russian"), []
leaves = Perft(start.variant, on_compile=lambda: told.append(True)).leaves(start, 6)
print(json.dumps({"leaves": leaves, "told": bool(told), "compiled": "numba" in sys.modules}))
"""
COMPILED = {"leaves": 37986, "told": True, "compiled": True}
CACHED = {"leaves": 37986, "told": False, "compiled": False}


def count_with_cache(folder):
    environment = os.environ | {"CROWNHEAD_CACHE": str(folder)}
    done = subprocess.run([sys.executable, "-Pc", COUNT], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_a_damaged_cache_is_replaced_and_the_next_process_uses_it(tmp_path):
    Perft(Position.start().variant)
    sound = cached_file(count_leaves)
    content = bytearray(sound.read_bytes())
    content[len(content) // 2] ^= 1
    damaged = tmp_path / sound.relative_to(cache_folder())
    damaged.parent.mkdir(parents=True)
    damaged.write_bytes(content)

    assert count_with_cache(tmp_path) == COMPILED
    assert damaged.read_bytes() != content
    assert count_with_cache(tmp_path) == CACHED


def test_an_unwritable_cache_only_costs_a_compile(tmp_path):
    # Permissions do not stop an administrator, but nobody can make a folder inside a file.
    (tmp_path / "file").touch()
    assert count_with_cache(tmp_path / "file" / "cache") == COMPILED


@compiler.entry
def weigh(a, b, c, d, e, f, g):
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g


@pytest.mark.windows
@pytest.mark.lowest
def test_whole_words_pass_in_registers_and_on_the_stack():
    assert weigh(1 << 62, 1, 10, 100, 1000, 10_000, -(1 << 60)) == -(3 << 60) + 65_432


def test_a_kernel_that_needs_numba_at_run_time_is_refused_before_it_can_end_the_process():
    @compiler.entry
    def draw(top):
        return random.randint(0, top)

    with pytest.raises(TypeError, match="draw needs Numba's run-time support"):
        compiler.load(draw)


@pytest.mark.kernels
@pytest.mark.skipif(not CHECKS_BOUNDS, reason="needs NUMBA_BOUNDSCHECK=1")
def test_an_overrun_fails_when_bounds_are_checked():
    load_search()
    compiler.load(draws_at_placed)
    start = Position.start()
    worker = Worker(start.variant)
    worker.place(worker.layout.encode(start))
    draws_at_placed(worker.address, MAX_PLY + 1, 0, 0, 0)
    with pytest.raises(IndexError):
        draws_at_placed(worker.address, MAX_PLY + 2, 0, 0, 0)

    # The engine's own entry points are checked too, and not read from the unchecked cache.
    worker["side"] = 2
    with pytest.raises(IndexError):
        list_root_moves(worker.address)
