"""The value of each move in a game's last position, by the tables alone."""

from collections.abc import Callable

from ... import compiler
from ...endgames.library import Library
from ...errors import DataFileError
from ...kernels.endgame_lines import follow_tables
from ...kernels.endgames import MAX_PIECES
from ...kernels.root import list_root_moves
from ...kernels.state import MAX_MOVES
from ...rules.game import Game
from ..results import Info, Score
from .table_root import table_lines
from .worker import Worker


class Prober:
    def __init__(self, library: Library, on_compile: Callable[[], None] | None = None) -> None:
        compiler.load(list_root_moves, follow_tables, on_compile=on_compile)
        self._library = library
        self._workers: dict[str, Worker] = {}

    def moves(self, game: Game) -> list[Info]:
        """Each legal move's score and line, best first, under the game's draw rules and counters."""
        if game.draw_rules not in self._workers:
            self._workers[game.draw_rules] = Worker(game.variant, game.draw_rules)
        worker = self._workers[game.draw_rules]
        self._library.lend(worker, game.draw_rules)
        worker.set_root(game)
        lines = table_lines(worker, MAX_MOVES)
        if lines is None:
            pieces = len(game.position.pieces())
            raise DataFileError(
                f"the position has {pieces} pieces, and no table has more than {MAX_PIECES}"
                if pieces > MAX_PIECES
                else "the tables for this position are not built: run "
                f"crownhead tables build --variant {game.variant.name} --pieces {pieces}"
            )
        return [
            Info(score=Score(line.score / 100), pv=line.moves, multipv=rank)
            for rank, line in enumerate(lines, 1)
        ]
