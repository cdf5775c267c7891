"""Among moves that the draw rules make equal, finding one that is also best if the game goes on.

Many referees and people call no draw but repetition, or not even that. Near a limit every move scores 0, even
one that gives a piece away, so a second search that waives the draws ranks those moves.
"""

from dataclasses import replace

from ...constants import DECISIVE
from ...kernels.state import WAIVE_ALL, WAIVE_COUNTERS
from ..steps import Steps
from .worker import Line, Worker


def leans_on_a_draw(worker: Worker, score: int) -> bool:
    """Whether moves with this score need the second search."""
    if worker.waived or worker.root_move_count == 1 or abs(score) >= DECISIVE:
        return False
    return worker.root_is_drawn or (score == 0 and worker.met_draw_rule)


class TieBreak:
    """The second search of one root. It deepens in step with the first, but only while that needs it."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._depth = 0
        self._expected = 0

    def ranked(self, lines: list[Line], before: list[Line]) -> Steps[list[Line]]:
        """An iteration's lines, with the best if the game went on in place of those that tie for first.

        `before` is what the last iteration gave. Scores stay those of the rules.
        """
        worker, best = self._worker, lines[0]
        if not leans_on_a_draw(worker, best.score):
            return lines
        tied = [line for line in lines if line.score == best.score]
        chosen = [] if worker.aborted else (yield from self._choose(tied))
        if worker.aborted:
            return before if before and before[0].score == best.score else lines
        worker.put_first([line.moves[0] for line in chosen + lines])
        moves = {line.moves[0] for line in chosen}
        return (chosen + [line for line in lines if line.moves[0] not in moves])[: len(lines)]

    def _choose(self, tied: list[Line]) -> Steps[list[Line]]:
        worker, score, depth = self._worker, tied[0].score, tied[0].depth
        # In a game that is drawn already, all moves are equal but those that the rules would still punish.
        least = 1 - DECISIVE if worker.root_is_drawn else score
        known_to_tie = {line.moves[0] for line in tied}
        for shallower in range(self._depth + 1, depth):
            yield from self._search_played_on(0, shallower)
        self._depth = depth
        chosen: list[Line] = []
        for rank in range(worker.root_move_count):
            line = yield from self._search_played_on(rank, depth)
            if line is None or worker.aborted:
                break
            if line.moves[0] in known_to_tie or (yield from self._scores_at_least(rank, depth, least)):
                chosen.append(replace(line, score=score, played_on=line.score))
            if len(chosen) == len(tied):
                break
        return chosen

    def _search_played_on(self, rank: int, depth: int) -> Steps[Line | None]:
        """The side ahead must still avoid a repetition, but the side behind may not count on one."""
        worker, line = self._worker, None
        if self._expected > 0 and worker.drawn_count:
            with worker.waiving(WAIVE_COUNTERS):
                line = yield from worker.search_line(rank, depth, self._expected)
        if line is None or line.score <= 0:
            with worker.waiving(WAIVE_ALL):
                line = yield from worker.search_line(rank, depth, self._expected)
        if line and rank == 0:
            self._expected = line.score
        return line

    def _scores_at_least(self, rank: int, depth: int, least: int) -> Steps[bool]:
        line = yield from self._worker.search_move(rank, depth, 0)
        return line is not None and line.score >= least
