"""`crownhead explore`: the opening explorer, and the search for games."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crownhead.engine import CrownheadError, Game, Move, Score, Variant
from crownhead.engine.files import data_folder
from crownhead.engine.rules import DEFAULT_VARIANT
from crownhead.engine.search import MAX_ENDGAME_PIECES
from crownhead.engine.text import counted, printable
from crownhead.gui_adapters.saving import ARCHIVE_NAME
from crownhead.lab import database as databases
from crownhead.lab import probe_tables
from crownhead.lab.database import SORT_KEYS, Exploration, GameRow, Query, Tally, book_scores

from .game_files import OUTPUT, encoding_option, force_option, require_writable, tell
from .options import VARIANT, play_moves
from .output import progress_bar

if TYPE_CHECKING:
    from crownhead.lab.database import Database

_NO_GAMES = Exploration(0, 0, 0, 0, None, None, (), (), ())


@click.command()
@click.argument("source", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--mine", is_flag=True, help="Explore your own finished games.")
@click.option("--variant", type=VARIANT, help="[default: that of most games]")
@click.option("--fen", help="The position.  [default: the start]")
@click.option("--moves", default="", help="Moves to play first.")
@click.option(
    "--find",
    metavar="QUERY",
    default="",
    help="Only these games, as in 'black:wyllie 1840-1860'. It takes player:, white:, black:, event:, year:, "
    "result:, pieces:W27,28:B16, material:1k2m-1k, opening moves, and words of the tags.",
)
@click.option("--list", "listing", is_flag=True, help="List the games that are found, in place of the moves.")
@click.option("--sort", type=click.Choice(SORT_KEYS), default="number", help="The order of --list and --out.")
@click.option("--reverse", is_flag=True, help="Sort the other way.")
@click.option("--games", type=click.IntRange(0), help="How many to show.  [default: 5, and all with --list]")
@click.option("-o", "--out", type=OUTPUT, help="Write the games that are found to this PDN file.")
@force_option
@encoding_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--serve-parts", is_flag=True, hidden=True)
def command(
    source: Path | None,
    mine: bool,
    variant: Variant | None,
    fen: str | None,
    moves: str,
    find: str,
    listing: bool,
    sort: str,
    reverse: bool,
    games: int | None,
    out: Path | None,
    force: bool,
    encoding: str | None,
    as_json: bool,
    serve_parts: bool,
) -> None:
    """Show what was played in a position, and how it scored, in a PDN file or a folder of them.

    The book's score or the tables' verdict, for the side that moves, stands beside each move. With no SOURCE
    they are all that is shown. The first run makes an index in the cache. With --fen or --moves, --list and
    --out take only the games that reach that position.
    """
    if serve_parts:
        return databases.serve_parts()
    if mine and source:
        raise click.UsageError("give either SOURCE or --mine")
    if mine and not (source := data_folder() / ARCHIVE_NAME).exists():
        raise click.ClickException("no game has been finished yet")
    if not source and (find or listing or out):
        raise click.UsageError("name the file or folder of games to look in")
    if out:
        require_writable([str(source)], out, force=force)
    query = Query.parse(find)
    with databases.Database(source or b"", encoding=encoding, wait=False) as database:
        _read(database, source)
        game = Game(variant or database.variant or DEFAULT_VARIANT, fen)
        play_moves(game, moves)
        if not (listing or out):
            found = database.explore(game, query, latest=5 if games is None else games)
            return _show_moves(game, found, as_json=as_json, has_games=bool(source))
        query = replace(query, position=game.position) if fen or moves else query
        numbers = database.find(query, sort=sort, descending=reverse)
        if out:
            database.export(numbers[:games], out)
        rows = database.rows(numbers[:games]) if listing else []
        if as_json:
            return click.echo(json.dumps({"games": len(numbers), "found": list(map(_row_data, rows))}))
        for row in rows:
            click.echo(_row_text(row))
        return tell(f"{len(numbers):,} of {counted(len(database), 'game')} found.")


def _read(database: Database, source: Path | None) -> None:
    database.advance(0.3)
    if database.progress is not None:
        with progress_bar() as bar:
            task = bar.add_task("Indexing", total=1)
            while (share := database.progress) is not None:
                bar.update(task, completed=share)
                if not database.advance(0.1):
                    time.sleep(0.005)
    if source and not database.is_readable:
        raise click.ClickException(f"{source}: {next(iter(database.faults), 'there is no game in it')}")
    for fault in database.faults:
        tell(f"{source}: warning: {fault}")


def _show_moves(game: Game, found: Exploration, *, as_json: bool, has_games: bool) -> None:
    position, book, verdicts = game.position, book_scores(game.position), _verdicts(game)
    played: dict[Move, Tally] = {each.move: each for each in found.moves}
    moves = {move: played.get(move, _NO_GAMES) for move in (*played, *verdicts, *book)}
    if as_json:
        rows = [
            {"move": position.notation(move), **_tally_data(tally)}
            | {"book": book[move].men if move in book else None}
            | {"tables": verdicts[move].to_json() if move in verdicts else None}
            for move, tally in moves.items()
        ]
        latest = [_row_data(row) | {"move": move and position.notation(move)} for row, move in found.latest]
        about = {"variant": game.variant.name, "fen": game.fen(), "players": found.players}
        return click.echo(json.dumps(about | _tally_data(found) | {"moves": rows, "latest": latest}))
    if has_games:
        of_whom = f" of {' / '.join(found.players)}" if found.players else ""
        click.echo(printable(f"{counted(found.games, 'game')}{of_whom}, {game.turn.title()} to move."))
    if moves:
        headings = f"{'Games':>9}{'White':>8}{'Draw':>8}{'Black':>8}{'Score':>7}{'Last':>6}" * bool(played)
        click.echo(f"{'Move':<8}{headings}  {'Tables' if verdicts else 'Book' if book else ''}".rstrip())
    elif not has_games:
        click.echo("Neither the book nor the tables hold this position.")
    for move, tally in moves.items():
        counts = f"{_tally_text(tally):<46}" * bool(played)
        click.echo(
            f"{position.notation(move):<8}{counts}  {verdicts.get(move) or book.get(move) or ''}".rstrip()
        )
    for place, (row, move_played) in enumerate(found.latest):
        then = f"  {position.notation(move_played)}" if move_played else ""
        click.echo("\n" * (not place) + _row_text(row) + then)
    return None


def _verdicts(game: Game) -> dict[Move, Score]:
    if len(game.position.pieces()) <= MAX_ENDGAME_PIECES and game.position.legal_moves():
        with suppress(CrownheadError):
            return {info.pv[0]: info.score for info in probe_tables(game) if info.score}
    return {}


def _tally_data(tally: Tally) -> dict[str, Any]:
    return {field.name: getattr(tally, field.name) for field in fields(Tally)}


def _tally_text(tally: Tally) -> str:
    if not tally.games:
        return ""
    score = "" if tally.score is None else f"{tally.score:.0%}"
    results = f"{tally.white_wins:>8,}{tally.draws:>8,}{tally.black_wins:>8,}"
    return f"{tally.games:>9,}{results}{score:>7}{tally.last_year or '':>6}"


def _row_data(row: GameRow) -> dict[str, Any]:
    return vars(row) | {"variant": row.variant.name, "year": row.year or None}


def _row_text(row: GameRow) -> str:
    return printable(
        f"{row.number:>8}  {'  '.join(filter(None, (row.pairing, row.outcome, row.occasion)))}", 300
    )
