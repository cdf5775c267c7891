"""From a game and a limit to a move, by book, tables or search. Importing this loads NumPy."""

import math
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...book import Book, book_path
from ...constants import DECISIVE, MAX_DEPTH, PROVEN_UNITS_PER_MAN
from ...endgames import Library, WdlEnding
from ...kernels.state import MAX_EVALUATION
from ...network import Network, load_network
from ...rules.draws import DrawRules
from ...rules.game import Game
from ...rules.pieces import Move
from ...rules.position import Position
from ...rules.variants import Variant
from ..control import SearchControl
from ..levels import FULL, Level
from ..limit import Limit
from ..results import Decision, Info, Score
from ..settings import Settings
from ..steps import Steps, finish
from ..time_allocation import DEFAULT_SECONDS, budget
from .deepening import Plan
from .handicap import Handicap
from .table_root import best_lines
from .transpositions import Transpositions
from .worker import Line, Worker, load_search

_LARGEST_EVALUATION_MEN = DECISIVE / PROVEN_UNITS_PER_MAN - 1
_SHALLOW_TABLE_BITS = 15


class Thinker:
    """Holds the table and the threads' state between searches. One search runs at a time.

    A `sliced` one starts no thread and never waits: it has one worker, and searches only as it is stepped.
    """

    def __init__(self, on_compile: Callable[[], None] | None = None, *, sliced: bool = False) -> None:
        load_search(on_compile)
        self._sliced = sliced
        self._workers: list[Worker] = []
        self._table: Transpositions | None = None
        self._prepared: tuple[Variant, DrawRules, Path | None, Mapping[str, int]] | None = None
        self._network: Network
        self._book: Book | None = None
        self._book_path: Path | None = None
        self._endgames: Library | None = None
        self._wdl: Library
        self.faults: list[str] = []
        """Why files were left unused. The caller reports and removes each."""
        self._table_is_used = False
        self._proven_draws: set[Move] = set()
        self._shallow_table = Transpositions(_SHALLOW_TABLE_BITS)
        self._repeatable_root: Position | None = None
        """Where the last search began, if all that it left behind would be the same another time."""

    def prepare(self, variant: Variant, draw_rules: DrawRules, settings: Settings) -> None:
        """Load the network and make the table and workers, so that the clock need not wait for them."""
        wanted = (variant, draw_rules, settings.network, settings.tuning)
        if wanted != self._prepared:
            self._network = load_network(variant, settings.network)
            self._prepared, self._workers = wanted, []
            self.new_game()
        if (path := book_path(variant, settings)) != self._book_path:
            self._book, self._book_path = Book.read(path) if path else None, path
        if not (self._endgames and self._endgames.serves(variant, settings.endgame_pieces)):
            self._endgames = Library.open(variant, settings.endgame_pieces)
            self._wdl = Library.open(variant, settings.endgame_pieces, WdlEnding)
            self.faults += self._endgames.faults + self._wdl.faults
            self.new_game()
        if self._table is None or self._table.bits != settings.table_bits:
            self._table, self._workers = None, []  # Free the old table first.
            self._table = Transpositions(settings.table_bits)
        del self._workers[settings.threads :]
        while len(self._workers) < (1 if self._sliced else settings.threads):
            worker = Worker(variant, draw_rules)
            worker.sliced = self._sliced
            worker.use_network(self._network)
            worker.tune(**settings.tuning)
            self._workers.append(worker)

    def new_game(self) -> None:
        """Forget all earlier searches."""
        if self._table and self._table_is_used:
            self._table.clear()
        for worker in self._workers:
            worker.forget()
        self._table_is_used, self._repeatable_root = False, None

    def think(
        self,
        game: Game,
        limit: Limit,
        settings: Settings,
        control: SearchControl,
        report: Callable[[Info], None],
        *,
        analysis: bool = False,
    ) -> Decision:
        """All of `think_in_steps` at once."""
        return finish(self.think_in_steps(game, limit, settings, control, report, analysis=analysis))

    def think_in_steps(
        self,
        game: Game,
        limit: Limit,
        settings: Settings,
        control: SearchControl,
        report: Callable[[Info], None],
        *,
        analysis: bool = False,
        root_moves: Sequence[Move] = (),
    ) -> Steps[Decision]:
        """Search until a limit or `control` ends it. With `analysis` the level is ignored.

        Given legal `root_moves`, it searches only those, and uses no book.
        """
        level = FULL if analysis else settings.level
        self.prepare(game.variant, game.draw_rules, settings)
        chance = random.Random(f"{settings.seed} {game.ply} {game.position.cells}" if settings.seed else None)
        if not (analysis or root_moves) and (advice := self._book_lines(game, limit, settings, chance)):
            for info in advice:
                report(info)
            return (yield from self._decide(advice[0], limit, control))
        leader = self._set_root(game, limit, settings, level)
        if not leader.root_move_count:
            return Decision(move=None)
        for worker in self._workers if root_moves else ():
            worker.keep_only(list(dict.fromkeys(root_moves)))
        self._proven_draws = leader.proven_draws()
        if chance.random() < level.random_share:
            leader.keep_only([chance.choice(leader.root_moves())])
        handicap = Handicap(level, game.position, chance)

        published: list[Line] = []

        def publish(lines: list[Line], first_rank: int = 1) -> None:
            published[:] = lines
            for rank, line in zip(range(first_rank, settings.multipv + 1), lines, strict=False):
                report(self._info(line, rank, control))

        plan = _plan(limit, settings, level, max(settings.multipv, handicap.lines), analysis)
        workers = self._workers if level.depth is None else self._workers[:1]
        lines = yield from best_lines(workers, plan, control, publish)
        if control.stopped:
            self._repeatable_root = None
        lines = lines or [Line(0, 0, (leader.root_move(0),))]
        chosen = handicap.choose(lines, self._network.units_per_man)
        info = self._info(chosen, 1, control)
        if chosen is not lines[0] or lines != published or leader.aborted:
            report(info)
            publish(lines[lines.index(chosen) + 1 :], first_rank=2)
        return (yield from self._decide(info, limit, control))

    def _book_lines(self, game: Game, limit: Limit, settings: Settings, chance: random.Random) -> list[Info]:
        if not (self._book and settings.book) or settings.level.varied or limit.infinite:
            return []
        self._book.require(game.variant, self._book_path)
        # A node limit must repeat, so then only a seed varies the choice.
        varies = settings.seed or not limit.nodes
        lines = self._book.advise(game, settings, chance if varies else None)
        # Clients hold a depth beyond their limit to be a fault.
        deepest = _deepest(limit, settings.level)
        return [replace(line, depth=min(line.depth or deepest, deepest)) for line in lines]

    def _set_root(self, game: Game, limit: Limit, settings: Settings, level: Level) -> Worker:
        assert self._table is not None and self._endgames is not None
        if level.depth:
            # A level is as strong as its depth only if no deeper search, such as a hint, helps it.
            table, self._repeatable_root = self._shallow_table, None
            table.clear()
            self._workers[0].forget()
        else:
            # A node limit promises the same answer every time, so only the same game may leave traces.
            repeatable = limit.nodes and settings.threads == 1 and not _is_timed(limit)
            if repeatable and self._repeatable_root not in game.positions[-3:-1]:
                self.new_game()
            table, self._table_is_used = self._table, True
            self._repeatable_root = game.position if repeatable else None
        table.grow_older()
        for worker in self._workers:
            worker.use_table(table)
            worker.use_endgames(self._endgames, game.draw_rules, probing=not level.varied)
            worker.use_wdl(self._wdl, probing=not level.varied)
            worker.set_root(game, exact_counters=settings.exact_counters)
        return self._workers[0]

    def _info(self, line: Line, rank: int, control: SearchControl) -> Info:
        mean_depth = self._workers[0].mean_depth
        if abs(line.score) > MAX_EVALUATION:
            men = line.score / PROVEN_UNITS_PER_MAN
        else:
            men = math.copysign(
                min(abs(line.score) / self._network.units_per_man, _LARGEST_EVALUATION_MEN), line.score
            )
        return Info(
            depth=line.depth,
            mean_depth=float(line.depth) if mean_depth is None else mean_depth,
            score=Score(
                round(men, 2) + 0.0,
                is_draw=line.is_draw or (line.score == 0 and line.moves[0] in self._proven_draws),
                limit_may_draw=line.limit_may_draw,
            ),
            nodes=sum(worker.nodes for worker in self._workers),
            time=time.perf_counter() - control.started + control.pondered,
            pv=line.moves,
            multipv=rank,
        )

    def _decide(self, info: Info, limit: Limit, control: SearchControl) -> Steps[Decision]:
        """A pondering or infinite search holds its move back until it is asked for."""

        def is_due() -> bool:
            return control.stopped or not (control.pondering or limit.infinite)

        while self._sliced and not is_due():
            yield False
        with control.changed:
            control.changed.wait_for(is_due)
        return Decision(move=info.pv[0], ponder=next(iter(info.pv[1:]), None), info=info)


def _is_timed(limit: Limit) -> bool:
    return limit.move_time is not None or limit.time is not None


def _deepest(limit: Limit, level: Level) -> int:
    return min(limit.depth or MAX_DEPTH, level.depth or MAX_DEPTH, MAX_DEPTH)


def _plan(limit: Limit, settings: Settings, level: Level, lines: int, analysis: bool) -> Plan:
    unlimited = not (_is_timed(limit) or limit.depth or limit.nodes or limit.infinite)
    seconds = None if limit.infinite else level.seconds or (DEFAULT_SECONDS if unlimited else None)
    allowed = budget(limit, settings, seconds)
    return Plan(
        allowed,
        depth=_deepest(limit, level),
        nodes=limit.nodes,
        lines=lines,
        hurries=not (analysis or limit.infinite) and (allowed.most < math.inf or limit.nodes is not None),
    )
