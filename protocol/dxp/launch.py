"""Reaching a DamExchange engine, after starting it if need be."""

import contextlib
import threading
import time
from dataclasses import dataclass

from ..process.line_pipe import LinePipe
from .connection import DEFAULT_PORT, LOOPBACK, Address, Connection, Listener, connect
from .errors import DxpClosedError, DxpTimeoutError

PORT_MARK = "{port}"
_RETRY_SECONDS = 0.05
_EXIT_SECONDS = 0.5


@dataclass(frozen=True, kw_only=True)
class Whereabouts:
    command: str | None = None
    """None if the engine is already running. `{port}` in it stands for the port."""
    folder: str | None = None
    host: str = LOOPBACK
    port: int | None = None
    listen: bool = False
    """We listen and the engine connects, not the other way round."""

    @property
    def takes_any_port(self) -> bool:
        return self.port is None and PORT_MARK in (self.command or "")


class RemoteEngine:
    """An engine's connection, with its process if we started it."""

    def __init__(self, where: Whereabouts, seconds: float) -> None:
        self._pipe: LinePipe | None = None
        self.ending: str | None = None
        """Why the process ended, once it has."""
        self._ended = threading.Event()
        self._deadline = time.monotonic() + seconds
        address = Address(where.host, 0 if where.takes_any_port else where.port or DEFAULT_PORT)
        try:
            self.connection = (self._await if where.listen else self._call)(where, address, seconds)
        except BaseException:
            self._end_process(0)
            raise

    def close(self) -> None:
        self.connection.close()
        self._end_process(_EXIT_SECONDS)

    def explain(self, error: DxpClosedError) -> str:
        """A lost connection, with the process's end if that is the cause."""
        if self._pipe and self._ended.wait(_EXIT_SECONDS):
            return f"the engine {self.ending}"
        return str(error)

    def _await(self, where: Whereabouts, address: Address, seconds: float) -> Connection:
        with Listener(address) as listener:
            self._start(where, listener.address)
            while not (connection := listener.accept(seconds)):
                self._check(f"did not connect to {listener.address}", seconds)
        return connection

    def _call(self, where: Whereabouts, address: Address, seconds: float) -> Connection:
        if where.command is None:
            return connect(address, seconds)
        # This finds a free port, or shows that we would reach some other program than the one started.
        with Listener(address) as trial:
            address = address._replace(port=trial.address.port)
        self._start(where, address)
        while True:
            with contextlib.suppress(DxpClosedError):
                return connect(address, seconds)
            self._check(f"did not listen on {address}", seconds)
            time.sleep(_RETRY_SECONDS)

    def _start(self, where: Whereabouts, address: Address) -> None:
        if where.command is not None:
            command = where.command.replace(PORT_MARK, str(address.port))
            # Its input stays open: Moby Dam would spin on a closed one, and take a core from its opponent.
            self._pipe = LinePipe(command, where.folder, None, self._on_end)

    def _on_end(self, cause: str) -> None:
        self.ending = cause
        self._ended.set()

    def _check(self, failure: str, seconds: float) -> None:
        if self.ending:
            raise DxpClosedError(f"the engine {failure}, and {self.ending}")
        if time.monotonic() > self._deadline:
            raise DxpTimeoutError(f"the engine {failure} within {seconds:g} s")

    def _end_process(self, patience: float) -> None:
        if self._pipe:
            self._pipe.close(patience)
