"""The value of each move in a game's last position, by the tables alone."""

from collections.abc import Callable

from ... import compiler
from ...constants import MAX_ENDGAME_PIECES, PROVEN_UNITS_PER_MAN
from ...endgames.ending import Ending, WdlEnding
from ...endgames.library import Library
from ...errors import DataFileError
from ...kernels.endgame_lines import follow_tables
from ...kernels.endgames import MISSING
from ...kernels.root import list_root_moves
from ...kernels.state import MAX_MOVES
from ...kernels.wdl import root_move_result
from ...rules.game import Game
from ...rules.pieces import Move
from ...rules.position import Position, after, material_of
from ..results import Info, Score
from .table_root import table_lines
from .worker import Line, Worker


class Prober:
    """Answers for positions that the library's tables hold, with no search."""

    def __init__(self, library: Library, on_compile: Callable[[], None] | None = None) -> None:
        compiler.load(list_root_moves, follow_tables, on_compile=on_compile)
        self._library = library
        self._workers: dict[str, Worker] = {}

    def moves(self, game: Game) -> list[Info]:
        """Each legal move's score and line, best first, under the game's draw rules and counters."""
        infos = []
        for rank, line in enumerate(self._lines(game, MAX_MOVES), 1):
            score = Score(line.score / PROVEN_UNITS_PER_MAN, side=game.turn, is_draw=line.score == 0)
            position, pv = game.position, []
            for move in line.moves:
                pv.append(position.resolve(move))
                position = after(position, pv[-1])
            infos.append(Info(score=score, pv=tuple(pv), multipv=rank))
        return infos

    def scores(self, game: Game) -> dict[Move, int]:
        """Each legal move's score in the search's units, best first. No line is followed to its end."""
        return {line.moves[0]: line.score for line in self._lines(game, 0)}

    def _lines(self, game: Game, followed: int) -> list[Line]:
        if game.draw_rules not in self._workers:
            self._workers[game.draw_rules] = Worker(game.variant, game.draw_rules)
        worker = self._workers[game.draw_rules]
        worker.use_endgames(self._library, game.draw_rules)
        worker.set_root(game)
        lines = table_lines(worker, followed)
        if lines is None:
            raise _why_no_table(game.position, Ending)
        return lines


def wdl_results(
    library: Library, game: Game, on_compile: Callable[[], None] | None = None
) -> dict[Move, int]:
    """Each legal move's result by win-draw-loss tables, best first: 1, 0 or -1 if no draw limit is called."""
    compiler.load(list_root_moves, root_move_result, on_compile=on_compile)
    worker = Worker(game.variant)
    worker.use_wdl(library)
    worker.set_root(game)
    results = dict(zip(map(game.position.resolve, worker.root_moves()), worker.wdl_results(), strict=True))
    if MISSING in results.values():
        raise _why_no_table(game.position, WdlEnding)
    return dict(sorted(results.items(), key=lambda item: -item[1]))


def _why_no_table(position: Position, kind: type[Ending]) -> DataFileError:
    variant, pieces = position.variant, len(position.pieces())
    if not kind.of(variant, material_of(position)).has_table:
        return DataFileError(f"{variant.title} has tables only for endings of kings alone")
    if pieces > MAX_ENDGAME_PIECES:
        return DataFileError(
            f"the position has {pieces} pieces, and no table has more than {MAX_ENDGAME_PIECES}"
        )
    return DataFileError(
        "the tables for this position are not built: run "
        f"crownhead tables build --variant {variant.name} --pieces {pieces}{kind.flag}"
    )
