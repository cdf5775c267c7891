"""Has an engine evaluate each move of a game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from crownhead.engine import Game, Limit, Move, Score
from crownhead.protocol import EngineProtocolError, HubEngine, Search

from .grading import ReviewedMove, for_side

DEFAULT_LIMIT = Limit(move_time=0.25)
_LOST = Score(-100)
_PLY = 0.01
"""What one more ply takes off the score of a win."""


class _Evaluation(NamedTuple):
    score: Score
    """From White's side."""
    line: tuple[Move, ...]


class _Stopped(Exception):
    pass


class Review:
    """Iterate over it for a `ReviewedMove` as each move is judged, from the first to the last.

    `limit` is for each position. The review works on a copy of the game, and needs the engine only while it
    is asked for the next move. `stop` is safe from any thread.
    """

    def __init__(self, game: Game, engine: HubEngine, limit: Limit = DEFAULT_LIMIT) -> None:
        if limit.infinite:
            raise ValueError("a review needs a limit that ends each search")
        self._game, self._engine, self._limit = game.copy(), engine, limit
        self._search: Search | None = None
        self._stopped = False
        self._counted_from = _last_draw_played_on(game)

    def __iter__(self) -> Iterator[ReviewedMove]:
        try:
            yield from self._moves()
        except _Stopped:
            return

    def stop(self) -> None:
        """End the iteration. A move whose search is cut short is not reported."""
        self._stopped = True
        if search := self._search:
            search.stop()

    def _moves(self) -> Iterator[ReviewedMove]:
        if not self._game.ply:
            return
        evaluations = self._evaluations()
        before = next(evaluations)
        for ply, (move, after, game) in enumerate(
            zip(self._game.moves, evaluations, self._games(), strict=False)
        ):
            reviewed = ReviewedMove(
                ply=ply,
                position=game.position,
                move=move,
                before=before.score,
                after=after.score,
                played_line=(move, *after.line),
                best_line=before.line,
                best_score=after.score if move == before.line[0] else before.score,
            )
            if reviewed.grade:
                reviewed = self._verify_mistake(reviewed, game)
            if self._stopped:
                return
            yield reviewed
            before = after

    def _games(self) -> Iterator[Game]:
        """The game as it is judged at each ply."""
        game = Game.from_position(self._game.start, draw_rules=self._game.draw_rules)
        for ply, move in enumerate(self._game.moves):
            yield game
            game = self._after(game, move, ply)
        yield game

    def _after(self, game: Game, move: Move, ply: int) -> Game:
        """Up to the last draw that the players ignored, no history counts: they were not playing by it."""
        game = game.copy()
        game.play(move)
        waived = ply < self._counted_from
        return Game.from_position(game.position, draw_rules=game.draw_rules) if waived else game

    def _evaluations(self) -> Iterator[_Evaluation]:
        """One for each position. Where the move is forced it is the next one's, which saves a search."""
        forced: list[Move] = []
        for move, game in zip((*self._game.moves, None), self._games(), strict=True):
            if move and len(game.legal_moves()) == 1:
                forced.append(move)
            else:
                evaluation = self._evaluate(game, played_on=move is not None)
                yield from (_backed_up(evaluation, forced[start:]) for start in range(len(forced) + 1))
                forced = []

    def _verify_mistake(self, reviewed: ReviewedMove, game: Game) -> ReviewedMove:
        """The search after the move saw further than the one before it, and may have found trouble that
        was already there. So the engine's choice has to stand the same test before the move is blamed."""
        line = [game.position.resolve(reviewed.best)]
        game = self._after(game, line[0], reviewed.ply)
        while len(game.legal_moves()) == 1 and not game.outcome():
            line.append(game.legal_moves()[0])
            game = self._after(game, line[-1], reviewed.ply)
        evaluation = _backed_up(self._evaluate(game, played_on=reviewed.ply < self._counted_from), line)
        return replace(reviewed, best_line=evaluation.line, best_score=evaluation.score)

    def _evaluate(self, game: Game, *, played_on: bool) -> _Evaluation:
        """`played_on` says that the game goes on from here, even if a draw could be claimed."""
        if (outcome := game.outcome()) and (outcome.winner or not played_on):
            return _Evaluation(for_side(outcome.winner.opponent, _LOST) if outcome.winner else Score(0), ())
        if self._stopped:
            raise _Stopped
        with self._engine.analyse(game, self._limit) as search:
            self._search = search
            if self._stopped:
                search.stop()
            decision = search.result()
        if self._stopped:
            raise _Stopped
        if decision.info.score is None or decision.move is None:
            raise EngineProtocolError(f"{self._engine.name} gave no score for {game.fen()}")
        line = decision.info.pv if decision.info.pv[:1] == (decision.move,) else (decision.move,)
        return _Evaluation(for_side(game.turn, decision.info.score), line)


def _last_draw_played_on(game: Game) -> int:
    """The last ply at which the game was drawn by rule and yet went on, or 0."""
    game = game.copy()
    while game.ply:
        game.undo()
        if game.outcome():
            break
    return game.ply


def _backed_up(evaluation: _Evaluation, moves: list[Move]) -> _Evaluation:
    """The evaluation of the position from which `moves` lead to this one."""
    score = evaluation.score
    if score.plies is not None:
        score = Score(round(score.men - (_PLY if score.men > 0 else -_PLY) * len(moves), 2))
    return _Evaluation(score, (*moves, *evaluation.line))
