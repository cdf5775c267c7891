"""A search that is running in a Hub engine."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

from crownhead.engine import Decision, Info, Limit, Move, Position
from crownhead.engine.search import Steps, distinct_lines, finish

from ...errors import EngineOptionError, EngineProtocolError
from .link import Answers, HubLink
from .messages import read_decision, read_info, read_pairs


class Search:
    """Iterate over it for each `Info` as it comes. Leaving a `with` block stops it.

    It is made by a `HubEngine`. `stop` and `ponder_hit` are safe from any thread at any time: they never
    block, and never touch a later search.
    """

    def __init__(
        self,
        link: HubLink,
        position: Position,
        limit: Limit,
        *,
        pondering: bool,
        root_moves: Sequence[Move] = (),
    ) -> None:
        self._root_moves = root_moves
        self._link, self._position, self._limit = link, position, limit
        self._pondering, self._stopped = pondering, False
        self._answers = link.answers = Answers(started=time.perf_counter())
        if not pondering:
            self._start_clock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def __iter__(self) -> Iterator[Info]:
        while info := finish(self.next_info_in_steps()):
            yield info

    def next_info_in_steps(self) -> Steps[Info | None]:
        """The next `Info`, or None after the last."""
        answers = self._answers
        answers.streaming = True
        while True:
            yield from self._link.wait_for(answers, lambda: answers.unread or answers.done)
            if not answers.unread:
                return None
            if pairs := read_pairs(answers.unread.popleft()):
                return read_info(pairs, self._position)

    @property
    def done(self) -> bool:
        """Whether `result` would return or raise at once."""
        return self._answers.done is not None or self._link.exit_reason is not None

    @property
    def seconds(self) -> float:
        """The time from `go` or the ponder hit to the answer, or to now if there is none yet."""
        return (self._answers.ended or time.perf_counter()) - self._answers.started

    def stop(self) -> None:
        """Ask for the best move so far."""
        with self._link.changed:
            if not self.done and not self._stopped:
                self._stopped = True
                self._link.send("stop")
                self._expect_within(self._link.timeout)

    def ponder_hit(self) -> None:
        """The expected move was played: the search goes on, and its limit counts from now."""
        with self._link.changed:
            if self._pondering and not self._stopped:
                self._pondering = False
                self._answers.started = self._answers.ended or time.perf_counter()
                if not self.done:
                    self._link.send("ponder-hit")
                    self._start_clock()

    def result(self, *, timeout: float | None = None, pv: bool = True) -> Decision:
        """Wait for the move. An engine that has none after `timeout` seconds is ended.

        With `pv=False` the variation and the ponder move are left out, which spares checking them.
        """
        if timeout is not None:
            self._expect_within(timeout)
        return finish(self.result_in_steps(pv=pv))

    def result_in_steps(self, *, pv: bool = True) -> Steps[Decision]:
        """As `result`. Only an engine within this process takes more than one step."""
        answers = self._answers
        yield from self._link.wait_for(answers, lambda: answers.done)
        try:
            decision = read_decision(answers.done or "", answers.infos, self._position, pv=pv)
        except EngineProtocolError as error:
            raise EngineProtocolError(self._link.describe(str(error))) from error.__cause__
        if self._root_moves and decision.move not in self._root_moves:
            raise EngineOptionError(self._link.describe("cannot confine its search to root moves"))
        return decision

    def _start_clock(self) -> None:
        limit = self._limit
        clock = math.inf if limit.time is None else max(limit.time + limit.increment, 0)
        allowed = min(clock, math.inf if limit.move_time is None else limit.move_time)
        if not limit.infinite:
            self._expect_within(allowed + self._link.timeout)

    def _expect_within(self, seconds: float) -> None:
        with self._link.changed:
            self._answers.deadline = min(self._answers.deadline, time.perf_counter() + seconds)


def final_lines(search: Search) -> Steps[list[Info]]:
    """Wait for a search's last line of each rank, with the move that it chose first."""
    by_rank = {}
    while info := (yield from search.next_info_in_steps()):
        if info.pv:
            by_rank[info.multipv] = info
    decision = search.result()
    if decision.move:
        agrees = decision.info.pv[:1] == (decision.move,)
        by_rank[0] = decision.info if agrees else replace(decision.info, pv=(decision.move,))
    return [replace(info, multipv=rank) for rank, info in enumerate(distinct_lines(by_rank), 1)]


def cut_short(link: HubLink, search: Search) -> None:
    """Stop a search and wait for its end, whatever its move is."""
    search.stop()
    finish(link.wait_for(search._answers, lambda: search._answers.done))
