import itertools
import math
import socket
import sys
import time

import psutil
import pytest

from crownhead.lab import cluster as module
from crownhead.lab.cluster import ClusterError, open_workers
from tests.support.cluster import DASK_HANGS, LOOPBACK, loopback_cluster
from tests.support.wine import skip_under_wine

pytestmark = pytest.mark.lowest


def test_threads_give_every_result_once():
    with open_workers(3) as workers:
        assert sorted(workers.run(abs, range(-20, 0))) == list(range(1, 21))


def test_jobs_are_drawn_only_as_needed():
    jobs = itertools.count()
    with open_workers(2) as workers:
        assert len(list(itertools.islice(workers.run(abs, jobs), 5))) == 5
    assert next(jobs) == 7


def test_a_cluster_runs_jobs_until_its_scheduler_dies(tmp_path):
    with loopback_cluster(tmp_path, workers=1) as cluster, open_workers(scheduler=cluster.address) as workers:
        assert sorted(workers.run(abs, range(-20, 0))) == list(range(1, 21))
        with pytest.raises(ValueError, match=r"domain|nonnegative"):
            list(workers.run(math.sqrt, [-1]))

        sockets = [s for process in cluster.processes for s in psutil.Process(process.pid).net_connections()]
        assert {s.laddr.ip for s in sockets} == {LOOPBACK}

        with pytest.raises(ClusterError, match="lost the Dask scheduler"):
            for _ in workers.run(time.sleep, itertools.repeat(0.05)):
                cluster.scheduler.kill()


def test_an_absent_scheduler_is_named(monkeypatch):
    skip_under_wine(DASK_HANGS)
    monkeypatch.setattr(module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unheard:
        unheard.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{unheard.getsockname()[1]}"
        with pytest.raises(ClusterError, match=f"cannot reach a Dask scheduler at {address}"):
            open_workers(scheduler=address)


@pytest.mark.parametrize("address", ["", LOOPBACK, f"{LOOPBACK}:port", f"{LOOPBACK}:99999", ":8786"])
def test_half_an_address_is_refused(address):
    with pytest.raises(ClusterError, match="not a scheduler's address"):
        open_workers(scheduler=address)


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match=r"\[cluster\]"):
        open_workers(scheduler=f"{LOOPBACK}:1")
