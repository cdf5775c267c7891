"""`Crownhead Board.exe`: `crownhead play` with no console."""

import ctypes
import sys
from pathlib import Path

import click

_ERROR_ICON = 0x10

if sys.platform == "win32":
    # The board starts this as its engine, so it must be set before the rest is imported.
    sys.executable = str(Path(sys.executable).with_name("crownhead.exe"))
    from crownhead.cli import main

    try:
        main(["play", *sys.argv[1:]], "crownhead", standalone_mode=False)
    except click.ClickException as error:
        ctypes.windll.user32.MessageBoxW(None, error.format_message(), "Crownhead", _ERROR_ICON)
        sys.exit(error.exit_code)
