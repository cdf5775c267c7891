"""The errors of a DamExchange connection."""

from crownhead.engine import CrownheadError


class DxpError(CrownheadError):
    """A message is malformed, illegal or out of place, or an address cannot be used."""


class DxpClosedError(DxpError):
    """The peer is gone, or was never there."""


class DxpTimeoutError(DxpError):
    """The peer did not send an awaited message in time."""
