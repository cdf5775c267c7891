"""`crownhead bench`"""

import json

import click

from crownhead.engine import Variant
from crownhead.engine.rules import FIRST_FIVE
from crownhead.engine.search import MAX_DEPTH, MAX_THREADS

from .compiling import say_why_it_waits
from .options import VARIANT


@click.command()
@click.option("--variant", type=VARIANT, help="Only this one, which may be any.")
@click.option("--depth", type=click.IntRange(1, MAX_DEPTH), default=16, show_default=True)
@click.option("--threads", type=click.IntRange(1, MAX_THREADS), default=1, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(variant: Variant | None, depth: int, threads: int, as_json: bool) -> None:
    """Search fixed positions in the first five variants, and print the speed.

    With one thread, the total of nodes is a signature: it is the same on every machine. The first run also
    compiles the engine, which spares a client that wait.
    """
    from crownhead.lab.benchmarks import Bench, Measure

    bench, measures = Bench(say_why_it_waits), {}
    for each in [variant] if variant else FIRST_FIVE:
        measure = measures[each.name] = bench.measure(each, depth, threads)
        if not as_json:
            click.echo(f"{each.name:14}{measure.nodes:>12,} nodes {measure.nodes_a_second:>12,} a second")
    total = Measure(sum(m.nodes for m in measures.values()), sum(m.seconds for m in measures.values()))
    if not as_json:
        click.echo(f"Signature {total.nodes}, {total.nodes_a_second:,} nodes a second")
        return
    figures = {name: vars(m) | {"nps": m.nodes_a_second} for name, m in measures.items()}
    click.echo(
        json.dumps(vars(total) | {"nps": total.nodes_a_second, "signature": total.nodes, "variants": figures})
    )
