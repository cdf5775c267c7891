"""Iterative deepening on one or more threads, or in slices, under a clock that the caller watches."""

import math
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from ...constants import DECISIVE, MAX_DEPTH, WIN
from ..control import SearchControl
from ..steps import Steps, finish
from ..time_allocation import Budget, patience
from .playing_on import TieBreak, leans_on_a_draw
from .worker import UNLIMITED, Line, Worker

_COARSE_TIMER_SECONDS = 0.02 if sys.platform == "win32" else 0
"""Windows can overshoot a wait on a lock by 16 ms, but not a sleep."""
_FINE_SLEEP_SECONDS = 0.0005
_SILENT_NODES = 400_000
"""A search that hurries is not reported on before this. Nobody could read it, and it costs 2 ms."""
_HASTY_NODES = 4000
"""These take under a millisecond, so the clock need not be asked whether another iteration may begin."""
_FORCED_MOVE_DEPTH = 6
_PLIES_BEYOND_A_WIN = 8


@dataclass(frozen=True)
class Plan:
    budget: Budget
    depth: int = MAX_DEPTH
    nodes: int | None = None
    lines: int = 1
    hurries: bool = False
    """End early when there is only one move, or the result is proven."""


class Deepening:
    """The first worker leads: it reports, and decides when to end. The others help through the table."""

    def __init__(
        self,
        workers: Sequence[Worker],
        plan: Plan,
        control: SearchControl,
        report: Callable[[list[Line]], None],
    ) -> None:
        self._workers, self._plan, self._control, self._report = workers, plan, control, report
        self._lines: list[Line] = []
        self._finished = False
        self._failure: BaseException | None = None

    def run(self) -> Steps[list[Line]]:
        """The best lines, best first. There is none if the search was stopped before it finished a move.

        They may not have been reported.
        """
        for worker in self._workers:
            worker.has_company = len(self._workers) > 1
            if self._plan.nodes is not None:
                worker.node_limit = min(worker.node_limit, -(-self._plan.nodes // len(self._workers)))
        if self._workers[0].sliced:
            yield from self._run_in_slices(self._workers[0])
        else:
            self._run_on_threads(*self._workers)
        for worker in self._workers:
            worker.require_no_overflow()
        return self._furthest_lines()

    def _furthest_lines(self) -> list[Line]:
        """A helper may have got further than the leader. It knows only one line, and breaks no ties."""
        lines, helpers = self._lines, self._workers[1:]
        if len(lines) != 1 or leans_on_a_draw(self._workers[0], lines[0].score):
            return lines
        found = [(worker, worker.line_so_far()) for worker in helpers]
        rivals = [line for worker, line in found if line and not leans_on_a_draw(worker, line.score)]
        # A proven win comes first, however shallow.
        return [max(lines + rivals, key=lambda line: (max(line.score, DECISIVE - 1), line.depth, line.score))]

    def _run_in_slices(self, worker: Worker) -> Steps[None]:
        for more in chain([True], self._iterate(worker)):
            yield more
            if self._seconds_left() <= 0:
                worker.stop()

    def _run_on_threads(self, leader: Worker, *helpers: Worker) -> None:
        threads = [threading.Thread(target=self._lead, args=(leader,), daemon=True)]
        threads += [threading.Thread(target=self._help, args=(each,), daemon=True) for each in helpers]
        try:
            for thread in threads:
                if thread is threads[0] or self._seconds_left() > 0:
                    thread.start()
            self._watch_clock()
        finally:
            self._stop_all()
            for thread in threads:
                if thread.ident is not None:
                    thread.join()
        if self._failure:
            raise self._failure

    def _stop_all(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _seconds_left(self) -> float:
        control = self._control
        if control.stopped or self._finished:
            return 0
        return (
            math.inf if control.pondering else control.started + self._plan.budget.most - time.perf_counter()
        )

    def _watch_clock(self) -> None:
        changed = self._control.changed
        with changed:
            while (left := self._seconds_left()) > _COARSE_TIMER_SECONDS:
                changed.wait(min(left - _COARSE_TIMER_SECONDS, 1.0))
        while (left := self._seconds_left()) > 0:
            time.sleep(min(left, _FINE_SLEEP_SECONDS))

    def _help(self, worker: Worker) -> None:
        depth, score = 1, 0
        while depth <= self._plan.depth and not worker.aborted:
            score = worker.deepen(depth, score, self._plan.depth, UNLIMITED)
            depth = worker.best_depth + 1

    def _lead(self, worker: Worker) -> None:
        try:
            finish(self._iterate(worker))
        except BaseException as error:
            self._failure = error
        with self._control.changed:
            self._finished = True
            self._control.changed.notify_all()

    def _iterate(self, worker: Worker) -> Steps[None]:
        depth, stable, tie_break = 0, 0, TieBreak(worker)
        while depth < self._plan.depth:
            before = self._lines
            found = yield from self._search_lines(worker, depth + 1)
            # Scores of two depths do not compare, so several lines change only all together.
            if not found or (worker.aborted and len(before) > 1):
                return
            found = self._lines = yield from tie_break.ranked(found, before)
            depth = found[0].depth
            if not self._plan.hurries or worker.nodes >= _SILENT_NODES:
                self._report(found)
            stable = stable + 1 if before and before[0].moves[0] == found[0].moves[0] else 0
            drop = before[0].score - found[0].score if before else 0
            if worker.aborted or self._is_enough(worker, found[0], patience(stable, drop)):
                return

    def _search_lines(self, worker: Worker, depth: int) -> Steps[list[Line]]:
        lines = self._lines
        # The tie-break's searches leave another line in the worker.
        if len(lines) == 1 and not leans_on_a_draw(worker, lines[0].score):
            unwatched = self._unwatched_nodes(worker)
            line = yield from worker.search_on(depth, lines[0].score, self._plan.depth, unwatched)
            return [line] if line and line.depth >= depth else []
        found = []
        for rank in range(min(self._plan.lines, worker.root_move_count)):
            expected = lines[rank].score if rank < len(lines) else 0
            if line := (yield from worker.search_line(rank, depth, expected)):
                found.append(line)
            if worker.aborted:
                break
        return sorted(found, key=lambda line: -line.score)

    def _unwatched_nodes(self, worker: Worker) -> int:
        """Until then nothing is to be reported or decided, so the iterations need not come back to Python."""
        if not self._plan.hurries or worker.root_move_count == 1:
            return 0
        return _SILENT_NODES if self._plan.budget.usual == math.inf else _HASTY_NODES

    def _is_enough(self, worker: Worker, best: Line, share_of_usual: float) -> bool:
        control = self._control
        if control.pondering:
            return False
        if self._plan.hurries:
            # Reductions can hide a shorter win, so the search goes well past the one that it has.
            proven = (
                abs(best.score) >= DECISIVE
                and best.depth >= 2 * (WIN - abs(best.score)) + _PLIES_BEYOND_A_WIN
            )
            if proven or (worker.root_move_count == 1 and best.depth >= _FORCED_MOVE_DEPTH):
                return True
        spent = time.perf_counter() - control.started + control.pondered
        return spent >= self._plan.budget.usual * share_of_usual
