"""Runs any Hub engine through the protocol, and says what holds."""

from .checks import CHECKS
from .probe import Trial
from .runner import Status, check_engine

__all__ = ["CHECKS", "Status", "Trial", "check_engine"]
