"""Which positions to add next, and which of their moves to play, by a collection of games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from crownhead.engine import Move, Position, Variant
from crownhead.engine.book import BookMove, Page
from crownhead.engine.rules import after

from .tree import Tree


class Collection:
    """How often each move was played in each position, over the first plies of many games."""

    def __init__(self, variant: Variant, most_plies: int) -> None:
        self.games = 0
        self._start, self._most_plies = Position.start(variant), most_plies
        self._played: defaultdict[Position, Counter[Move]] = defaultdict(Counter)

    def add(self, moves: Iterable[Move]) -> None:
        """The legal moves of a game from the start position."""
        self.games += 1
        position = self._start
        for _, move in zip(range(self._most_plies), moves, strict=False):
            self._played[position][move] += 1
            position = after(position, move)

    def marked(self, position: Position, moves: Sequence[BookMove]) -> list[BookMove]:
        """The moves, wanted only if they were played."""
        return [each._replace(wanted=each.move in self._played.get(position, ())) for each in moves]

    def open_up(self, tree: Tree) -> None:
        """Let a book from fewer games play these games' moves too."""
        for position, page in tree.pages.items():
            played = self._played.get(position, Counter())
            moves = [each._replace(wanted=each.wanted or each.move in played) for each in page.moves]
            tree.pages[position] = Page(page.ply, moves)

    def missing(self, tree: Tree) -> Iterator[tuple[Position, int]]:
        """The games' positions just outside the book, most played first, each with its ply."""
        outside = {} if tree.pages else {self._start: 0}
        for position, page in tree.pages.items():
            for _, child in tree.branches(position):
                if child not in tree.pages and page.ply + 1 < self._most_plies:
                    outside.setdefault(child, page.ply + 1)
        found = [(position, ply) for position, ply in outside.items() if position in self._played]
        return iter(sorted(found, key=lambda pair: (-self._played[pair[0]].total(), pair[1], pair[0].cells)))
