"""`crownhead checkerboard`, which CheckerBoard's engine DLL starts."""

import os
import sys
from pathlib import Path

import click


@click.command()
@click.argument("dll", type=click.Path(path_type=Path))
def command(dll: Path) -> None:
    """Answer CheckerBoard's engine DLL, which starts this itself.

    To play, copy Crownhead's Windows folder into CheckerBoard's `engines` folder, and choose a DLL under
    Engine > Select.
    """
    from crownhead.gui_adapters.checkerboard import serve
    from crownhead.protocol.process import take_standard_input

    if sys.stdin.isatty():
        raise click.UsageError("only the DLL can use this command: choose the DLL in CheckerBoard")
    with os.fdopen(take_standard_input(), "rb") as requests:
        serve(dll.stem, requests, sys.stdout.buffer)
    # An ordinary exit would wait for the search. The engine ends with us.
    os._exit(0)
