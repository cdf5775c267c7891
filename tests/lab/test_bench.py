import pytest

from crownhead.engine import VARIANTS
from crownhead.lab.bench import Bench
from tests.support.networks import network_file

SIGNATURE = 4690240
"""Changes whenever the search does. A change that is meant only to be faster must leave it alone."""


@pytest.mark.kernels
def test_the_signature(tmp_path):
    bench = Bench()
    nodes = [bench.measure(each, 10, network=network_file(each, tmp_path)).nodes for each in VARIANTS]
    assert sum(nodes) == SIGNATURE
