"""One game between two players, by our rules."""

import contextlib
import math
from collections.abc import Mapping
from typing import NamedTuple

from crownhead.engine import Game, Limit, Side
from crownhead.protocol import EngineError, EngineProtocolError, EngineTimeoutError

from .players import Player, Reply, ResignationError
from .settings import MatchSettings
from .time_control import MatchClock

WIN_MOVES = 4
DRAW_MOVES = 10
DRAW_FROM_MOVE = 40
_LATE_SECONDS = 1.0
"""How long a move is waited for once it is too late, to tell an overstep from a stall."""
CRASH, STALL, ILLEGAL_MOVE, OVERSTEP = FORFEITS = ("crash", "stall", "illegal move", "overstep")


class Verdict(NamedTuple):
    winner: Side | None
    ending: str
    """A `Termination` of the rules, `adjudication`, `move cap`, `resignation`, or one of the `FORFEITS`."""
    reason: str


class Referee:
    """Plays `game` on to its end. `replies` then has one entry for each move that it added."""

    def __init__(
        self,
        game: Game,
        players: Mapping[Side, Player],
        limits: Mapping[Side, Limit],
        settings: MatchSettings,
    ) -> None:
        self._game, self._players, self._limits, self._settings = game, players, limits, settings
        self._clocks = {side: MatchClock(limits[side], settings.time_margin) for side in Side}
        periods = (limits[side].moves for side in Side if players[side].ends_with_its_clock)
        self._max_moves = min([settings.max_moves, *filter(None, periods)])
        self._acting = game.turn
        """Whose fault an `EngineError` is."""
        self.replies: list[Reply] = []
        self.failed: set[Side] = set()
        """The players that must not be used again."""

    def play(self) -> Verdict:
        try:
            for side in Side:
                self._acting = side
                self._players[side].begin(self._game, side, self._limits[side])
            verdict = self._verdict()
            while verdict is None:
                verdict = self._next_move() or self._verdict()
        except ResignationError:
            verdict = Verdict(self._acting.opponent, "resignation", f"{self._acting.title()} resigned")
        except EngineTimeoutError as error:
            verdict = self._forfeit(STALL, str(error))
        except EngineProtocolError as error:
            verdict = self._forfeit(ILLEGAL_MOVE, str(error))
        except EngineError as error:
            verdict = self._forfeit(CRASH, str(error))
        for side in set(Side) - self.failed:
            self.failed.add(side)
            with contextlib.suppress(EngineError):
                self._players[side].end(self._game, verdict.winner)
                self.failed.remove(side)
        return verdict

    def _next_move(self) -> Verdict | None:
        side = self._acting = self._game.turn
        clock = self._clocks[side]
        allowed = clock.allowance()
        patience = self._settings.timeout if allowed == math.inf else allowed + _LATE_SECONDS
        reply = self._players[side].move(self._game, clock.limit(), patience)
        if reply.seconds > allowed:
            return self._forfeit(OVERSTEP, f"took {reply.seconds:.3f} s with {allowed:.3f} s allowed")
        if reply.move not in self._game.legal_moves():
            return self._forfeit(ILLEGAL_MOVE, f"moved from {reply.move.origin} to {reply.move.target}")
        clock.charge(reply.seconds)
        self._game.play(reply.move)
        self.replies.append(reply)
        if not self._game.outcome():
            self._players[side].ponder(self._game, clock.limit())
        self._acting = side.opponent
        try:
            self._players[side.opponent].observe(self._game, reply.seconds)
        except EngineError:
            # A game that the rules have ended cannot be forfeited.
            if not self._game.outcome():
                raise
            self.failed.add(side.opponent)
        return None

    def _forfeit(self, ending: str, reason: str) -> Verdict:
        self.failed.add(self._acting)
        return Verdict(self._acting.opponent, ending, reason)

    def _verdict(self) -> Verdict | None:
        settings, last_mover = self._settings, self._game.turn.opponent
        if outcome := self._game.outcome():
            return Verdict(outcome.winner, str(outcome.termination), outcome.reason)
        if settings.adjudicate_win is not None and (scores := self._last_scores(WIN_MOVES)):
            for winner, lead in ((last_mover, min(scores)), (last_mover.opponent, -max(scores))):
                if lead >= settings.adjudicate_win:
                    reason = f"both saw {winner.title()} at least {settings.adjudicate_win:g} men ahead"
                    return Verdict(winner, "adjudication", reason)
        if settings.adjudicate_draw is not None and len(self.replies) >= 2 * DRAW_FROM_MOVE:
            scores = self._last_scores(DRAW_MOVES)
            if scores and max(map(abs, scores)) <= settings.adjudicate_draw:
                return Verdict(
                    None, "adjudication", f"both saw it within {settings.adjudicate_draw:g} men of level"
                )
        if len(self.replies) >= 2 * self._max_moves:
            return Verdict(None, "move cap", f"{self._max_moves} moves each")
        return None

    def _last_scores(self, moves: int) -> list[float]:
        """Both sides' last scores as the last mover would see them, or none if any is missing."""
        latest = reversed(self.replies[-2 * moves :])
        scores = [r.info.score.men * (-1) ** age for age, r in enumerate(latest) if r.info.score is not None]
        return scores if len(scores) == 2 * moves else []
