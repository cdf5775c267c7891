"""A search through a collection, which goes on while the rest of it is still being read."""

from __future__ import annotations

import re
import time
from dataclasses import dataclass

from crownhead.engine import Position
from crownhead.engine.text import counted
from crownhead.protocol.pdn import RESULTS

from ..saving.collection import Collection, FiledGame, key_of

MAX_ROWS = 1000
ROWS_A_STEP = 200
SEARCH_SECONDS = 0.015
"""The longest that one step of a search holds up the view."""
PATIENCE_SECONDS = 0.5
"""A file with one game is read by then, and opens with no list."""
NEWS_SECONDS = 0.25
_SQUARE = r"([a-j]?\d{1,2})"
_MOVE = re.compile(rf"(?:\d+\.+)?{_SQUARE}(?:[-x:]{_SQUARE})+")
_MOVE_NUMBER = re.compile(r"\d{1,3}\.+")


@dataclass(frozen=True)
class ListedGame:
    number: int
    """Its place in the file, from 1."""
    players: str
    """In the order of the result."""
    result: str
    event: str
    spoken: str


class GameList:
    def __init__(self, collection: Collection, wanted: int | None = None) -> None:
        self.collection, self.wanted = collection, wanted
        """`wanted` is a game to open as soon as it has been read."""
        self._began = self._told_at = time.monotonic()
        self._told: object = None
        self.worth_showing = False
        self.search("")

    @property
    def reading(self) -> bool:
        """Whether more rows may come, or more games be counted."""
        return self.collection.fault is None or self._has_more_to_search

    @property
    def _has_more_to_search(self) -> bool:
        return self._searched < len(self.collection.games) and len(self.rows) < MAX_ROWS

    def search(self, query: str, position: Position | None = None) -> None:
        """List the games that open with the query's moves, have its other words in their tags or number,
        and reach the position. `advance` finds them."""
        self.query, self.position, self._searched, self._told = query, position, 0, None
        self.rows: list[ListedGame] = []
        self._opening, self._words = "", []
        for word in query.casefold().split():
            if (move := _MOVE.fullmatch(word)) and not any(word in style for style in RESULTS.values()):
                self._opening += f"{move[1].lstrip('0')}-{move[2].lstrip('0')} "
            elif not _MOVE_NUMBER.fullmatch(word):
                self._words.append(word)

    def advance(self) -> bool:
        """Search on. Returns whether it is time to tell the view."""
        games, now = self.collection.games, time.monotonic()
        most = min(len(self.rows) + ROWS_A_STEP, MAX_ROWS)
        # Words leave few games to replay, so that search need not wait for the others.
        last = len(games) if self._words else self.collection.replayed
        while self._searched < last and len(self.rows) < most and time.monotonic() < now + SEARCH_SECONDS:
            self._searched += 1
            if self._matches(self._searched):
                self.rows.append(_listed(self._searched, self.collection.game(self._searched)))
        self.worth_showing |= (self.wanted is None and len(games) > 1) or now > self._began + PATIENCE_SECONDS
        progress = len(self.rows), self.reading, self.worth_showing
        if progress == self._told and not (self.reading and now > self._told_at + NEWS_SECONDS):
            return False
        self._told, self._told_at = progress, now
        return True

    def summary(self) -> str:
        collection = self.collection
        text = f"{counted(len(collection.games), 'game')} in {collection.name}"
        text += (
            ", and reading on."
            if collection.fault is None
            else f"{collection.fault and ': '}{collection.fault}."
        )
        if len(self.rows) == MAX_ROWS:
            return f"{text} The first {MAX_ROWS:,} are shown: search for others."
        found = f"{len(self.rows):,} found"
        if collection.fault is not None and self._has_more_to_search:
            found += f" in the first {self._searched:,}"
        return f"{text} {found}." if self.query.strip() or self.position else text

    def _matches(self, number: int) -> bool:
        if not self._has_words(number):
            return False
        game = self.collection.game(number)
        if not game.opening.startswith(self._opening):
            return False
        if self.position and (
            game.variant is not self.position.variant or key_of(self.position) not in game.positions
        ):
            return False
        # Replaying has dropped the tags that only describe the board.
        return self._has_words(number)

    def _has_words(self, number: int) -> bool:
        text = " ".join((str(number), *self.collection.games[number - 1].tags.values())).casefold()
        return all(word in text for word in self._words)


def _listed(number: int, game: FiledGame) -> ListedGame:
    result = "damaged" if game.fault else game.tags.get("Result", "")
    event, year = game.tags.get("Event", ""), re.search(r"\d{4}", game.tags.get("Date", ""))
    if year and year[0] not in event:
        event = f"{event} {year[0]}".strip()
    players = " – ".join(name or "?" for name in game.players) if any(game.players) else ""
    spoken = ", ".join(filter(None, (players and game.title, result, event))) or "A game without tags"
    return ListedGame(number, players, result, event, f"{spoken}.")
