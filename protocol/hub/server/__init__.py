"""The engine's side of the Hub protocol. docs/protocol.md describes what it does."""

from .server import Server

__all__ = ["Server"]
