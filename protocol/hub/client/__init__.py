"""Driving an engine that speaks Hub."""

from .engine import OUR_ENGINE

__all__ = ["OUR_ENGINE"]
