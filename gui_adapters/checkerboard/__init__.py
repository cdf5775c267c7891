"""The engine behind CheckerBoard's DLL, which is the relay in `packaging/checkerboard/`."""

from .adapter import serve

__all__ = ["serve"]
