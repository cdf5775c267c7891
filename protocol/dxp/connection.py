"""Messages over TCP. Which end listens has nothing to do with which end asks for games."""

import contextlib
import math
import os
import socket
import struct
import sys
import time
from typing import NamedTuple, Self

from crownhead.engine.errors import excerpt

from ..hub.client.link import WAKE_SECONDS
from .errors import DxpClosedError, DxpError, DxpTimeoutError
from .messages import MAX_LENGTH, Message, decode, encode

DEFAULT_PORT = 27531
LOOPBACK = "127.0.0.1"
MAX_PORT = 65535
_GAP_SECONDS = 0.2
"""Left between two messages in a row: pydraughts loses the second of two that arrive together."""
_HANG_UP_SECONDS = 1.0
_NETWORK_SECONDS = 60.0
"""The longest wait for connecting or sending, in which no person has a part."""


class Address(NamedTuple):
    """A host and a TCP port."""

    host: str = LOOPBACK
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """`HOST:PORT`, `HOST`, `PORT` or `[IPV6]:PORT`."""
    host, port = text.strip(), str(DEFAULT_PORT)
    if host.isdecimal():
        host, port = "", host
    elif host.count(":") == 1 or "]:" in host:
        host, _, port = host.rpartition(":")
    if not (port.isdecimal() and len(port) <= len(str(MAX_PORT)) and 0 < int(port) <= MAX_PORT):
        raise DxpError(f"{excerpt(text)} is not HOST:PORT with a port from 1 to {MAX_PORT}")
    return Address(host.strip("[]") or LOOPBACK, int(port))


class Connection:
    """One peer. It has `timeout` seconds to finish a message that it has begun, and to take one of ours."""

    def __init__(self, link: socket.socket, peer: Address, timeout: float) -> None:
        self.peer, self.timeout = peer, timeout
        self._link = link
        self._buffer = b""
        self._last_heard = time.monotonic()
        self._next_send = 0.0
        with contextlib.suppress(OSError):  # The peer may be gone already, which the first read will show.
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # A player may think for ever, so only this shows that its machine has gone.
            link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def send(self, message: Message) -> None:
        time.sleep(max(self._next_send - time.monotonic(), 0))
        try:
            self._link.settimeout(min(self.timeout, _NETWORK_SECONDS))
            self._link.sendall(encode(message).encode("ascii") + b"\0")
        except OSError as error:
            raise DxpClosedError(f"the connection was lost: {_cause(error)}") from error
        self._next_send = time.monotonic() + _GAP_SECONDS

    def receive(self, seconds: float = math.inf) -> Message | None:
        """The next message, or None if there is none within some seconds."""
        deadline = time.monotonic() + seconds
        while (end := self._buffer.find(b"\0", 0, MAX_LENGTH + 1)) < 0:
            now = time.monotonic()
            if len(self._buffer) > MAX_LENGTH:
                raise DxpError(f"message {self._unfinished()} is longer than {MAX_LENGTH} characters")
            if now >= deadline:
                return None
            self._read(min(deadline - now, WAKE_SECONDS))
        data, self._buffer = self._buffer[:end], self._buffer[end + 1 :].lstrip(b"\r\n")
        self._next_send = 0.0
        return decode(data.decode("latin-1"))

    def close(self) -> None:
        # Closing over unread input sends a reset, which can overtake our last message.
        with contextlib.suppress(OSError):
            self._link.setblocking(False)
            self._link.recv(1 << 16)
        self._link.close()

    def hang_up(self) -> None:
        """Reset the connection, unless the peer closes it soon. pydraughts notices no gentler end."""
        with contextlib.suppress(OSError):
            self._link.settimeout(_HANG_UP_SECONDS)
            self._link.recv(1 << 16)
        with contextlib.suppress(OSError):
            no_linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
            self._link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        self.close()

    def _read(self, seconds: float) -> None:
        try:
            self._link.settimeout(seconds)
            data = self._link.recv(4096)
        except OSError as error:
            # Our own timeout has no error number; that of a failed keep-alive has.
            if not isinstance(error, TimeoutError) or error.errno:
                raise DxpClosedError(f"the connection was lost: {_cause(error)}") from error
            if self._buffer and time.monotonic() - self._last_heard > self.timeout:
                raise DxpTimeoutError(f"message {self._unfinished()} was never ended with a NUL") from None
            return
        if not data:
            within = f" in the middle of message {self._unfinished()}" if self._buffer else ""
            raise DxpClosedError(f"the peer closed the connection{within}")
        # People who try the protocol by hand send a line end after the NUL.
        self._buffer = (self._buffer + data).lstrip(b"\r\n")
        self._last_heard = time.monotonic()

    def _unfinished(self) -> str:
        return excerpt(self._buffer.decode("latin-1"))


class Listener:
    """A port that takes one peer at a time. Port 0 is any free one, and `address` says which."""

    def __init__(self, address: Address) -> None:
        try:
            found = socket.getaddrinfo(address.host or LOOPBACK, address.port, type=socket.SOCK_STREAM)
            # A name such as localhost has both kinds of address, and most peers know only IPv4.
            family, *_, place = min(found, key=lambda entry: entry[0] != socket.AF_INET)
            self._port = socket.create_server(place, family=family)
        except (OSError, UnicodeError) as error:
            raise DxpError(f"cannot listen on {address}: {_cause(error)}") from error
        self.address = Address(*self._port.getsockname()[:2])
        self._port.settimeout(WAKE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._port.close()

    def accept(self, timeout: float) -> Connection | None:
        """A peer, or None if there is none within a moment. `timeout` is the connection's."""
        try:
            link, peer = self._port.accept()
        except (TimeoutError, ConnectionError):
            return None
        return Connection(link, Address(*peer[:2]), timeout)


def connect(address: Address, timeout: float) -> Connection:
    """A connection to a peer that listens. Raises `DxpClosedError` if there is none."""
    try:
        return Connection(socket.create_connection(address, min(timeout, _NETWORK_SECONDS)), address, timeout)
    except (OSError, UnicodeError) as error:
        raise DxpClosedError(f"cannot connect to {address}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "that is not a host name"
    if isinstance(error, OSError) and error.errno:
        plain = isinstance(error, socket.gaierror) or sys.platform == "win32"
        return str(error.strerror) if plain else os.strerror(error.errno)
    return str(error)
