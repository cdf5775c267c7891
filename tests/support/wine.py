"""For tests that should hold on Windows, but that Wine cannot run."""

import ctypes
import sys

import pytest


def skip_under_wine(reason):
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        pytest.skip(reason)
