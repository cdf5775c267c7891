"""`crownhead perft`"""

import json
import time

import click

from crownhead.engine import Position, Variant

from .compiling import say_why_it_waits
from .options import VARIANT

_MAX_DEPTH = 64


@click.command()
@click.argument("depth", type=click.IntRange(0, _MAX_DEPTH))
@click.option("--variant", type=VARIANT, default="international", show_default=True)
@click.option("--fen", help="Count from this position, not the start.")
@click.option("--divide", is_flag=True, help="Also count below each first move.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(depth: int, variant: Variant, fen: str | None, divide: bool, as_json: bool) -> None:
    """Count the leaves of the move tree DEPTH plies deep. Equal routes of a capture count once."""
    position = Position.start(variant) if fen is None else Position.from_fen(fen, variant)

    from crownhead.engine.search.driver import Perft

    perft = Perft(variant, on_compile=say_why_it_waits)
    started = time.perf_counter()
    moves = position.legal_moves() if divide and depth else ()
    below = {position.notation(move): perft.leaves(position.play(move), depth - 1) for move in moves}
    nodes = sum(below.values()) if below else perft.leaves(position, depth)
    seconds = time.perf_counter() - started
    if as_json:
        result = {
            "variant": variant.name,
            "fen": position.fen(),
            "depth": depth,
            "nodes": nodes,
            "seconds": seconds,
        }
        click.echo(json.dumps(result | ({"divide": below} if divide else {})))
        return
    for move, leaves in below.items():
        click.echo(f"{move} {leaves}")
    click.echo(f"{nodes} leaves in {seconds:.3f} s, {nodes / seconds / 1e6:.1f} million a second")
