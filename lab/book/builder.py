"""The building loop: choose positions, search them, back the scores up, and save."""

import itertools
import time
from collections.abc import Generator
from pathlib import Path

from crownhead.engine import VERSION, Position, Variant
from crownhead.engine.book import Book, BookMove
from crownhead.engine.files import write_atomically

from ..cluster import Workers
from .collection import Collection
from .drop_out import drop_outs
from .scoring import Scorer
from .tree import Tree

_SAVING_SECONDS = 10
_SAVING_SHARE = 0.05
"""A large book is saved less often, so that saving takes no more than this share of the time."""
_ROUND_SHARE = 0.06
"""Choosing walks the whole book, so each round adds a share of its size."""
_LEAST_ROUND = 4


class Builder:
    """Begins a book in the file, or goes on with the one that is there."""

    def __init__(self, path: Path, variant: Variant) -> None:
        self._path, self._variant = path, variant
        self.tree, self._cpu_seconds = Tree(variant), 0.0
        if path.exists():
            book = Book.read(path)
            book.require(variant, path)
            self.tree, self._cpu_seconds = Tree(variant, book.page), book.made.get("cpu_seconds", 0.0)
        self._next_save = 0.0

    def grow(
        self, scorer: Scorer, workers: Workers, positions: int, plies: int, games: Collection | None = None
    ) -> Generator[int, None, None]:
        """Yields the book's size as it grows to `positions`. However it ends, the work so far is saved."""
        tree = self.tree

        def search(job: tuple[Position, int]) -> tuple[Position, int, list[BookMove]]:
            return *job, scorer.score(job[0])

        if games:
            games.open_up(tree)
        began = time.process_time() - self._cpu_seconds
        try:
            while (room := positions - len(tree.pages)) > 0:
                tree.back_up()
                size = min(room, max(round(len(tree.pages) * _ROUND_SHARE), _LEAST_ROUND))
                jobs = list(itertools.islice(games.missing(tree) if games else drop_outs(tree, plies), size))
                if not jobs:
                    break
                for position, ply, moves in workers.run(search, jobs):
                    tree.add(position, ply, games.marked(position, moves) if games else moves)
                    self._cpu_seconds = time.process_time() - began
                    if time.monotonic() >= self._next_save:
                        self._save(scorer)
                    yield len(tree.pages)
        finally:
            scorer.stop()
            if tree.pages:
                self._save(scorer)

    def _save(self, scorer: Scorer) -> None:
        began = time.monotonic()
        self.tree.back_up()
        made = {
            "by": f"crownhead book build {VERSION}",
            "nodes": scorer.nodes,
            "cpu_seconds": round(self._cpu_seconds, 1),
        }
        write_atomically(self._path, Book.of(self._variant, self.tree.pages, made).to_bytes())
        now = time.monotonic()
        self._next_save = now + max(_SAVING_SECONDS, (now - began) / _SAVING_SHARE)
