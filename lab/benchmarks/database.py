"""Times the games database on a generated collection: `python -m crownhead.lab.benchmarks.database`.

A few thousand random games, whose openings favour a few moves, are repeated under other tags. So the games of
one part differ as real ones do, while a late position has more games than a real one would.
"""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from statistics import median

import click

from crownhead.engine import Position
from crownhead.lab import database
from crownhead.protocol import PdnGame, PdnMove, format_pdn, read_pdn

DISTINCT_GAMES, READ_GAMES, PLAYERS, OPENING_PLIES, MOST_PLIES = 3000, 1000, 30_000, 16, 140
_SEARCHES = ("white:player7", "round 17", "32-28 19-23", "pieces:W27,28:B16", "material:1k2m-1k")
_REOPEN = """import json, sys, time, psutil
began = time.process_time(), time.perf_counter()
from crownhead.engine import Position
from crownhead.lab.database import Database
games = Database(sys.argv[1])
games.explore(Position.start("international")), games.rows(range(1, 1001))
took = time.process_time() - began[0], time.perf_counter() - began[1]
print(json.dumps([*took, psutil.Process().memory_info().rss / 1e6]))"""


def random_game(chance: random.Random) -> PdnGame:
    game = PdnGame(position := Position.start("international"))
    while len(game.moves) < MOST_PLIES and (moves := position.legal_moves()):
        is_opening = len(game.moves) < OPENING_PLIES
        weights = [0.4**place for place in range(len(moves))] if is_opening else None
        game.moves.append(PdnMove(move := chance.choices(moves, weights)[0]))
        position = position.play(move)
    return game


def write_collection(path: Path, games: list[PdnGame], count: int) -> None:
    """A few players have many games, and one name in ten has an accent."""
    chance, lines = random.Random(2), [format_pdn(game).split("\n\n")[1].rstrip("* \n") for game in games]
    names = [f"Player{number}, {'André' if number % 10 == 9 else 'Jan'}" for number in range(PLAYERS)]
    fame = list(accumulate(1 / (number + 50) for number in range(PLAYERS)))
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            white, black = chance.choices(names, cum_weights=fame, k=2)
            result, year = chance.choice(["2-0", "1-1", "1-1", "0-2"]), chance.randrange(1950, 2026)
            tags = {"Event": f"Open {number // 90}", "Site": "Wageningen", "Date": f"{year}.05.17"}
            tags |= {"Round": f"round {number % 19}", "White": white, "Black": black}
            tags |= {"Result": result, "GameType": "20"}
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            file.write(f"\n{lines[number % len(lines)]} {result}\n\n")


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def _measure(folder: Path, games: list[PdnGame], count: int) -> None:
    path, sample = folder / f"{count}.pdn", folder / "sample.pdn"
    write_collection(path, games, count)
    write_collection(sample, games, READ_GAMES)
    database.Database(sample.read_bytes(), processes=0).close()  # It may have to compile.
    rate = count / _seconds(lambda: database.Database(path, processes=0).close())
    reading = READ_GAMES / _seconds(list, read_pdn(sample))
    size = max(file.stat().st_size for file in folder.rglob("*.sqlite"))
    click.echo(f"{count:,} games, {path.stat().st_size / 1e6:,.0f} MB, index {size / 1e6:,.0f} MB")
    click.echo(f"  indexing: {rate:,.0f} games/s, {rate / reading:.1f}x read_pdn ({reading:,.0f})")
    cpu, wall, megabytes = json.loads(subprocess.check_output([sys.executable, "-P", "-c", _REOPEN, path]))
    click.echo(f"  reopening, with imports: {cpu:.2f} s ({wall:.2f} by the clock), {megabytes:.0f} MB")
    with database.Database(path, processes=0) as opened:
        positions = [position for game in games[:3] for position in game.to_game().positions]
        for query in ("", "player:player7", "player:jan 1990-1999"):
            times = [1000 * _seconds(opened.explore, position, query) for position in positions]
            found = f"median {median(times):.0f} ms, most {max(times):.0f} ms, of {len(times)} positions"
            click.echo(f"  explorer {query!r}: {found}")
        for query in _SEARCHES:
            click.echo(f"  search {query!r}: {_seconds(opened.find, query):.2f} s")
        with path.open("a") as file:
            file.write(format_pdn(games[0]))
        click.echo(f"  taking in an appended game: {_seconds(opened.refresh):.2f} s")


@click.command()
@click.option("--games", "counts", type=click.IntRange(READ_GAMES), multiple=True, default=(50_000, 500_000))
def main(counts: tuple[int, ...]) -> None:
    """Times are those of the processor. Everything is written to a temporary folder."""
    chance = random.Random(1)
    games = [random_game(chance) for _ in range(DISTINCT_GAMES)]
    click.echo(f"{sum(len(game.moves) for game in games) / len(games):.0f} plies a game")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CROWNHEAD_CACHE"] = folder
        for count in counts:
            _measure(Path(folder), games, count)


if __name__ == "__main__":
    main()
