"""Reaching a DamExchange engine, after starting it if need be."""

import contextlib
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from crownhead.engine.errors import excerpt

from ..errors import EngineOptionError
from ..hub.values import Boolean, Integer
from ..process.line_pipe import LinePipe
from .connection import DEFAULT_PORT, LOOPBACK, MAX_PORT, Address, Connection, Listener, connect
from .errors import DxpClosedError, DxpTimeoutError

PORT_MARK = "{port}"
_OPTIONS = ("host", "port", "listen")
_RETRY_SECONDS = 0.05
_EXIT_SECONDS = 0.5


@dataclass(frozen=True, kw_only=True)
class EngineAddress:
    """Where an engine is reached, and how it is started."""

    command: str | None = None
    """None if the engine is already running. `{port}` in it stands for the port."""
    folder: str | None = None
    host: str = LOOPBACK
    port: int | None = None
    listen: bool = False
    """We listen and the engine connects, not the other way round."""

    @classmethod
    def from_options(cls, command: str | None, folder: str | None, options: Mapping[str, str]) -> Self:
        """Reads `host`, `port` and `listen`. Raises a `CrownheadError` for another name or a bad value."""
        if unknown := sorted(set(options) - set(_OPTIONS)):
            raise EngineOptionError(
                f"DamExchange has no options such as {excerpt(unknown[0])}, only {', '.join(_OPTIONS)}"
            )
        return cls(
            command=command,
            folder=folder,
            host=options.get("host") or LOOPBACK,
            port=Integer(1, MAX_PORT).read("port", options["port"]) if "port" in options else None,
            listen=Boolean().read("listen", options.get("listen", "false")),
        )

    @property
    def takes_any_port(self) -> bool:
        """Whether we choose the port, so that several copies can run at once."""
        return self.port is None and PORT_MARK in (self.command or "")


class RemoteEngine:
    """An engine's connection, with its process if we started it."""

    def __init__(self, where: EngineAddress, seconds: float) -> None:
        self._pipe: LinePipe | None = None
        self.exit_reason: str | None = None
        """Why the process ended, once it has."""
        self._ended = threading.Event()
        self._deadline = time.monotonic() + seconds
        address = Address(where.host, 0 if where.takes_any_port else where.port or DEFAULT_PORT)
        try:
            self.connection = (self._accept if where.listen else self._connect)(where, address, seconds)
        except BaseException:
            self._end_process(0)
            raise

    def close(self) -> None:
        self.connection.close()
        self._end_process(_EXIT_SECONDS)

    def explain(self, error: DxpClosedError) -> str:
        """A lost connection, with the process's end if that is the cause."""
        if self._pipe and self._ended.wait(_EXIT_SECONDS):
            return f"the engine {self.exit_reason}"
        return str(error)

    def _accept(self, where: EngineAddress, address: Address, seconds: float) -> Connection:
        with Listener(address) as listener:
            self._start(where, listener.address)
            while not (connection := listener.accept(seconds)):
                self._check(f"did not connect to {listener.address}", seconds)
        return connection

    def _connect(self, where: EngineAddress, address: Address, seconds: float) -> Connection:
        if where.command is None:
            return connect(address, seconds)
        # This finds a free port, or shows that we would reach some other program than the one started.
        with Listener(address) as listener:
            address = address._replace(port=listener.address.port)
        self._start(where, address)
        while True:
            with contextlib.suppress(DxpClosedError):
                return connect(address, seconds)
            self._check(f"did not listen on {address}", seconds)
            time.sleep(_RETRY_SECONDS)

    def _start(self, where: EngineAddress, address: Address) -> None:
        if where.command is not None:
            command = where.command.replace(PORT_MARK, str(address.port))
            # Its input stays open: Moby Dam would spin on a closed one, and take a core from its opponent.
            self._pipe = LinePipe(command, where.folder, None, self._on_end)

    def _on_end(self, cause: str) -> None:
        self.exit_reason = cause
        self._ended.set()

    def _check(self, failure: str, seconds: float) -> None:
        if self.exit_reason:
            raise DxpClosedError(f"the engine {failure}, and {self.exit_reason}")
        if time.monotonic() > self._deadline:
            raise DxpTimeoutError(f"the engine {failure} within {seconds:g} s")

    def _end_process(self, patience: float) -> None:
        if self._pipe:
            self._pipe.close(patience)
