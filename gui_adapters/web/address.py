"""Where the server listens, and the secret link that leads there."""

from __future__ import annotations

import errno
import ipaddress
import secrets
import socket
from dataclasses import dataclass, field

import psutil

from crownhead.engine import CrownheadError
from crownhead.engine.errors import excerpt

LOOPBACK = "127.0.0.1"


class ListeningError(CrownheadError):
    """The address or the port cannot be used."""


@dataclass(frozen=True)
class Link:
    host: str
    port: int
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    def __str__(self) -> str:
        return f"http://{self.authorities[0]}/{self.secret}/"

    @property
    def authorities(self) -> list[str]:
        """What a browser may give as Host. Any other name could be a stranger's, pointed at this machine."""
        names = [f"[{self.host}]" if ":" in self.host else self.host]
        if self.host == LOOPBACK:
            names.append("localhost")
        return names if self.port == 80 else [f"{name}:{self.port}" for name in names]


def listen(host: str, port: int) -> socket.socket:
    """On one of this machine's own addresses. Port 0 is any free one."""
    try:
        address = ipaddress.ip_address(LOOPBACK if host == "localhost" else host)
    except ValueError:
        raise ListeningError(f"{excerpt(host)} is not an IP address. {_own_addresses()}") from None
    if address.is_unspecified:
        raise ListeningError(f"the link needs one address, and {host} is all of them. {_own_addresses()}")
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        listener = socket.create_server((str(address), port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise ListeningError(f"{host} is not this machine's address. {_own_addresses()}") from None
        if error.errno == errno.EADDRINUSE:
            raise ListeningError(f"port {port} is in use: choose another, or leave out --port") from None
        raise ListeningError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_addresses() -> str:
    found = [
        f"{each.address} ({adapter})"
        for adapter, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and not each.address.startswith(("127.", "169.254."))
    ]
    return f"This machine has {', '.join(found)}." if found else "This machine is on no network."
