"""`crownhead analyse`: the review of games, and the best lines of a position."""

import json
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO

import click

from crownhead.engine import Game, Limit, Variant
from crownhead.engine.rules import DEFAULT_VARIANT, first_ply, is_algebraic, numbered
from crownhead.engine.search import MAX_MULTIPV, MAX_THREADS
from crownhead.lab.review import (
    DEFAULT_LIMIT,
    Review,
    ReviewedMove,
    accuracies,
    annotated,
    line_data,
    method,
    review_data,
    review_page,
    tally,
)
from crownhead.protocol import EngineError, HubEngine, PdnError, PdnGame, format_pdn

from .game_files import (
    INPUT,
    STDIN,
    Entry,
    GameFiles,
    encoding_option,
    force_option,
    one_line,
    out_option,
    output_for,
    tell,
)
from .options import POSITIVE_NUMBER, VARIANT

POSITION_LIMIT = Limit(move_time=3)
DEFAULT_LINES = 3
_BESIDE_THE_GAME = ""
_LINE_WIDTH = 75


@click.command()
@click.argument("file", metavar="[GAME.pdn]", required=False, type=INPUT)
@click.option("--fen", help="Print the best lines in this position, in place of reviewing a game.")
@click.option(
    "--variant",
    type=VARIANT,
    help=f"The rules of the FEN (by default {DEFAULT_VARIANT.name}), or of games with no GameType tag.",
)
@click.option(
    "--move-time",
    type=POSITIVE_NUMBER,
    help=f"Seconds a position: {DEFAULT_LIMIT.move_time} in games, {POSITION_LIMIT.move_time} for a FEN.",
)
@click.option("--depth", type=click.IntRange(min=1), help="Search each position to this depth.")
@click.option(
    "--lines",
    type=click.IntRange(1, MAX_MULTIPV),
    help=f"Best lines a position: 1 in games, {DEFAULT_LINES} for a FEN.",
)
@click.option("--game", type=click.IntRange(min=1), help="Review only this game of the file, from 1.")
@out_option
@click.option(
    "--html",
    metavar="[FILE]",
    is_flag=False,
    flag_value=_BESIDE_THE_GAME,
    help="Also write a page with the chart and the turning points: by default GAME.html.",
)
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each game, or for the FEN.")
@force_option
@encoding_option
@click.option("--threads", type=click.IntRange(1, MAX_THREADS), help="Search with this many threads.")
@click.option("--engine", "engine_command", metavar="CMD", help="Another Hub engine to do the searching.")
def command(
    file: str | None,
    fen: str | None,
    variant: Variant | None,
    move_time: float | None,
    depth: int | None,
    lines: int | None,
    game: int | None,
    out: Path | None,
    html: str | None,
    as_json: bool,
    force: bool,
    encoding: str | None,
    threads: int | None,
    engine_command: str | None,
) -> None:
    """Review the games of a PDN file, or find the best lines in a position.

    The review is written as PDN, with an evaluation after each move, and the better line after each mistake.

    \b
      crownhead analyse game.pdn --out reviewed.pdn --html
      crownhead analyse --fen "W:W28,32,38:B12,18,19"
    """
    limit = Limit(move_time=move_time, depth=depth) if move_time or depth else None
    options = {"threads": threads} if threads else {}
    if fen is not None:
        if file or game or out or encoding or html is not None:
            raise click.UsageError("--fen goes without a file, --game, --out, --html and --encoding")
        if variant is None and is_algebraic(fen):
            raise click.UsageError("squares with letters fit several rule sets: name one with --variant")
        start = Game(variant or DEFAULT_VARIANT, fen)
        with HubEngine(engine_command, options=options) as engine:
            (_print_json if as_json else _print_lines)(
                start, engine, limit or POSITION_LIMIT, lines or DEFAULT_LINES
            )
        return
    if file is None:
        advice = "put the PDN file before --html" if html else "give a PDN file, or a position with --fen"
        raise click.UsageError(advice)
    page = None if html is None else _page_path(file, html, out)
    games = GameFiles([file], variant, encoding)
    with ExitStack() as stack:
        output = stack.enter_context(output_for([file], out, force=force))
        page_output = stack.enter_context(output_for([file], page, force=force)) if page else None
        engine = stack.enter_context(HubEngine(engine_command, options=options))
        _Reviewer(games, engine, limit or DEFAULT_LIMIT, lines or 1, as_json).write(game, output, page_output)
    if page:
        tell(f"Wrote {page}")
    sys.exit(1 if games.faults else 0)


def _page_path(file: str, html: str, out: Path | None) -> Path:
    if html == _BESIDE_THE_GAME and file == STDIN:
        raise click.UsageError("--html needs a file name when the game comes from stdin")
    page = Path(html) if html else Path(file).with_suffix(".html")
    if page.is_dir() or (out and page.resolve() == out.resolve()):
        raise click.UsageError(f"--html needs a file of its own, not {page}")
    return page


def _prepare(engine: HubEngine, variant: Variant) -> None:
    from rich.console import Console

    with Console(stderr=True).status("Starting the engine. Its first start takes about 20 seconds."):
        engine.prepare(variant)


def _print_json(game: Game, engine: HubEngine, limit: Limit, count: int) -> None:
    infos = engine.best_lines(game, limit, count) if game.legal_moves() else []
    lines = [
        line_data(game.position, replace(info, score=info.score and info.score.white())) for info in infos
    ]
    click.echo(json.dumps({"variant": game.variant.name, "fen": game.fen(), "lines": lines}))


def _print_lines(game: Game, engine: HubEngine, limit: Limit, count: int) -> None:
    position = game.position
    click.echo(f"{position}\n\n{game.variant.title}, {game.turn.title()} to move.")
    if outcome := game.outcome():
        click.echo(f"{outcome}.")
        return
    _prepare(engine, game.variant)
    click.echo(f"Scores are in men, for {game.turn.title()}.\n")
    for line in engine.best_lines(game, limit, count):
        score = "no score" if line.score is None else "draw" if line.score.is_draw else str(line.score)
        click.echo(score if line.depth is None else f"{score} (depth {line.depth})")
        # A no-break space keeps each number with its move.
        moves = numbered(position, line.pv, first_ply(position)).replace(". ", ".\xa0")
        for row in textwrap.wrap(moves, _LINE_WIDTH, break_on_hyphens=False):
            click.echo("    " + row.replace("\xa0", " "))


def _json_line(entry: Entry, moves: Sequence[ReviewedMove], error: str | None) -> bytes:
    data = {"game": entry.number, "error": error, **review_data(entry.replay.game, moves)}
    return f"{json.dumps(data)}\n".encode()


class _Reviewer:
    def __init__(self, games: GameFiles, engine: HubEngine, limit: Limit, lines: int, as_json: bool) -> None:
        self._games, self._engine, self._limit = games, engine, limit
        self._lines, self._as_json = lines, as_json
        self._method = method(f"{engine.name} {engine.version}".strip(), limit)

    def write(self, only: int | None, output: IO[bytes], page: IO[bytes] | None) -> None:
        """Games that are finished are kept, even if the engine fails or the user has had enough."""
        reviews: list[tuple[PdnGame, Sequence[ReviewedMove]]] = []
        written = 0
        try:
            for entry in self._chosen(only):
                moves = self._write_game(entry, output)
                written += 1
                if page and moves:
                    reviews.append((entry.replay.game, moves))
        except (EngineError, KeyboardInterrupt) as error:
            if not written:
                raise
            self._games.fault(
                f"after game {written}", f"{str(error) or 'interrupted'}; the rest are LEFT OUT"
            )
        if not written or (page and not reviews):
            raise click.ClickException("there is no game to review")
        if page:
            page.write(review_page(reviews, self._method).encode())

    def _chosen(self, only: int | None) -> Iterator[Entry]:
        last = 0
        for entry in self._games:
            last = entry.number
            if only in (None, last):
                yield entry
            if only == last:
                return
        if only and last:
            raise click.BadParameter(f"the file ends with game {last}", param_hint="--game")

    def _write_game(self, entry: Entry, output: IO[bytes]) -> list[ReviewedMove]:
        record = entry.replay.game
        self._games.warn(entry)
        try:
            moves = self._review(entry, record.to_game())
            if self._as_json:
                output.write(_json_line(entry, moves, None))
            else:
                output.write(format_pdn(annotated(record, moves, self._method)).encode())
        except PdnError as error:
            if self._as_json:
                self._games.fault(entry, str(error))
                output.write(_json_line(entry, [], str(error)))
            else:
                self._games.copy_as_it_is(entry, error, output)
            return []
        finally:
            output.flush()
        if record.setups:
            tell(f"{entry}: warning: the review stops where the board is set up anew")
        summary = f"{tally(moves)} {accuracies(moves)}".strip()
        tell(f"{entry}: {summary if moves else 'it has no moves: try --fen for its position'}")
        return moves

    def _review(self, entry: Entry, game: Game) -> list[ReviewedMove]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        if not game.ply:
            return []
        _prepare(self._engine, game.variant)
        console = Console(stderr=True)
        return list(
            track(
                Review(game, self._engine, self._limit, self._lines),
                escape(one_line(str(entry))),
                total=game.ply,
                console=console,
                transient=True,
                disable=not console.is_terminal,
            )
        )
