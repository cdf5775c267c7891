"""Runs an engine in the background, one job at a time, and restarts it when it dies."""

from __future__ import annotations

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from crownhead.engine import VARIANTS, Variant
from crownhead.protocol import EngineError, EngineOptionError, HubEngine
from crownhead.protocol.process import Command

ATTEMPTS = 3
Mailbox = queue.SimpleQueue[Callable[[], object]]
"""What other threads want done on the controller's."""


class Stoppable(Protocol):
    def stop(self) -> None: ...


S = TypeVar("S", bound=Stoppable)


@dataclass(frozen=True)
class EngineProfile:
    """Crownhead, or the engine that takes its place."""

    command: Command | None = None
    name: str = "Crownhead"
    variants: tuple[Variant, ...] = VARIANTS

    @classmethod
    def ask(cls, command: Command) -> EngineProfile:
        with HubEngine(command) as engine:
            return cls(command, engine.name, engine.variants)


class Job:
    """Once it is cancelled, nothing that it has posted is delivered. That is what stops a late answer."""

    def __init__(self, variant: Variant, work: Callable[[HubEngine, Job], None], mailbox: Mailbox) -> None:
        self.variant = variant
        self.work = work
        self.cancelled = False
        self.finished = False
        self._mailbox = mailbox
        self._search: Stoppable | None = None

    def post(self, deliver: Callable[[], object]) -> None:
        self._mailbox.put(lambda: self.cancelled or deliver())

    def finish(self, deliver: Callable[[], object] = lambda: None) -> None:
        def last_delivery() -> None:
            self.finished = True
            deliver()

        self.post(last_delivery)

    def watch(self, search: S) -> S:
        """Put a search within reach of `hurry`."""
        self._search = search
        if self.cancelled:
            search.stop()
        return search

    def hurry(self) -> None:
        if self._search:
            self._search.stop()


class Worker:
    """The engine starts with the first job. `warn` is called on the controller's thread."""

    def __init__(self, profile: EngineProfile, mailbox: Mailbox, warn: Callable[[str], None]) -> None:
        self._profile, self._mailbox, self._warn = profile, mailbox, warn
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._job: Job | None = None
        self._engine: HubEngine | None = None
        self._loading_since: float | None = None
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.finished

    @property
    def seconds_loading(self) -> float:
        since = self._loading_since
        return 0.0 if since is None else time.monotonic() - since

    def submit(self, variant: Variant, work: Callable[[HubEngine, Job], None]) -> None:
        """Drop the last job for this one, which ends by calling `Job.finish`."""
        self.cancel()
        self._job = Job(variant, work, self._mailbox)
        self._jobs.put(self._job)

    def hurry(self) -> None:
        if self._job:
            self._job.hurry()

    def cancel(self) -> None:
        job, self._job = self._job, None
        if job:
            job.cancelled = True
            job.hurry()

    def close(self) -> None:
        self.cancel()
        self._jobs.put(None)
        if self._engine:
            self._engine.close()

    def _run(self) -> None:
        while job := self._jobs.get():
            for attempt in range(1, ATTEMPTS + 1):
                if job.cancelled or self._attempt(job, last=attempt == ATTEMPTS):
                    break
        if self._engine:
            self._engine.close()

    def _attempt(self, job: Job, *, last: bool) -> bool:
        """Whether the job is over, for better or worse."""
        try:
            engine = self._loaded(job.variant)
            if not job.cancelled:
                job.work(engine, job)
        except EngineOptionError as error:
            job.finish(partial(self._warn, f"{error}."))
        except EngineError as error:
            if self._engine:
                self._engine.close()
            if not last:
                job.post(partial(self._warn, f"Restarting the engine: {error}. The game stands."))
                return False
            job.finish(partial(self._warn, f"The engine failed {ATTEMPTS} times: {error}. The game stands."))
        return True

    def _loaded(self, variant: Variant) -> HubEngine:
        self._loading_since = time.monotonic()
        try:
            if self._engine and not self._engine.alive:
                self._engine.close()
                self._engine = None
            self._engine = self._engine or HubEngine(self._profile.command)
            self._engine.prepare(variant)
        finally:
            self._loading_since = None
        return self._engine
