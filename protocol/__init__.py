"""Talking to other programs: Hub and DamExchange as server and client, and PDN."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import (
    EngineError,
    EngineOptionError,
    EngineProtocolError,
    EngineTerminatedError,
    EngineTimeoutError,
)
from .hub.client.engine import HubEngine
from .hub.client.messages import EngineOption
from .hub.client.search import Search

if TYPE_CHECKING:
    from .pdn import PdnError, PdnGame, PdnLine, PdnMove, format_pdn, parse_pdn, read_pdn
else:

    def __getattr__(name: str) -> object:
        """PDN loads at first use, so that it adds nothing to the engine's start."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".pdn", __name__), name)


__all__ = [
    "EngineError",
    "EngineOption",
    "EngineOptionError",
    "EngineProtocolError",
    "EngineTerminatedError",
    "EngineTimeoutError",
    "HubEngine",
    "PdnError",
    "PdnGame",
    "PdnLine",
    "PdnMove",
    "Search",
    "format_pdn",
    "parse_pdn",
    "read_pdn",
]
