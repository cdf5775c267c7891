"""One game against a peer: its terms, moves, clock and result."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from crownhead.engine import Game, Limit, Move, Side

from ..pdn import PdnGame
from .messages import Claim

_RESERVE_SECONDS, _RESERVE_SHARE = 1.0, 0.1
"""The lesser is kept off the clock: the peer also counts the time that our moves spend on the way."""


class Result(NamedTuple):
    """How a game ended, seen from our side."""

    claim: Claim
    reason: str


def claim_of(winner: Side | None, side: Side) -> Claim:
    return Claim.DRAW if winner is None else Claim.I_WIN if winner is side else Claim.I_LOSE


@dataclass
class PeerGame:
    """A game as our end of the connection sees it."""

    game: Game
    side: Side
    """The side that we play."""
    name: str
    peer_name: str
    minutes: float
    move_limit: int
    used: float = 0.0
    """Our seconds so far. A take-back returns none, as the peer's clock may not."""
    result: Result = field(default=Result(Claim.UNKNOWN, "the game goes on"))
    _seconds: list[float] = field(default_factory=list)

    def play(self, move: Move, seconds: float) -> None:
        self.game.play(move)
        self._seconds.append(seconds)

    def go_back(self, ply: int) -> None:
        while self.game.ply > ply:
            self.game.undo()
        del self._seconds[ply:]

    def limit(self, ply: int) -> Limit:
        """The limit for our move at a ply. With no clock, the engine takes its default time."""
        if not self.minutes:
            return Limit()
        moves = max(self.move_limit - ply // 2, 1) if self.move_limit else None
        clock = 60 * self.minutes
        return Limit(time=clock - min(_RESERVE_SECONDS, _RESERVE_SHARE * clock) - self.used, moves=moves)

    def verdict(self) -> Result | None:
        """The end that the rules or the move limit give, if there is one."""
        if outcome := self.game.outcome():
            return Result(claim_of(outcome.winner, self.side), outcome.reason)
        if self.move_limit and self.game.ply >= 2 * self.move_limit:
            return Result(Claim.UNKNOWN, f"the limit of {self.move_limit} moves was reached")
        return None

    def after_claim(self, claim: Claim) -> Result:
        """The result when the peer ends the game. Its word counts, except for a win that nothing shows."""
        if self.game.outcome() or claim is Claim.UNKNOWN:
            return self.verdict() or Result(Claim.UNKNOWN, f"{self.peer_name} ended the game")
        if claim is Claim.I_LOSE:
            return Result(Claim.I_WIN, f"{self.peer_name} resigned")
        if claim is Claim.DRAW:
            return Result(Claim.DRAW, f"{self.peer_name} declared a draw")
        if self.minutes and self.used > 60 * self.minutes:
            return Result(Claim.I_LOSE, f"{self.name} ran out of time")
        return Result(Claim.UNKNOWN, f"{self.peer_name} claimed a win that the board does not show")

    def to_pdn(self, round_number: int) -> PdnGame:
        """The game with its players, its result and each move's time."""
        tags = {
            "Event": "DamExchange game",
            "Date": f"{datetime.date.today():%Y.%m.%d}",
            "Round": str(round_number),
            self.side.title(): self.name,
            self.side.opponent.title(): self.peer_name,
            "Termination": self.result.reason,
        }
        if self.minutes:
            period = f"{self.move_limit}/" if self.move_limit else ""
            tags["TimeControl"] = f"{period}{60 * self.minutes:g}"
        written = PdnGame.from_game(self.game, tags)
        winners = {Claim.I_WIN: self.side, Claim.DRAW: None, Claim.I_LOSE: self.side.opponent}
        if self.result.claim in winners:
            written.set_result(winners[self.result.claim])
        for step, seconds in zip(written.moves, self._seconds, strict=True):
            minutes, hundredths = divmod(round(100 * seconds), 6000)
            step.comment = f"[%emt {minutes // 60}:{minutes % 60:02}:{hundredths / 100:05.2f}]"
        return written
