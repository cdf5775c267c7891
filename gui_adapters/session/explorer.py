"""The opening explorer. Nobody asks it: while it is open, it follows the position on show."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from functools import partial

from crownhead.engine import CrownheadError, Game, Limit, Move, Position, Score
from crownhead.engine.search import MAX_ENDGAME_PIECES, Steps
from crownhead.lab.database import Exploration, Query, QueryError, book_scores
from crownhead.protocol import HubEngine

from ..saving.collection import Collection
from ..words import wording
from .engine_runner import EngineProfile, EngineRunner, EngineTask, Mailbox
from .game_list import NEWS_SECONDS
from .modes import Mode, OpenGame, Practising

LATEST_GAMES = 20
_SMALL_TABLE_BITS = 16


@dataclass(frozen=True)
class ExplorerFilter:
    """As it was typed."""

    player: str = ""
    colour: str = ""
    years: str = ""
    event: str = ""
    result: str = ""

    @classmethod
    def of(cls, query: Query) -> ExplorerFilter:
        colour = "white" if query.white else "black" if query.black else ""
        return cls(query.white or query.black or query.player, colour, query.years, query.event, query.result)

    def with_words(self, words: tuple[str, ...], collection: Collection) -> ExplorerFilter:
        """Each becomes the year, or part of the player or the event: the first of those that finds games."""
        made = self
        for word in words:
            readings = (
                replace(made, years=f"{made.years} {word}".strip()),
                replace(made, player=f"{made.player} {word}".strip()),
                replace(made, event=f"{made.event} {word}".strip()),
            )
            made = next((each for each in readings if each._finds_games_in(collection)), made)
        return made

    def covers(self, query: Query) -> bool:
        """Whether it has a place for every term of the search, but for the position on the board."""
        players = sum(map(bool, (query.player, query.white, query.black)))
        placed = all(word in self.text for word in query.words)
        return placed and players <= 1 and not (query.opening or query.pieces or query.material)

    def _finds_games_in(self, collection: Collection) -> bool:
        try:
            return bool(collection.games.find(self.text))
        except QueryError:
            return False

    @property
    def text(self) -> str:
        """The same as a search of the list."""
        terms = {
            self.colour or "player": self.player,
            "year": self.years,
            "event": self.event,
            "result": self.result,
        }
        values = {name: " ".join(value.replace('"', " ").split()) for name, value in terms.items()}
        return " ".join(
            f'{name}:"{value}"' if " " in value else f"{name}:{value}"
            for name, value in values.items()
            if value
        )


class Explorer:
    def __init__(self, profile: EngineProfile, mailbox: Mailbox) -> None:
        self.is_open = False
        self.collection: Collection | None = None
        self.filter = ExplorerFilter()
        self.visited: Mode | None = None
        """The study of a game that was opened from here, which lies over what was being explored."""
        self.position: Position | None = None
        """The one that the rest is about. None while nothing is on show."""
        self.found: Exploration | None = None
        self.error = ""
        self.book: dict[Move, Score] = {}
        self.verdicts: dict[Move, Score] = {}
        self.runner: EngineRunner | None = None
        self._profile, self._mailbox = replace(profile, command=None), mailbox
        self._node: object = None
        self._asked: object = None
        self._extent: object = None
        self._rested_until = 0.0

    def follow(self, mode: Mode) -> bool:
        """Returns whether its answer is new. It would give an exercise away, and so hides in practice."""
        if not (self.is_open and isinstance(mode, OpenGame)) or isinstance(mode, Practising):
            self.position = self._node = self._asked = None
            return False
        position = self.position = mode.cursor.position
        has_book = self._profile.has_files(position.variant)
        if (node := (mode.cursor.node.number, mode.record.game.draw_rules, has_book)) != self._node:
            self._node, self.book = node, book_scores(position) if has_book else {}
            self._ask_tables(mode)
        collection = self.collection
        asked, extent = (position, self.filter, collection), collection and collection.extent
        is_due = not collection or collection.is_read or time.monotonic() > self._rested_until
        if asked == self._asked and (extent == self._extent or not is_due):
            return False
        self._asked, self._extent, self._rested_until = asked, extent, time.monotonic() + NEWS_SECONDS
        try:
            query, self.error = Query.parse(self.filter.text), ""
            self.found = (
                collection.games.explore(position, query, latest=LATEST_GAMES) if collection else None
            )
        except CrownheadError as error:
            self.found, self.error = None, wording.sentence(str(error))
        return True

    def close(self) -> None:
        if self.runner:
            self.runner.close()

    def _ask_tables(self, mode: OpenGame) -> None:
        """Of an engine of its own, so that neither the game nor the analysis waits."""
        self.verdicts, position = {}, mode.cursor.position
        if self.runner:
            self.runner.cancel()
        if len(position.pieces()) <= MAX_ENDGAME_PIECES and position.legal_moves():
            self.runner = self.runner or EngineRunner(self._profile, self._mailbox, lambda _: None)
            self.runner.submit(position.variant, partial(self._probe, mode.cursor.so_far()))

    def _probe(self, game: Game, engine: HubEngine, task: EngineTask) -> Steps[None]:
        engine.configure({"tt-size": _SMALL_TABLE_BITS})
        count = len(game.position.legal_moves())
        lines = yield from engine.best_lines_in_steps(game, Limit(depth=1), count)
        verdicts = {line.pv[0]: line.score for line in lines if line.pv and line.score and line.score.verdict}
        task.finish(partial(setattr, self, "verdicts", verdicts if len(verdicts) == count else {}))
