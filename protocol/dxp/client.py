"""Driving an engine that speaks DamExchange: we ask for each game, and pass on its opponent's moves."""

import contextlib
import time
from collections.abc import Callable, Iterator

from crownhead.engine import Game, Move, Side, Variant

from ..errors import EngineProtocolError, EngineTerminatedError, EngineTimeoutError
from ..hub.client.engine import START_TIMEOUT, TIMEOUT
from .dialect import Dialect
from .errors import DxpClosedError, DxpError, DxpTimeoutError
from .exchange import ask_for_game, awaited, end_game, unexpected
from .messages import Claim, GameEnd, GameRequest, MoveMade
from .peer_game import claim_of
from .remote_engine import EngineAddress, RemoteEngine


class DxpEngine:
    """Making one starts or reaches the engine. Its faults are raised as `EngineError`, like a Hub one's."""

    def __init__(self, address: EngineAddress, variant: Variant, our_name: str) -> None:
        self._dialect, self._our_name = Dialect(variant), our_name
        self._side, self._playing, self._wants_more = Side.WHITE, False, True
        self._opponent_seconds: float | None = None
        """Set while the opponent's last move is still to be sent."""
        with _as_engine_errors(str):
            self._engine = RemoteEngine(address, START_TIMEOUT)
        self._connection = self._engine.connection

    @property
    def alive(self) -> bool:
        """Whether it runs, and is willing to play another game."""
        return self._wants_more and self._engine.exit_reason is None

    def begin(self, game: Game, side: Side, minutes: float, moves: int) -> str:
        """Have it play `side` from where `game` ends. Returns the name that it gives."""
        request = GameRequest(self._our_name, side, minutes, moves, self._dialect.setup(game.position))
        with _as_engine_errors(self._engine.explain):
            name = ask_for_game(self._connection, request, START_TIMEOUT, _ignore)
        self._side, self._playing, self._opponent_seconds = side, True, None
        return name

    def opponent_moved(self, seconds: float) -> None:
        """The move is sent by `move`, so that we can end a game on our turn, as the protocol wants."""
        self._opponent_seconds = seconds

    def move(self, game: Game, timeout: float) -> tuple[Move, float] | None:
        """Its legal move and the seconds that it took, or None if it resigns."""
        with _as_engine_errors(self._engine.explain):
            self._pass_on_move(game)
            started = time.perf_counter()
            message = next(awaited(self._connection, timeout, "move", _ignore))
            seconds = time.perf_counter() - started
            match message:
                case MoveMade():
                    return self._dialect.move(message, game.position), seconds
                case GameEnd(Claim.I_LOSE, stop):
                    self._playing, self._wants_more = False, not stop
                    with contextlib.suppress(DxpClosedError):
                        self._connection.send(GameEnd(Claim.UNKNOWN, stop))
                    return None
                case GameEnd():
                    raise DxpError(f"it ended the game in {game.fen()}, where the rules do not")
                case _:
                    raise unexpected(message, "in a game")

    def end(self, game: Game, winner: Side | None) -> None:
        """Tell it the result, unless it has ended the game itself."""
        if self._playing:
            self._playing = False
            end = GameEnd(claim_of(winner, self._side.opponent), stop=False)
            with _as_engine_errors(self._engine.explain):
                if not game.legal_moves():
                    self._pass_on_move(game)  # It cannot start a search, and completes the engine's record.
                self._wants_more = not end_game(self._connection, end, TIMEOUT, _ignore).stop

    def close(self) -> None:
        """Close the connection, and end the process if we started it."""
        self._engine.close()

    def _pass_on_move(self, game: Game) -> None:
        if self._opponent_seconds is not None:
            self._connection.send(self._dialect.message(game.moves[-1], self._opponent_seconds))
        self._opponent_seconds = None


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
