"""The standalone `crownhead`."""

import os
import sys

from crownhead.cli import main

if sys.platform == "linux":
    # PyInstaller has put our libraries first. Another engine or a browser that we start needs the system's.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

main(prog_name="crownhead")
