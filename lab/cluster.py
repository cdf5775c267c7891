"""Running jobs on this machine or on a Dask cluster, behind one interface."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import logging
import queue
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, Self, TypeVar

from crownhead.engine import VERSION, CrownheadError
from crownhead.engine.errors import excerpt

Job = TypeVar("Job")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
_POLL_SECONDS = 0.5
"""How often a wait checks for workers that came or went, and on Windows for Ctrl-C."""


class ClusterError(CrownheadError):
    """The cluster cannot be reached, or cannot run our jobs."""


def open_workers(threads: int = 1, scheduler: str | None = None) -> Workers:
    """So many threads here, or the workers of the Dask scheduler at an address. Use it in a `with` block."""
    return _Threads(threads) if scheduler is None else _Cluster(scheduler)


class Workers(ABC):
    """Somewhere to run jobs. They run in threads, so they should wait or release the GIL most of the time.

    For a cluster, the function must be importable, and the jobs and their results must pickle.
    """

    slots: int
    """How many jobs run at once. A cluster's number changes as workers come and go, and may be 0."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def run(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Generator[Result, None, None]:
        """Each job's result once, as it ends. Jobs are drawn only as they are needed, so they may be endless.

        A job whose worker dies is run again elsewhere. A job's exception is raised here.
        """
        waiting, running = iter(jobs), set[Any]()
        ended: queue.SimpleQueue[Any] = queue.SimpleQueue()

        def top_up() -> None:
            for job in itertools.islice(waiting, max(self._capacity() - len(running), 0)):
                future = self._submit(function, job)
                running.add(future)
                future.add_done_callback(ended.put)

        try:
            top_up()
            while running:
                try:
                    future = ended.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    top_up()
                    continue
                running.remove(future)
                result = self._result(future)
                top_up()
                yield result
        finally:
            self._cancel(running)

    @abstractmethod
    def run_in_each_process(self, function: Callable[..., object], *arguments: object) -> None:
        """Call a function once in each process that runs jobs and can still be reached."""

    @abstractmethod
    def close(self) -> None:
        """Drop the jobs that have not begun, and do not wait for the others."""

    @abstractmethod
    def _capacity(self) -> int:
        """How many jobs to have handed out: at least one."""

    @abstractmethod
    def _submit(self, function: Callable[[Any], Any], job: object) -> Any: ...

    def _result(self, future: Any) -> Any:
        return future.result()

    def _cancel(self, futures: set[Any]) -> None:
        for future in futures:
            future.cancel()


class _Threads(Workers):
    def __init__(self, count: int) -> None:
        self.slots = count
        self._executor = ThreadPoolExecutor(count, thread_name_prefix="job")

    def run_in_each_process(self, function: Callable[..., object], *arguments: object) -> None:
        function(*arguments)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _capacity(self) -> int:
        return self.slots

    def _submit(self, function: Callable[[Any], Any], job: object) -> Any:
        return self._executor.submit(function, job)


class _Cluster(Workers):
    def __init__(self, address: str) -> None:
        # Dask fills in what is missing, and for no address at all it starts a cluster of its own.
        parts = re.fullmatch(r"(?:\w+://)?[^\s/]+:(\d{1,5})", address, re.ASCII)
        if parts is None or not 0 < int(parts[1]) < 1 << 16:
            raise ClusterError(
                f"{excerpt(address)} is not a scheduler's address, such as tcp://127.0.0.1:8786"
            )
        try:
            import distributed
        except ImportError as error:
            raise ClusterError(
                "a scheduler needs Dask: install Crownhead with its extra, as in `pip install .[cluster]`"
            ) from error
        # Dask logs a traceback for each fault that is reported here in a line.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        self._address = address
        try:
            asyncio.run(self._check_can_connect())
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        self._count_slots()

    def run_in_each_process(self, function: Callable[..., object], *arguments: object) -> None:
        with contextlib.suppress(ClusterError), self._connected():
            self._client.run(function, *arguments, on_error="ignore", callback_timeout=CONNECT_SECONDS)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    async def _check_can_connect(self) -> None:
        """A client that fails to connect holds up Python's exit, so a bare connection is tried first."""
        security = self._dask.Security().get_connection_args("client")
        connection = await self._dask.comm.connect(self._address, timeout=CONNECT_SECONDS, **security)
        await connection.close()

    def _count_slots(self) -> None:
        with self._connected():
            self.slots = sum(self._client.nthreads().values())
        self._counted = time.monotonic()

    def _capacity(self) -> int:
        if time.monotonic() - self._counted >= _POLL_SECONDS:
            self._count_slots()
        # A job in hand for each slot hides the round trip to the scheduler.
        return max(2 * self.slots, 1)

    def _submit(self, function: Callable[[Any], Any], job: object) -> Any:
        with self._connected():
            return self._client.submit(_Task(function, job).run, pure=False)

    def _result(self, future: Any) -> Any:
        try:
            with self._connected():
                succeeded, value = future.result()
        except self._dask.KilledWorker as error:
            raise ClusterError("several workers in a row died while running one job") from error
        except (ImportError, RuntimeError) as error:
            raise ClusterError(
                f"the cluster could not load a job: install Crownhead {VERSION} for the scheduler "
                "and on every worker"
            ) from error
        if not succeeded:
            raise value
        return value

    def _cancel(self, futures: set[Any]) -> None:
        with contextlib.suppress(ClusterError), self._connected():
            self._client.cancel(list(futures))

    @contextlib.contextmanager
    def _connected(self) -> Iterator[None]:
        lost = ClusterError(f"lost the Dask scheduler at {self._address}")
        if self._client.status != "running":
            raise lost
        try:
            yield
        except (OSError, CancelledError) as error:
            raise lost from error
        except Exception as error:
            if self._client.status != "running":
                raise lost from error
            raise


class _Task:
    """A job on its way to a worker. Its own exceptions come back as values, apart from the cluster's."""

    def __init__(self, function: Callable[[Any], Any], job: object) -> None:
        self.function, self.job, self.version = function, job, VERSION

    def run(self) -> tuple[bool, Any]:
        if self.version != VERSION:
            return False, ClusterError(f"a worker has Crownhead {VERSION}, not {self.version}")
        try:
            return True, self.function(self.job)
        except Exception as error:
            return False, error
