"""The engines that a process keeps running between games, since starting one costs more than a fast game."""

import contextlib
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from crownhead.engine import CrownheadError
from crownhead.engine.errors import excerpt
from crownhead.protocol import EngineError, EngineOptionError

from .dxp_player import DxpPlayer
from .errors import MatchError
from .players import HubPlayer, Player, RandomPlayer
from .settings import MatchSettings
from .spec import EngineSpec

PROTOCOLS: dict[str, type[Player]] = {"hub": HubPlayer, "dxp": DxpPlayer, "random": RandomPlayer}
IDLE_SECONDS = 120.0
"""A cluster's worker is not told when a match is killed, so it lets go of engines that nobody asks for."""
_RESTARTS = 3


def check_players(settings: MatchSettings, concurrency: int) -> None:
    """Raises `MatchError` if an engine cannot take part in such a match."""
    for spec in settings.engines:
        if spec.protocol not in PROTOCOLS:
            raise MatchError(
                f"{spec.name}: protocol must be {' or '.join(PROTOCOLS)}, not {excerpt(spec.protocol)}"
            )
        try:
            PROTOCOLS[spec.protocol].check(spec, settings, concurrency)
        except CrownheadError as error:
            raise MatchError(f"{spec.name}: {error}") from error


class EnginePool:
    """One run's players in this process. Safe to use from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._busy: set[Player] = set()
        self._idle: dict[Player, tuple[EngineSpec, float]] = {}
        """Each with what it last played as, and the time when it came back."""
        self._has_started: set[str] = set()
        self._closing_idle = False

    @contextlib.contextmanager
    def lend(self, spec: EngineSpec, settings: MatchSettings) -> Iterator[Player]:
        """A running player. It is kept for another game unless it has been `retire`d."""
        player = self._take_idle(spec) or self._start(spec, settings)
        try:
            with self._lock:
                self._busy.add(player)
            self._check_open()
            yield player
        except BaseException:
            self.retire(player)
            raise
        with self._lock:
            if player in self._busy:
                self._busy.remove(player)
                self._idle[player] = spec, time.monotonic()
                if not self._closing_idle:
                    self._closing_idle = True
                    threading.Thread(target=self._close_idle, daemon=True, name="idle engines").start()

    def retire(self, player: Player) -> None:
        with self._lock:
            self._busy.discard(player)
        player.close()

    def close(self) -> None:
        """End every engine, in a game or not."""
        with self._lock:
            self._closed.set()
            players = [*self._busy, *self._idle]
            self._busy, self._idle = set(), {}
        with ThreadPoolExecutor(len(players) or 1) as closers:
            for player in players:
                closers.submit(player.close)

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise MatchError("the match has been stopped")

    def _take_idle(self, spec: EngineSpec) -> Player | None:
        """One of that name. In tuning, its options change from game to game."""
        while True:
            with self._lock:
                player = next((p for p in reversed(self._idle) if self._idle[p][0].name == spec.name), None)
                if player is None:
                    return None
                before, _ = self._idle.pop(player)
            if player.alive:
                if before != spec:
                    player.configure(spec)
                return player
            player.close()

    def _start(self, spec: EngineSpec, settings: MatchSettings) -> Player:
        """An engine that cannot start would forfeit every game left, so that stops the match instead."""
        attempts = _RESTARTS if spec.name in self._has_started else 1
        while True:
            self._check_open()
            try:
                player = PROTOCOLS[spec.protocol](spec, settings)
            except EngineError as error:
                attempts -= 1
                if not attempts or isinstance(error, EngineOptionError):
                    raise MatchError(f"{spec.name}: {error}") from error
            else:
                self._has_started.add(spec.name)
                return player

    def _close_idle(self) -> None:
        while not self._closed.wait(IDLE_SECONDS / 4):
            with self._lock:
                oldest = time.monotonic() - IDLE_SECONDS
                stale = [player for player, (_, since) in self._idle.items() if since < oldest]
                for player in stale:
                    del self._idle[player]
                goes_on = self._closing_idle = bool(self._idle)
            for player in stale:
                player.close()
            if not goes_on:
                return


_pools: dict[str, EnginePool] = {}


def pool_for(run: str) -> EnginePool:
    """This process's pool for a run, made at first use."""
    return _pools.setdefault(run, EnginePool())


def close_pool(run: str) -> None:
    pool_for(run).close()
