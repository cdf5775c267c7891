"""Games to and from PDN files."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from crownhead.engine import DrawRules, Game, Position, Side
from crownhead.engine.files import write_atomically
from crownhead.lab.review import ReviewedMove, annotated
from crownhead.protocol import PdnError, PdnGame, format_pdn, read_pdn
from crownhead.protocol.pdn import known_tag, rescored, result_text

from .game_record import GameEnd, GameRecord
from .saved_format import write_routes

MAX_GAMES = 50_000
SET_UP_AGAIN = "the file sets the board up anew after these moves, and that part is left out"


@dataclass(frozen=True, slots=True)
class FiledGame:
    """A game's main line as text, which is small enough to keep a whole database in memory."""

    start: Position
    routes: str
    tags: dict[str, str]
    assumptions: tuple[str, ...]
    fault: str
    """What stopped the reader before the end of the game, if anything."""

    @property
    def notes(self) -> list[str]:
        return [*self.assumptions, *([f"The game stops at a fault, {self.fault}"] if self.fault else [])]

    def tag(self, name: str) -> str:
        """On one line, and empty if it is unknown."""
        return " ".join(self.tags.get(name, "").split())

    @property
    def title(self) -> str:
        first = self.start.variant.first_to_move
        return " against ".join(self.tag(side.title()) or side.title() for side in (first, first.opponent))

    def to_record(self, draw_rules: DrawRules) -> GameRecord:
        """People move both sides. A game that was over in the file is never counted."""
        game = Game.from_position(self.start, draw_rules=draw_rules)
        for route in self.routes.split():
            game.play(route)
        record = GameRecord(game, None, tags=self.tags)
        winners = {result_text(game.variant, winner): winner for winner in (*Side, None)}
        result = rescored(self.tags.get("Result", ""), game.variant.points_for_a_win)
        outcome = game.outcome()
        # American files differ on whose score comes first, so a win on the board outranks the tag.
        if (
            result in winners
            and not self.fault
            and not (outcome and outcome.winner in (*Side, winners[result]))
        ):
            record.declared = GameEnd(winners[result], "the file gives this result")
        record.counted = record.ending is not None
        return record


def read_games(path: Path) -> Iterator[FiledGame]:
    """Each game as it is read, damaged ones too. Raises `PdnError` past `MAX_GAMES`."""
    for count, game in enumerate(read_pdn(path)):
        if count == MAX_GAMES:
            raise PdnError(f"only the first {MAX_GAMES:,} games are listed")
        tags = {name: value for name, value in game.tags.items() if known_tag(game, name)}
        notes = [*game.warnings, *([SET_UP_AGAIN] if game.setups else [])]
        routes = write_routes(step.move for step in game.moves)
        yield FiledGame(game.start, routes, tags, tuple(notes), str(game.error or ""))


def save_game(path: Path, record: GameRecord, engine_name: str, review: Sequence[ReviewedMove] = ()) -> None:
    """Replace the file with this one game, whole or not at all."""
    tags = {name: value for name, value in record.tags.items() if name not in ("Result", "ResultFormat")}
    if not record.tags:
        tags = {"Event": "Casual game", "Date": datetime.date.today().strftime("%Y.%m.%d")}
        tags |= {side.title(): side.title() for side in Side}
    if record.player:
        tags[record.player.title()] = "Player"
        tags[record.player.opponent.title()] = f"{engine_name} ({record.strength})"
    game = PdnGame.from_game(record.game, tags)
    if ending := record.ending:
        game.set_result(ending.winner)
    write_atomically(path, format_pdn(annotated(game, review, engine_name)).encode())
