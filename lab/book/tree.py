"""A book while it grows: the positions that can be reached from the start, and their backed-up scores."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from crownhead.engine import Position, Score, Variant
from crownhead.engine.book import MAN, BookMove, Page
from crownhead.engine.rules import after


class Tree:
    """A book file holds all of this, so it is also what a build resumes from."""

    def __init__(self, variant: Variant, stored: Callable[[Position], Page | None] = lambda _: None) -> None:
        self.start = Position.start(variant)
        self.pages: dict[Position, Page] = {}
        self._children: dict[Position, list[Position]] = {}
        waiting = [self.start]
        while waiting:
            position = waiting.pop()
            if position not in self.pages and (page := stored(position)):
                self.add(position, page.ply, page.moves)
                waiting += self._children[position]

    def add(self, position: Position, ply: int, moves: Sequence[BookMove]) -> None:
        self.pages[position] = Page(ply, moves)
        self._children[position] = [after(position, each.move) for each in moves]

    def branches(self, position: Position) -> Iterator[tuple[BookMove, Position]]:
        return zip(self.pages[position].moves, self._children[position], strict=True)

    def value(self, position: Position) -> int:
        return max(each.score for each in self.pages[position].moves)

    def back_up(self) -> None:
        """Give each move the score of the best play that the book has after it."""
        plies = self._plies()
        for position, ply in reversed(plies.items()):
            # A move back towards the start could close a circle, so it keeps its search's score.
            moves = [
                each._replace(score=_a_ply_earlier(self.value(child))) if plies.get(child, 0) > ply else each
                for each, child in self.branches(position)
            ]
            self.pages[position] = Page(ply, moves)

    def _plies(self) -> dict[Position, int]:
        """Each position's distance from the start, nearest first."""
        plies = {self.start: 0} if self.pages else {}
        waiting = deque(plies)
        while waiting:
            position = waiting.popleft()
            for child in self._children[position]:
                if child in self.pages and child not in plies:
                    plies[child] = plies[position] + 1
                    waiting.append(child)
        return plies


def _a_ply_earlier(score: int) -> int:
    if Score(score / MAN).plies is None:
        return -score
    return -score + (1 if score > 0 else -1)
