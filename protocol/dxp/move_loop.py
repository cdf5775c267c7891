"""Playing one game against the peer, which is the same for the end that asked and the end that follows."""

import contextlib
import time
from concurrent.futures import Future, ThreadPoolExecutor

from crownhead.engine import Decision, Move

from ..hub.client.engine import HubEngine
from ..hub.client.search import Search
from .connection import Connection
from .dialect import Dialect
from .errors import DxpError
from .exchange import OnChat, unexpected
from .messages import BackAnswer, BackCode, BackRequest, Chat, GameEnd, GameRequest, Message, MoveMade
from .peer_game import PeerGame

_POLL_SECONDS = 0.005
"""How long a finished search may wait while we listen to the peer."""


class MoveLoop:
    """Plays the moves of a `PeerGame`. The peer is heard at all times, also while the engine thinks."""

    def __init__(
        self,
        connection: Connection,
        dialect: Dialect,
        engine: HubEngine,
        record: PeerGame,
        on_chat: OnChat,
        *,
        ponder: bool,
    ) -> None:
        self._connection, self._dialect, self._engine, self._record = connection, dialect, engine, record
        self._on_chat, self._ponder = on_chat, ponder
        self._turn_began = time.monotonic()
        self._search: Search | None = None
        self._expected: Move | None = None
        """The peer's move on which `_search` is pondering."""
        self._decision: Future[Decision] | None = None

    def play(self) -> GameEnd | GameRequest | None:
        """Returns the message by which the peer left the game, or None when it is ours to end."""
        record = self._record
        with ThreadPoolExecutor(1) as waiter, contextlib.ExitStack() as leaving:
            leaving.callback(self._drop_search)
            while True:
                if record.game.turn is record.side and not self._decision:
                    # Some programs take a game end only on the sender's own turn.
                    if record.verdict():
                        return None
                    self._search = self._search or self._engine.think(
                        record.game, record.limit(record.game.ply)
                    )
                    self._decision = waiter.submit(self._search.result, pv=self._ponder)
                message = (
                    self._connection.receive(_POLL_SECONDS) if self._decision else self._connection.receive()
                )
                if isinstance(message, GameEnd | GameRequest):
                    self._charge_clock()
                    return message
                if message:
                    self._handle(message)
                if self._decision and self._decision.done():
                    self._move(self._decision.result())

    def _handle(self, message: Message) -> None:
        match message:
            case MoveMade():
                self._take_move(message)
            case BackRequest():
                self._take_back(message)
            case Chat(text):
                self._on_chat(text)
            case BackAnswer():
                pass
            case _:
                raise unexpected(message, "in a game")

    def _move(self, decision: Decision) -> None:
        record = self._record
        assert decision.move, "a game with no move has a verdict"
        self._drop_search()
        self._connection.send(self._dialect.message(decision.move, time.monotonic() - self._turn_began))
        record.play(decision.move, self._charge_clock())
        if self._ponder and decision.ponder:
            guess = record.game.copy()
            guess.play(decision.ponder)
            if not guess.outcome():
                self._search = self._engine.ponder(guess, record.limit(guess.ply))
                self._expected = decision.ponder

    def _take_move(self, message: MoveMade) -> None:
        game = self._record.game
        if game.turn is self._record.side:
            raise DxpError("the peer moved out of turn")
        move = self._dialect.move(message, game.position)
        self._record.play(move, self._charge_clock())
        if self._search and move == self._expected:
            self._search.ponder_hit()
        else:
            self._drop_search()

    def _take_back(self, request: BackRequest) -> None:
        game = self._record.game
        ply = self._dialect.ply(request, game.start)
        possible = 0 <= ply <= game.ply
        if possible:
            self._drop_search()
            self._charge_clock()
            self._record.go_back(ply)
        self._connection.send(BackAnswer(BackCode.ACCEPTED if possible else BackCode.DECLINED))

    def _charge_clock(self) -> float:
        """Ends the turn that is running, and returns its seconds."""
        began, self._turn_began = self._turn_began, time.monotonic()
        if self._record.game.turn is self._record.side:
            self._record.used += self._turn_began - began
        return self._turn_began - began

    def _drop_search(self) -> None:
        if self._search:
            self._search.stop()
        self._search = self._expected = self._decision = None
