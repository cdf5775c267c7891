"""`crownhead hub`, which is also plain `crownhead`."""

import os
import sys
import warnings
from pathlib import Path

import click

from crownhead.engine import Variant
from crownhead.engine.rules import DEFAULT_VARIANT
from crownhead.engine.search import FULL, LEVELS

from .compiling import say_why_it_waits
from .options import VARIANT
from .termination import INTERRUPTED

_SWITCH_INTERVAL = 0.001
"""Seconds. Python's own 5 ms for each hand-over between threads would delay `stop` and `ping`."""


@click.command()
@click.option(
    "--variant",
    type=VARIANT,
    default=DEFAULT_VARIANT.name,
    show_default=True,
    help="The rules to start with.",
)
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default=FULL.name,
    show_default=True,
    help="The level to start with.",
)
@click.option(
    "--log", type=click.Path(dir_okay=False, path_type=Path), help="Add both directions to this file."
)
def command(variant: Variant, level: str, log: Path | None) -> None:
    """Speak the Hub protocol on stdin and stdout.

    \b
    Front ends start this for you. To try it by hand, type:
      pos start moves="32-28"
      level move-time=1
      go think
      quit
    """
    # NumPy would start a thread for each core as it loads, for linear algebra that the search never does.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from crownhead.engine.search import Settings
    from crownhead.protocol.hub import Options
    from crownhead.protocol.hub.server import Server

    # Some clients read stderr as protocol, and others never empty it.
    warnings.simplefilter("ignore")
    sys.setswitchinterval(_SWITCH_INTERVAL)
    server = Server(Options(variant=variant, settings=Settings(level=LEVELS[level])), log, say_why_it_waits)
    # Nothing is buffered, and an ordinary exit could crash a thread that is still compiling or searching.
    try:
        server.run()
    except KeyboardInterrupt:
        os._exit(INTERRUPTED)
    except OSError as error:
        click.echo(f"Error: cannot write the output: {error.strerror}", err=True)
        os._exit(1)
    os._exit(0)
