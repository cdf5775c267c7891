"""`crownhead check-engine`: whether a Hub engine keeps to the protocol."""

import sys
from collections import Counter
from pathlib import Path

import click

from crownhead.engine import Variant
from crownhead.engine.rules import DEFAULT_VARIANT
from crownhead.protocol.hub.client import OUR_ENGINE, START_TIMEOUT, TIMEOUT

from .options import POSITIVE_NUMBER, VARIANT


@click.command()
@click.argument("words", nargs=-1, metavar="[CMD]")
@click.option(
    "--dir", "folder", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Its folder."
)
@click.option("--variant", type=VARIANT, default=DEFAULT_VARIANT.name, show_default=True, help="The rules.")
@click.option(
    "--timeout",
    type=POSITIVE_NUMBER,
    default=round(TIMEOUT),
    show_default=True,
    metavar="SECONDS",
    help="For any answer.",
)
@click.option(
    "--start-timeout",
    type=POSITIVE_NUMBER,
    default=round(START_TIMEOUT),
    show_default=True,
    metavar="SECONDS",
    help="For `init`.",
)
@click.option(
    "--time-margin",
    type=POSITIVE_NUMBER,
    default=0.25,
    show_default=True,
    metavar="SECONDS",
    help="How late a move may be.",
)
def command(words: tuple[str, ...], folder: Path | None, variant: Variant, **seconds: float) -> None:
    """Run a Hub engine through the protocol, and print what holds and what does not.

    \b
      crownhead check-engine "dame hub"

    Without CMD it checks Crownhead. The exit code is 1 if a check fails.
    """
    from crownhead.protocol.hub.conformance import CHECKS, CheckSettings, Status, check_engine

    engine = words[0] if len(words) == 1 else words or OUR_ENGINE
    colours = {Status.OK: "green", Status.WARNING: "yellow", Status.FAILED: "red"}
    width = max(len(check.name) for check in CHECKS)
    counts: Counter[Status] = Counter()
    for check, status, detail in check_engine(
        CheckSettings(command=engine, folder=folder, variant=variant, **seconds)
    ):
        counts[status] += 1
        click.echo(f"{click.style(f'{status:7}', fg=colours.get(status))}  {check:{width}}  {detail}")
    click.echo(", ".join(f"{counts[status]} {status.lower()}" for status in Status if counts[status]))
    sys.exit(1 if counts[Status.FAILED] else 0)
