"""The errors in driving another engine."""

from crownhead.engine import CrownheadError


class EngineError(CrownheadError):
    """The base of every fault in driving an engine."""


class EngineTerminatedError(EngineError):
    """The engine could not be started, has exited, or has been closed."""


class EngineTimeoutError(EngineError):
    """The engine did not answer in time, and has been ended."""


class EngineProtocolError(EngineError):
    """The engine's answer is illegal or makes no sense."""


class EngineOptionError(EngineError, ValueError):
    """The engine does not have this option, value or variant."""
