"""An engine that speaks DamExchange, as a player in a match. The referee asks for each game."""

import contextlib
import time
from collections.abc import Callable, Iterator

from crownhead.engine import Game, Limit, Side
from crownhead.engine.errors import excerpt
from crownhead.protocol import (
    EngineOptionError,
    EngineProtocolError,
    EngineTerminatedError,
    EngineTimeoutError,
)
from crownhead.protocol.dxp import (
    LOOPBACK,
    MAX_MOVES,
    MAX_PORT,
    PORT_MARK,
    Claim,
    Dialect,
    DxpClosedError,
    DxpError,
    DxpTimeoutError,
    GameEnd,
    GameRequest,
    MoveMade,
    RemoteEngine,
    Whereabouts,
    ask_for_game,
    awaited,
    claim_of,
    end_game,
    minutes_text,
    unexpected,
)
from crownhead.protocol.hub import Switch, Whole

from .players import Player, Reply, ResignationError
from .settings import MatchSettings
from .spec import EngineSpec

_NAME = "Crownhead match"
_PAIRS = ("host", "port", "listen")
_START_SECONDS = 180.0
_END_SECONDS = 10.0


class DxpPlayer(Player):
    ends_with_its_clock = True

    def __init__(self, spec: EngineSpec, settings: MatchSettings) -> None:
        self.identity = spec.name
        self._dialect = Dialect(settings.variant)
        self._side, self._playing, self._wants_more = Side.WHITE, False, True
        self._opponent_seconds: float | None = None
        """Set while the opponent's last move is still to be sent."""
        with _as_engine_errors(str):
            self._engine = RemoteEngine(_whereabouts(spec), _START_SECONDS)
        self._connection = self._engine.connection

    @classmethod
    def check(cls, spec: EngineSpec, settings: MatchSettings, concurrency: int) -> None:
        limit = settings.limit
        only_a_clock = limit == Limit(time=limit.time, moves=limit.moves)
        if limit.time is None or not only_a_clock or any(engine.odds for engine in settings.engines):
            raise EngineOptionError(
                "DamExchange has only minutes for a number of moves: "
                "give --time, with or without --moves, and no other limit or odds"
            )
        minutes_text(limit.time / 60)
        if (limit.moves or 0) > MAX_MOVES:
            raise EngineOptionError(f"DamExchange has at most {MAX_MOVES} moves for --moves")
        if not _whereabouts(spec).takes_any_port and concurrency > 1:
            raise EngineOptionError(
                f"games at once need a port each: start the engine with a cmd that has {PORT_MARK} in it"
            )

    @property
    def alive(self) -> bool:
        return self._wants_more and self._engine.ending is None

    def begin(self, game: Game, side: Side, limit: Limit) -> None:
        setup = self._dialect.setup(game.position)
        request = GameRequest(_NAME, side, (limit.time or 0) / 60, limit.moves or 0, setup)
        with _as_engine_errors(self._engine.explain):
            self.identity = ask_for_game(self._connection, request, _START_SECONDS, _ignore) or self.identity
        self._side, self._playing, self._opponent_seconds = side, True, None

    def observe(self, game: Game, seconds: float) -> None:
        # The move waits for `move`, so that the referee ends a game on our turn, as the protocol wants.
        self._opponent_seconds = seconds

    def move(self, game: Game, limit: Limit, patience: float) -> Reply:
        with _as_engine_errors(self._engine.explain):
            self._pass_on_move(game)
            started = time.perf_counter()
            message = next(awaited(self._connection, patience, "move", _ignore))
            seconds = time.perf_counter() - started
            match message:
                case MoveMade():
                    return Reply(self._dialect.move(message, game.position), seconds)
                case GameEnd(Claim.I_LOSE, stop):
                    self._playing, self._wants_more = False, not stop
                    with contextlib.suppress(DxpClosedError):
                        self._connection.send(GameEnd(Claim.UNKNOWN, stop))
                    raise ResignationError
                case GameEnd():
                    raise DxpError(f"it ended the game in {game.fen()}, where the rules do not")
                case _:
                    raise unexpected(message, "in a game")

    def end(self, game: Game, winner: Side | None) -> None:
        if self._playing:
            self._playing = False
            end = GameEnd(claim_of(winner, self._side.opponent), stop=False)
            with _as_engine_errors(self._engine.explain):
                if not game.legal_moves():
                    self._pass_on_move(game)  # It cannot start a search, and completes the engine's record.
                self._wants_more = not end_game(self._connection, end, _END_SECONDS, _ignore).stop

    def close(self) -> None:
        self._engine.close()

    def _pass_on_move(self, game: Game) -> None:
        if self._opponent_seconds is not None:
            self._connection.send(self._dialect.message(game.moves[-1], self._opponent_seconds))
        self._opponent_seconds = None


def _whereabouts(spec: EngineSpec) -> Whereabouts:
    pairs = spec.options
    if strays := sorted(set(pairs) - set(_PAIRS)):
        raise EngineOptionError(
            f"DamExchange has no options such as {excerpt(strays[0])}, only {', '.join(_PAIRS)}"
        )
    return Whereabouts(
        command=spec.command,
        folder=spec.folder,
        host=pairs.get("host") or LOOPBACK,
        port=Whole(1, MAX_PORT).read("port", pairs["port"]) if "port" in pairs else None,
        listen=Switch().read("listen", pairs.get("listen", "false")),
    )


@contextlib.contextmanager
def _as_engine_errors(explain: Callable[[DxpClosedError], str]) -> Iterator[None]:
    try:
        yield
    except DxpClosedError as error:
        raise EngineTerminatedError(explain(error)) from error
    except DxpTimeoutError as error:
        raise EngineTimeoutError(str(error)) from error
    except DxpError as error:
        raise EngineProtocolError(str(error)) from error


def _ignore(chat: str) -> None:
    pass
