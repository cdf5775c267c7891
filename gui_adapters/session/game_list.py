"""The games of a PDN file. They are read on a thread, and can be searched while the rest are still coming."""

from __future__ import annotations

import queue
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from crownhead.engine import CrownheadError
from crownhead.engine.text import counted

from ..saving.game_files import FiledGame, read_games

MAX_ROWS = 2000
SEARCH_SECONDS = 0.03
"""The longest that one step of a search holds up the view."""
PATIENCE_SECONDS = 0.5
"""A file with one game is read by then, and opens with no list."""


@dataclass(frozen=True)
class ListedGame:
    number: int
    """Its place in the file, from 1."""
    white: str
    black: str
    result: str
    event: str
    spoken: str


class GameList:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.games: list[FiledGame] = []
        self.fault: str | None = None
        """None while the file is being read. Then what went wrong, which may be nothing."""
        self.worth_showing = self._closed = False
        self._began = time.monotonic()
        self._arrivals: queue.SimpleQueue[FiledGame | str] = queue.SimpleQueue()
        """Games, and last of all the fault."""
        self.search("")
        threading.Thread(target=self._read, name="game list", daemon=True).start()

    @property
    def leaves_no_choice(self) -> bool:
        """Whether the file has been read, and has no game, or one and nothing wrong."""
        return self.fault is not None and (not self.games or (len(self.games) == 1 and not self.fault))

    def search(self, query: str) -> None:
        """List only the games with all these words in their tags or number. `advance` finds them."""
        self.query, self._searched = query, 0
        self.rows: list[ListedGame] = []

    def advance(self) -> bool:
        """Take in the games that have been read, and search on. Returns whether there is news."""
        before = self._progress()
        for _ in range(self._arrivals.qsize()):
            arrival = self._arrivals.get()
            if isinstance(arrival, str):
                self.fault = arrival
            else:
                self.games.append(arrival)
        self._list_matches()
        self.worth_showing = len(self.games) > 1 or time.monotonic() - self._began > PATIENCE_SECONDS
        return self._progress() != before

    def summary(self) -> str:
        text = f"{counted(len(self.games), 'game')} in {self.path.name}"
        text += ", and reading on." if self.fault is None else f": {self.fault}." if self.fault else "."
        if len(self.rows) == MAX_ROWS:
            text += f" The first {MAX_ROWS:,} are shown: search for others."
        return text

    def close(self) -> None:
        self._closed = True

    def _progress(self) -> object:
        return len(self.games), len(self.rows), self.fault, self.worth_showing

    def _list_matches(self) -> None:
        words, until = self.query.casefold().split(), time.monotonic() + SEARCH_SECONDS
        while self._searched < len(self.games) and len(self.rows) < MAX_ROWS and time.monotonic() < until:
            game = self.games[self._searched]
            self._searched += 1
            text = " ".join((str(self._searched), *game.tags.values())).casefold()
            if all(word in text for word in words):
                self.rows.append(_listed(self._searched, game))

    def _read(self) -> None:
        try:
            for game in read_games(self.path):
                if self._closed:
                    return
                self._arrivals.put(game)
            self._arrivals.put("")
        except CrownheadError as error:
            self._arrivals.put(str(error))
        except OSError as error:
            self._arrivals.put((error.strerror or str(error)).lower())


def _listed(number: int, game: FiledGame) -> ListedGame:
    result = "damaged" if game.fault else game.tag("Result")
    event = f"{game.tag('Event')} {game.tag('Date')[:4]}".strip()
    spoken = f"{game.title}, {result}. {event}."
    return ListedGame(number, game.tag("White"), game.tag("Black"), result, event, spoken)
