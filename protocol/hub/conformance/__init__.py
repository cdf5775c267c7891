"""Runs any Hub engine through the protocol, and says what holds."""

from .checks import CHECKS
from .findings import Status, check_engine
from .raw_link import CheckSettings

__all__ = ["CHECKS", "CheckSettings", "Status", "check_engine"]
