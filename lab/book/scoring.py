"""A score for every move of a position, from our search."""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from crownhead.engine import Game, Info, Limit, Move, Position
from crownhead.engine.book import MAN, BookMove
from crownhead.engine.search import MAX_MULTIPV, SearchControl, Settings
from crownhead.engine.search.driver import Thinker, load_search

_GLANCE_SHARE = 0.15
_CANDIDATE_MARGIN = MAN // 4
_TABLE_BITS = range(14, 25)


class Scorer:
    """Safe to use from many threads. A position's scores depend only on the nodes and the network."""

    def __init__(
        self, nodes: int, network: Path | None, on_compile: Callable[[], None] | None = None
    ) -> None:
        load_search(on_compile)
        bits = min(max(nodes.bit_length() - 1, _TABLE_BITS[0]), _TABLE_BITS[-1])
        self.nodes, self._settings = nodes, Settings(table_bits=bits, network=network, book=False)
        self._control, self._local = SearchControl(), threading.local()

    def stop(self) -> None:
        """End the running searches. Their scores are then worthless."""
        self._control.stop()

    def score(self, position: Position) -> list[BookMove]:
        """A glance at all the moves, then most of the nodes for those that could be best."""
        legal, glance_nodes = position.legal_moves(), round(self.nodes * _GLANCE_SHARE)
        glance = self._search(position, len(legal), glance_nodes)
        top = max(each.score for each in glance.values())
        candidates = sum(top - each.score < _CANDIDATE_MARGIN for each in glance.values())
        deep = self._search(position, candidates, self.nodes - glance_nodes)
        scores = [each.score for each in deep.values()]
        # The others must not pass for close to the best on the strength of a glance.
        ceiling = min(*scores, max(scores) - _CANDIDATE_MARGIN)
        rest = {move: each._replace(score=min(each.score, ceiling)) for move, each in glance.items()}
        found = rest | deep
        return [found[move]._replace(move=move) for move in legal if move in found]

    def _search(self, position: Position, lines: int, nodes: int) -> dict[Move, BookMove]:
        """The lines of the last whole iteration, since scores from different depths do not compare."""
        if not hasattr(self._local, "thinker"):
            self._local.thinker = Thinker()
        self._local.thinker.new_game()
        by_depth: dict[int, dict[Move, BookMove]] = {}

        def note(info: Info) -> None:
            assert info.depth is not None and info.score is not None
            each = BookMove(info.pv[0], round(info.score.men * MAN), info.depth)
            by_depth.setdefault(info.depth, {})[each.move] = each

        settings = replace(self._settings, multipv=min(lines, MAX_MULTIPV))
        game = Game.from_position(position)
        self._local.thinker.think(game, Limit(nodes=nodes), settings, self._control, note, analysis=True)
        return max(reversed(by_depth.values()), key=len)
