import os
import subprocess
import sys
from pathlib import Path

import pytest

from crownhead.engine.rules import FIRST_FIVE
from crownhead.engine.search.driver import worker
from crownhead.lab.benchmarks.signature import Bench
from tests.support.networks import network_file

SIGNATURE = 2295195
"""Changes whenever the search does. A change that is meant only to be faster must leave it alone."""


def signature(folder):
    bench = Bench()
    return sum(bench.measure(each, 10, network=network_file(each, folder)).nodes for each in FIRST_FIVE)


@pytest.mark.kernels
@pytest.mark.lowest
@pytest.mark.windows
def test_the_signature(tmp_path):
    assert signature(tmp_path) == SIGNATURE


@pytest.mark.kernels
def test_the_search_with_the_rare_rules_compiled_in_searches_the_same_tree(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "deepen_plain", worker.deepen)
    assert signature(tmp_path) == SIGNATURE


def test_a_processor_with_no_extensions_searches_the_same_tree(tmp_path):
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.lab.benchmarks.test_signature", tmp_path],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"NUMBA_CPU_NAME": "generic"},
    )
    assert int(printed) == SIGNATURE


if __name__ == "__main__":
    print(signature(Path(sys.argv[1])))
