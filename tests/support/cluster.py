"""A real Dask cluster on loopback, started as users start one, with no dashboard and no fixed port."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.waiting import wait_until
from tests.support.wine import skip_under_wine

LOOPBACK = "127.0.0.1"
DASK_HANGS = "Dask waits for ever for the coarse clock of Windows, which Wine lacks"


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        ports = ["--port", "0", "--dashboard-address", f"{LOOPBACK}:0"]
        self.scheduler = self._start("scheduler", *ports, "--scheduler-file", str(file))
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self):
        options = ["--nthreads", "1", "--no-nanny", "--dashboard-address", f"{LOOPBACK}:0"]
        return self._start("worker", self.address, *options, "--local-directory", str(self.folder))

    def _start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", LOOPBACK, "--no-dashboard"]
        # Workers import the tests' own job functions.
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        with (self.folder / f"{len(self.processes)}.log").open("wb") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, env=environment, cwd=self.folder)
        self.processes.append(process)
        return process


@contextlib.contextmanager
def loopback_cluster(folder, workers=2):
    """Gives a `Cluster` with `address`, `scheduler` and `workers`, which may still be starting."""
    skip_under_wine(DASK_HANGS)
    cluster = Cluster(folder)
    try:
        cluster.start_scheduler()
        cluster.workers = [cluster.start_worker() for _ in range(workers)]
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()
