"""The games of a file, a folder or a text, by their numbers."""

from __future__ import annotations

import io
import os
import sqlite3
import time
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np

from crownhead.engine import VARIANTS, CrownheadError, Game, Position, Variant
from crownhead.engine.files import replacing
from crownhead.engine.search import Steps, finish
from crownhead.protocol import PdnError, PdnGame, format_pdn, parse_pdn
from crownhead.protocol.pdn import RESULTS, Span, read_alone, skim_spans, stated_start, text_blocks

from .answers import Exploration, GameRow, Place
from .catalogue import Catalogue, ChangedError, cause_of
from .exploring import explore, rows_of
from .hits import Hits
from .positions import DAMAGED, WARNED
from .query import Query
from .readers import cores
from .reading import bytes_of

_TRIES = 3
_TERMINATORS = (
    "*",
    *(f"{space}{result}" for space in " \n" for style in RESULTS.values() for result in style),
)
_PAUSE_SECONDS = 0.005


class Database:
    """A PDN file, or all those in a folder. Its index is kept in the cache, and only changes are read again.

    `processes` is how many children read a large file: by default one for each core, and with 0 none.
    With `wait=False` nothing is read until `advance`, and the answers are those of the games read so far.
    """

    def __init__(
        self,
        source: str | os.PathLike[str] | bytes,
        *,
        encoding: str | None = None,
        processes: int | None = None,
        wait: bool = True,
        keep: bool = True,
    ) -> None:
        self._keep = keep
        """Without it the index stays in memory, and nothing is left in the cache."""
        self.path = None if isinstance(source, bytes) else Path(source).absolute()
        self._catalogue = Catalogue(
            source if isinstance(source, bytes) else Path(source).absolute(), encoding
        )
        self._processes = cores() if processes is None else processes
        self._building: Steps[None] | None = None
        self.edition = 0
        """It rises whenever the numbers of the games may have changed."""
        self.refresh(wait=wait)
        if wait and self.faults and not len(self):
            self.close()
            raise CrownheadError(f"cannot read {self.path or 'the text'}: {self.faults[0]}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._catalogue.games)

    def __repr__(self) -> str:
        return f"<Database of {len(self):,} games>"

    @property
    def faults(self) -> list[str]:
        """Why a file, or the rest of one, could not be read. A damaged game is only marked as such."""
        return self._catalogue.faults

    @property
    def is_readable(self) -> bool:
        """Whether it is PDN at all: some game has a move, or at least half of them are sound."""
        games = self._catalogue.games
        return bool(len(self) and (games["plies"].any() or np.mean(games["flags"] & DAMAGED > 0) <= 0.5))

    @property
    def variant(self) -> Variant | None:
        """That of most games."""
        return VARIANTS[np.bincount(self._catalogue.games["variant"]).argmax()] if len(self) else None

    @property
    def progress(self) -> float | None:
        """How much of what is new has been read, from 0 to 1, or None when it is done."""
        return None if self._building is None else min(self._catalogue.share_read, 1.0)

    def refresh(self, *, wait: bool = True) -> None:
        """Take in whatever has changed on disk."""
        self.stop()
        self._start_again()
        self._building = self._build()
        while wait and self.progress is not None:
            if not self.advance(1):
                time.sleep(_PAUSE_SECONDS)

    def advance(self, seconds: float) -> bool:
        """Read on for about so long. Returns whether there is more to do at once."""
        until = time.perf_counter() + seconds
        for can_go_on in self._building or ():
            if not can_go_on or time.perf_counter() > until:
                return can_go_on
        self._building = None
        return False

    def stop(self) -> None:
        """End the reading, and its children. What they have read is kept."""
        if self._building:
            self._building.close()
        self._building = None

    def close(self) -> None:
        self.stop()
        self._catalogue.index.close()

    def explore(self, game: Game | Position, query: Query | str = "", *, latest: int = 10) -> Exploration:
        """What was played in a position, by any order of moves, in the games that a query finds."""
        position = game.position if isinstance(game, Game) else game
        with self._catalogue.asking():
            return explore(self._catalogue, position, _parsed(query), latest)

    def find(self, query: Query | str = "", *, sort: str = "number", descending: bool = False) -> list[int]:
        """The numbers of the games that a query finds."""
        finish((hits := self.search(query, sort=sort, descending=descending)).steps)
        return list(hits)

    def search(self, query: Query | str = "", *, sort: str = "number", descending: bool = False) -> Hits:
        """As `find`, a step at a time."""
        return Hits(self._catalogue, _parsed(query), sort, descending)

    def rows(self, numbers: Iterable[int]) -> list[GameRow]:
        """The players, result, event and year of these games."""
        with self._catalogue.asking():
            return rows_of(self._catalogue, map(self._place_of, numbers))

    def game(self, number: int) -> PdnGame:
        """With all its notes, as `read_pdn` gives it. Games are numbered from 1."""
        text, record = self.text(number), self._catalogue.games[number - 1]
        line, variant = (
            self._catalogue.part_of(number - 1).line + int(record["line"]),
            VARIANTS[record["variant"]],
        )
        # Alone, a game may be in doubt where its neighbours left none.
        game = read_alone(text, line, None if record["flags"] & WARNED else variant)
        game = game if game.variant is variant else read_alone(text, line, variant)
        return game if game.variant is variant or not text else next(parse_pdn(text, variant))

    def text(self, number: int) -> str:
        """A game as its file has it."""
        start, end = self.place(number).span
        part = self._catalogue.part_of(number - 1)
        if isinstance(part.source, Path) and self._catalogue.has_changed(part.source):
            raise ChangedError(f"{part.source.name} has changed since it was read")
        return "".join(text_blocks(io.BytesIO(bytes_of(part.source, start, end - start)), part.file.encoding))

    def export(self, numbers: Iterable[int], path: str | os.PathLike[str]) -> None:
        """Write these games to a new file in UTF-8, which replaces any other once it is whole."""
        finish(self.export_in_steps(numbers, Path(path)))

    def export_in_steps(self, numbers: Iterable[int], path: Path) -> Steps[None]:
        sources = {part.source for part in self._catalogue.parts if isinstance(part.source, Path)}
        if path.exists() and any(path.samefile(source) for source in sources):
            raise CrownheadError("the games come from that file: choose another")
        with replacing(path.resolve()) as file:
            for number in numbers:
                file.write(self.standing_alone(number).encode())
                yield True

    def standing_alone(self, number: int) -> str:
        """As it was written, with the rules and the end that its old neighbours made clear."""
        text = self.text(number).replace("\r\n", "\n")
        written = next((game for game, _ in skim_spans(text.encode())), None)
        [row] = self.rows([number])
        if written and not row.damaged and not (text.startswith("[") and stated_start(written)):
            with suppress(PdnError):
                return format_pdn(self.game(number)).rstrip() + "\n\n"
        return f"{text}\n\n" if not text or text.endswith(_TERMINATORS) else f"{text}\n*\n\n"

    def place(self, number: int) -> Place:
        record, part = self._catalogue.games[self._place_of(number)], self._catalogue.part_of(number - 1)
        span = Span(part.piece.start + int(record["start"]), part.piece.start + int(record["end"]))
        return Place(part.source if isinstance(part.source, Path) else None, part.file.digest, span)

    def number_at(self, place: Place) -> int | None:
        """That of the game there, if it has been read and its file is still the same."""
        for part in self._catalogue.parts:
            if part.piece.start <= place.span.start < part.piece.start + part.piece.size:
                numbers = range(part.first + 1, min(part.first + (part.games or 0), len(self)) + 1)
                if part.file.digest == place.digest and place.path in (None, part.source):
                    at = bisect_left(numbers, place.span, key=lambda number: self.place(number).span)
                    return next(
                        (number for number in numbers[at : at + 1] if self.place(number) == place), None
                    )
        return None

    def has_changed(self, path: Path | None = None) -> bool:
        """Whether this file of the folder, or else the one file, is no longer what was read."""
        path = path or self.path
        return bool(path and not os.path.isdir(path) and self._catalogue.has_changed(path))  # noqa: PTH112

    def _place_of(self, number: int) -> int:
        if not 1 <= number <= len(self):
            raise IndexError(f"there is no game {number}: the database has {len(self):,}")
        return number - 1

    def _start_again(self) -> None:
        self._catalogue.clear()
        self.edition += 1

    def _build(self) -> Steps[None]:
        catalogue, keep = self._catalogue, self._keep
        for tries_left in reversed(range(_TRIES)):
            try:
                yield from catalogue.build(self._processes, keep=keep)
                return
            except (CrownheadError, sqlite3.Error) as error:
                is_damage = type(error) is sqlite3.DatabaseError
                if is_damage:
                    catalogue.discard_index()
                elif isinstance(error, sqlite3.Error) and not catalogue.index.path:
                    keep = False  # It could not even be opened.
                elif not isinstance(error, ChangedError):
                    tries_left = 0
                if not tries_left:
                    catalogue.faults.append(cause_of(error))
                    return
            self._start_again()


def _parsed(query: Query | str) -> Query:
    return Query.parse(query) if isinstance(query, str) else query
