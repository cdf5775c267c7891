"""Everything that a session knows. Commands change it, snapshots read it, and no view sees it."""

from __future__ import annotations

import queue
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from crownhead.engine import Game, Move, Side

from ..saving.game_record import GameRecord
from ..saving.pairing import GameOptions
from ..saving.scores import level_key
from ..saving.store import Store
from .cursor import GameCursor
from .editor import Editor
from .engine_thread import EngineProfile, EngineThread, Mailbox
from .entry import MoveEntry
from .events import View
from .game_list import GameList
from .question import Question
from .study import Study
from .timekeeper import Timekeeper

MAX_WARNINGS = 2


class PendingQuestion(NamedTuple):
    question: Question
    on_yes: Callable[[], object]
    on_no: Callable[[], object]


def _nothing() -> None:
    pass


class SessionState:
    def __init__(self, view: View, profile: EngineProfile, folder: Path) -> None:
        self.view, self.profile = view, profile
        self.mailbox: Mailbox = queue.SimpleQueue()
        self.status = ""
        self.warnings: list[str] = []
        self.store = Store(folder, self.warn)
        self.friendly_score: Counter[Side | None] = Counter()
        """Two-player results by their winner. They are not saved."""
        self.engine = EngineThread(profile, self.mailbox, self.warn)
        self.study = Study(EngineThread(profile, self.mailbox, self.warn), self.tell)
        self.timekeeper = Timekeeper()
        self.game_list: GameList | None = None
        self.proposed_start: Game | None = None
        """Where a new game is to go on from, while its opponent and level are being chosen."""
        self.game_number = self.setup_number = self.position_revision = 0
        saved = self.store.saved_record()
        self.install(saved or GameRecord.begin(profile.pairing_for(GameOptions(), self.store.pairing)))

    def install(self, record: GameRecord) -> None:
        """Put another game on the board, and drop all that belonged to the last."""
        self.engine.cancel()
        self.study.analysing = False
        self.study.drop_review()
        self.timekeeper.run(None)
        self.timekeeper.started = self.offers_draw = False
        self.record = record
        self.cursor = GameCursor(record.game)
        self.entry = MoveEntry(record.game.position)
        self.editor: Editor | None = None
        """Set while a position is being set up."""
        self.pending: PendingQuestion | None = None
        self.hint: Move | None = None
        self.wants_hint = self.flipped = self.result_seen = False
        self.game_number += 1

    @property
    def thinking(self) -> bool:
        """Whether the computer's move is on its way."""
        return self.engine.busy and self.record.computer_to_move

    @property
    def waiting(self) -> bool:
        """Whether a move, a hint or the answer to a draw offer is on its way."""
        return self.engine.busy and (self.wants_hint or self.offers_draw or self.record.computer_to_move)

    @property
    def stalled(self) -> bool:
        """Whether the computer should move, and its engine has given up."""
        return self.record.computer_to_move and not self.engine.busy

    @property
    def away_from_game(self) -> bool:
        """Whether an earlier position or an analysis is on show."""
        return self.study.analysing or not self.cursor.is_live

    @property
    def bottom(self) -> Side:
        """The side at the bottom of the board."""
        home = self.record.home_side
        if self.editor and self.editor.variant is not self.record.game.variant:
            home = self.editor.variant.first_to_move
        return home.opponent if self.flipped else home

    @property
    def score_level(self) -> str:
        """The row of the statistics that this game's opponent has."""
        return level_key(self.record.strength, own_engine=self.profile.command is None)

    @property
    def suggested_step(self) -> str | None:
        """Once a game is over, the step that a run of results at its level calls for."""
        record = self.record
        if not record.player or record.set_up or not record.ending:
            return None
        run = self.store.runs.get(record.game.variant.name)
        return run.suggested_step if run and run.level == self.score_level else None

    def why_no_move(self) -> str | None:
        """Why a person cannot move in the position on show, if that is so."""
        if self.study.analysing:
            return None if self.cursor.position.legal_moves() else "there is no move in this position"
        if not self.cursor.is_live:
            return "this is an earlier position: press End to return to the game"
        if self.record.ending:
            return "the game is over: start a new one, or undo"
        return "it is the computer's turn" if self.record.computer_to_move else None

    def tell(self, text: str) -> None:
        self.status = text
        self.view.announce(text)

    def warn(self, text: str) -> None:
        self.add_warning(text)
        self.view.warn(text)

    def add_warning(self, text: str) -> None:
        others = [warning for warning in self.warnings if warning != text]
        self.warnings = [*others, text][-MAX_WARNINGS:]

    def ask(
        self,
        question: Question,
        on_yes: Callable[[], object] = _nothing,
        on_no: Callable[[], object] | None = None,
    ) -> None:
        """The question stands in every snapshot until the command `answer`."""
        self.pending = PendingQuestion(question, on_yes, on_no or _nothing)

    def position_changed(self, news: str) -> None:
        """Another position is on show, so whatever belonged to the last one goes."""
        if self.wants_hint:
            self.engine.cancel()
        self.hint, self.wants_hint = None, False
        self.entry = MoveEntry(self.cursor.position)
        self.position_revision += 1
        self.study.follow(self.cursor)
        self.tell(news)

    def settle_result(self) -> None:
        """A result stays on show until it is closed or the player turns to something else."""
        elsewhere = self.away_from_game or self.editor is not None or self.study.review is not None
        self.result_seen = self.record.ending is not None and (self.result_seen or elsewhere)
