"""`crownhead tune`: the search's constants, chosen by games."""

import os
import sys
from pathlib import Path

import click

from crownhead.engine import Limit, Variant
from crownhead.engine.rules import DEFAULT_VARIANT
from crownhead.lab.match import MatchSettings, parse_engines
from crownhead.lab.tuning import LAST_RATE, TuningRun, as_option, outdated_run, parse_constants

from .options import POSITIVE_NUMBER, VARIANT
from .termination import INTERRUPTED

_ENGINE = "book=false move-overhead=0 tt-size=18"
_REPORTS = 20
_TIME_MARGIN = 10.0
"""Seconds. A late move says something about the machine, and nothing about the constants."""
_MOST_MOVES, _WINNING_MEN, _DRAWN_MEN = 100, 3.0, 0.1


@click.command()
@click.argument("constants", nargs=-1, required=True, metavar="NAME[:START[:STEP]]...")
@click.option("--variant", type=VARIANT, default=DEFAULT_VARIANT.name, show_default=True, help="The rules.")
@click.option("--pairs", type=click.IntRange(1), default=10_000, show_default=True, help="Pairs of games.")
@click.option("--move-time", type=POSITIVE_NUMBER, metavar="SECONDS", help="Time for each move.")
@click.option("--nodes", type=click.IntRange(1), metavar="N", help="Nodes for each move.")
@click.option("--imbalance", type=POSITIVE_NUMBER, metavar="MEN", help="One side starts this far ahead.")
@click.option(
    "--rate",
    type=POSITIVE_NUMBER,
    default=LAST_RATE,
    show_default=True,
    help="The share of its step by which one of the last games moves a value.",
)
@click.option("--seed", type=int, default=MatchSettings.seed, show_default=True, help="Chooses the openings.")
@click.option("--concurrency", type=click.IntRange(1, 1024), default=1, help="Games at once on this machine.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The run's file. The same command resumes.",
)
def command(
    *,
    constants: tuple[str, ...],
    variant: Variant,
    pairs: int,
    move_time: float | None,
    nodes: int | None,
    imbalance: float | None,
    rate: float,
    seed: int,
    concurrency: int,
    scheduler: str | None,
    out: Path,
) -> None:
    """Tune constants of the search by SPSA, in games against itself.

    Each starts from the variant's usual value unless START is given. STEP is how far the two engines are set
    either side of it: by default 15% of the start, and at least 1.
    """
    from crownhead.lab.cluster import open_workers

    if not (move_time or nodes):
        raise click.UsageError("give --move-time or --nodes")
    if old := outdated_run(out):
        click.echo(f"Pair {old.played:,} of {old.pairs:,}\ntuning={as_option(old.values)}")
        raise click.ClickException(
            f"{out} names a constant that has been renamed or removed, so it cannot go on. "
            "Start a run in another file from these values, as NAME:START"
        )
    settings = MatchSettings(
        variant=variant,
        engines=parse_engines(["name=plus", "name=minus"], _ENGINE),
        games=2 * pairs,
        limit=Limit(move_time=move_time, nodes=nodes),
        seed=seed,
        imbalance=imbalance or 0,
        time_margin=_TIME_MARGIN,
        max_moves=_MOST_MOVES,
        adjudicate_win=_WINNING_MEN,
        adjudicate_draw=_DRAWN_MEN,
    )
    run = TuningRun(settings, parse_constants(constants, variant, pairs, rate), out)
    try:
        with open_workers(concurrency, scheduler) as workers:
            for spsa in run.play(workers):
                if spsa.played % max(pairs // _REPORTS, 1) == 0:
                    values = ", ".join(f"{name} {value:.1f}" for name, value in spsa.values.items())
                    click.echo(f"Pair {spsa.played:,} of {pairs:,}: {values}")
    except KeyboardInterrupt:
        click.echo(f"Stopped after {run.spsa.played:,} pairs. The same command resumes.", err=True)
        sys.stdout.flush()
        # An ordinary exit would wait for the thread of an engine that is still starting.
        os._exit(INTERRUPTED)
    click.echo(f"tuning={as_option(run.spsa.values)}")
