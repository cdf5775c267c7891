"""DamExchange (DXP): games between two programs over TCP."""

from .connection import DEFAULT_PORT, LOOPBACK, MAX_PORT, Address, Listener, connect, parse_address
from .dialect import Dialect
from .errors import DxpClosedError, DxpError, DxpTimeoutError
from .exchange import ask_for_game, awaited, end_game, unexpected
from .launch import PORT_MARK, RemoteEngine, Whereabouts
from .messages import MAX_MOVES, Claim, GameEnd, GameRequest, MoveMade, minutes_text
from .record import Record, claim_of
from .series import Challenge, Series

__all__ = [
    "DEFAULT_PORT",
    "LOOPBACK",
    "MAX_MOVES",
    "MAX_PORT",
    "PORT_MARK",
    "Address",
    "Challenge",
    "Claim",
    "Dialect",
    "DxpClosedError",
    "DxpError",
    "DxpTimeoutError",
    "GameEnd",
    "GameRequest",
    "Listener",
    "MoveMade",
    "Record",
    "RemoteEngine",
    "Series",
    "Whereabouts",
    "ask_for_game",
    "awaited",
    "claim_of",
    "connect",
    "end_game",
    "minutes_text",
    "parse_address",
    "unexpected",
]
