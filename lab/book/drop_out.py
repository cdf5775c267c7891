"""Which positions to add next, by drop-out expansion.

T. Lincke, "Strategies for the Automatic Construction of Opening Books", Computers and Games 2000. A line's
cost grows with its length and with what its moves give away. The cheapest lines are extended first, so an
opponent can leave the book early only by a poor move.
"""

import heapq
import itertools
from collections.abc import Iterator

from crownhead.engine import Position, Score, Side
from crownhead.engine.book import MAN
from crownhead.engine.search import Settings

from .tree import Tree

# Costs are in hundredths of a man.
_PLY_COST = 4
_OWN_LOSS_WEIGHT = 4
"""The book's side plays only its best moves. Its others are looked at just in case they turn out better."""
_USUAL = Settings()


def drop_outs(tree: Tree, most_plies: int) -> Iterator[tuple[Position, int]]:
    """The positions just outside the book, most urgent first, each with its ply."""
    order, seen = itertools.count(), set()
    waiting = [(0, next(order), tree.start, 0, side) for side in Side]
    while waiting:
        cost, _, position, ply, book_side = heapq.heappop(waiting)
        if (position, book_side) in seen or ply >= most_plies:
            continue
        seen.add((position, book_side))
        if position not in tree.pages:
            if (position, book_side.opponent) not in seen and position.legal_moves():
                yield position, ply
            continue
        best = tree.value(position)
        for each, child in tree.branches(position):
            if not each.wanted or Score(each.score / MAN).is_decisive:
                continue
            loss = best - each.score
            may_be_played = ply < _USUAL.book_ply and loss <= _USUAL.book_margin
            if position.turn is book_side and not may_be_played:
                loss *= _OWN_LOSS_WEIGHT
            heapq.heappush(waiting, (cost + _PLY_COST + loss, next(order), child, ply + 1, book_side))
