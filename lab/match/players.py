"""What the referee needs of a player, and the players that speak Hub or move at random."""

import itertools
import random
import sys
import time
from abc import ABC, abstractmethod
from functools import partial
from typing import NamedTuple

from crownhead.engine import Game, Info, Limit, Move, Side
from crownhead.protocol import EngineOptionError, EngineProtocolError, EngineTimeoutError, HubEngine, Search
from crownhead.protocol.hub import Transcript

from .settings import MatchSettings
from .spec import EngineSpec


class Reply(NamedTuple):
    move: Move
    seconds: float
    """From the request to the answer, without our own work on either."""
    info: Info = Info()


class ResignationError(Exception):
    """Raised by `Player.move` to give the game up. It is no fault, and the player stays."""


class Player(ABC):
    """One engine, which plays many games, one at a time.

    Making one starts the engine, off the clock. An `EngineError` from `begin`, `observe` or `move` forfeits
    the game, and the player is then closed and never used again. No method may change the game.
    """

    identity: str
    """What the engine calls itself."""
    ends_with_its_clock = False
    """Whether its games stop after the clock's `moves`, where others get their time again."""

    @abstractmethod
    def __init__(self, spec: EngineSpec, settings: MatchSettings) -> None: ...

    @classmethod  # noqa: B027
    def check(cls, spec: EngineSpec, settings: MatchSettings, concurrency: int) -> None:
        """Raise a `CrownheadError` if such a player cannot take part in this match."""

    @property
    def alive(self) -> bool:
        """Whether it can play another game."""
        return True

    def configure(self, spec: EngineSpec) -> None:  # noqa: B027
        """Take these options from the next game on, and wait until they are loaded."""

    def begin(self, game: Game, side: Side, limit: Limit) -> None:  # noqa: B027
        """A game begins where `game` ends, off the clock. `limit` is this player's for the whole game."""

    @abstractmethod
    def move(self, game: Game, limit: Limit, patience: float) -> Reply:
        """A legal move. Raises `EngineTimeoutError` if there is none after `patience` seconds."""

    def ponder(self, game: Game, limit: Limit) -> None:  # noqa: B027
        """It has made the game's last move, and `limit` will be that of its next."""

    def observe(self, game: Game, seconds: float) -> None:  # noqa: B027
        """The opponent took so long over the game's last move."""

    def end(self, game: Game, winner: Side | None) -> None:  # noqa: B027
        """The game is over, by the rules or by the referee's decision."""

    def close(self) -> None:  # noqa: B027
        """End the engine. This may come twice, and from another thread in the middle of a move."""


class HubPlayer(Player):
    _PING_SECONDS = 5.0
    _started = itertools.count(1)

    def __init__(self, spec: EngineSpec, settings: MatchSettings) -> None:
        label = f"{spec.name} #{next(self._started)}"
        self._transcript = Transcript(settings.log, partial(print, file=sys.stderr), label)
        self._ponders = spec.ponders
        self._expected: Move | None = None
        self._pondering: Search | None = None
        self._start(spec, settings)
        try:
            self._engine.ping(self._PING_SECONDS)
            self._answers_ping = True
        except EngineTimeoutError:
            # It can play without `ping`, but then it clears its table on its own clock.
            self._start(spec, settings)
            self._answers_ping = False
        self.identity = f"{self._engine.name} {self._engine.version}".strip()

    def _start(self, spec: EngineSpec, settings: MatchSettings) -> None:
        log = self._transcript.record if settings.log else None
        self._engine, self._variant = HubEngine(spec.command, cwd=spec.folder, log=log), settings.variant
        try:
            self.configure(spec)
        except BaseException:
            self._engine.close()
            raise

    def configure(self, spec: EngineSpec) -> None:
        engine = self._engine
        # Some engines ponder without declaring an option for it.
        engine.configure({k: v for k, v in spec.options.items() if k != "ponder" or k in engine.options})
        engine.prepare(self._variant)

    @property
    def alive(self) -> bool:
        return self._engine.alive

    def begin(self, game: Game, side: Side, limit: Limit) -> None:
        self._engine.new_game()
        if self._answers_ping:
            self._engine.ping()

    def move(self, game: Game, limit: Limit, patience: float) -> Reply:
        search, self._pondering = self._pondering, None
        if search and game.moves[-1] == self._expected:
            search.ponder_hit()
        else:
            search = self._engine.think(game, limit)
        decision = search.result(timeout=patience, pv=self._ponders)
        if decision.move is None:
            raise EngineProtocolError("it gave no move")
        self._expected = decision.ponder
        return Reply(decision.move, search.seconds, decision.info)

    def ponder(self, game: Game, limit: Limit) -> None:
        if self._expected:
            game = game.copy()
            game.play(self._expected)
            if not game.outcome():
                self._pondering = self._engine.ponder(game, limit)

    def end(self, game: Game, winner: Side | None) -> None:
        self._pondering = None
        self._engine.stop()

    def close(self) -> None:
        self._engine.close()
        self._transcript.close()


class RandomPlayer(Player):
    """The bottom of any ladder. Its moves repeat for the same seed, name and opening."""

    identity = "Random mover"

    def __init__(self, spec: EngineSpec, settings: MatchSettings) -> None:
        self._seed = f"{settings.seed} {spec.name}"
        self._chance = random.Random()

    @classmethod
    def check(cls, spec: EngineSpec, settings: MatchSettings, concurrency: int) -> None:
        if spec.command or spec.folder or spec.options:
            raise EngineOptionError("the random mover takes no cmd, dir or options")

    def begin(self, game: Game, side: Side, limit: Limit) -> None:
        self._chance.seed(f"{self._seed} {side} {game.fen()}")

    def move(self, game: Game, limit: Limit, patience: float) -> Reply:
        started = time.perf_counter()
        return Reply(self._chance.choice(game.legal_moves()), time.perf_counter() - started)
