"""The board in a browser: a small server, and in `page/` what it serves."""

from .server import serve

__all__ = ["serve"]
