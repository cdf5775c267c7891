"""DamExchange (DXP): games between two programs over TCP.

A `Series` plays our engine against a peer. A `DxpEngine` is another program's engine, driven by a referee.
"""

from .client import DxpEngine
from .connection import DEFAULT_PORT, LOOPBACK, MAX_PORT, Address, Listener, connect, parse_address
from .dialect import Dialect
from .errors import DxpError
from .messages import MAX_MOVES, minutes_text
from .peer_game import PeerGame
from .remote_engine import PORT_MARK, EngineAddress
from .series import Challenge, Series

__all__ = [
    "DEFAULT_PORT",
    "LOOPBACK",
    "MAX_MOVES",
    "MAX_PORT",
    "PORT_MARK",
    "Address",
    "Challenge",
    "Dialect",
    "DxpEngine",
    "DxpError",
    "EngineAddress",
    "Listener",
    "PeerGame",
    "Series",
    "connect",
    "minutes_text",
    "parse_address",
]
