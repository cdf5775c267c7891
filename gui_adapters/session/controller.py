"""The game controller. It holds no toolkit: a view calls it, and hears back through `View`."""

from __future__ import annotations

import queue
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from crownhead.engine import Game, IllegalMoveError, Move, Position, Side
from crownhead.engine.files import data_folder

from ..saving.saved_format import Preferences
from ..saving.scores import Result, level_key, verdict_for
from ..saving.store import Store
from ..words import wording
from . import searches
from .engine_thread import EngineProfile, Mailbox, Worker
from .entry import MoveEntry
from .line import Line
from .pairing import ChoiceError, Pairing, Wishes
from .record import Ending, Record
from .study import Study

SLOW_START_SECONDS = 3.0
SLOW_START = "The engine is getting ready. Its first start can take half a minute; later ones are quick."
OUR_ENGINE = EngineProfile()


class View(Protocol):
    """Called only on the thread that calls the controller."""

    def announce(self, text: str) -> None: ...

    def warn(self, text: str) -> None:
        """Trouble with the saved file or the engine."""

    def moved(self, before: Position, move: Move, jumps_shown: int) -> None:
        """The position on show has advanced by a move, of which the player has already seen some jumps."""

    def refresh(self) -> None: ...


class Controller:
    """Resumes the saved game. Nothing runs until `start`, and the engine is heard only in `poll`."""

    def __init__(self, view: View, engine: EngineProfile = OUR_ENGINE, folder: Path | None = None) -> None:
        self.view, self.engine = view, engine
        self.mailbox: Mailbox = queue.SimpleQueue()
        self.store = Store(folder or data_folder(), view.warn)
        self.friendly_score: Counter[Side | None] = Counter()
        """Two-player results by their winner. They are not saved."""
        self._worker = Worker(engine, self.mailbox, view.warn)
        self.study = Study(Worker(engine, self.mailbox, view.warn), view.announce)
        self._told_of_slow_start = self._wants_hint = False
        self._install(self.store.saved_record() or Record.begin(self.pairing_for(Wishes())))

    @property
    def preferences(self) -> Preferences:
        return self.store.preferences

    @property
    def thinking(self) -> bool:
        """Whether the computer's move is on its way."""
        return self._worker.busy and self.record.computer_to_move

    @property
    def waiting(self) -> bool:
        """Whether a move or a hint is on its way."""
        return self._worker.busy and (self._wants_hint or self.record.computer_to_move)

    @property
    def stalled(self) -> bool:
        """Whether the computer should move, and its engine has given up."""
        return self.record.computer_to_move and not self._worker.busy

    @property
    def can_undo(self) -> bool:
        if self.study.analysing:
            return self.line.ply > 0
        return bool(self.record.declared or self._plies_to_undo())

    # Starting and leaving games

    def pairing_for(self, wishes: Wishes) -> Pairing:
        """The last choices with these changes. A rule set that nobody named gives way to the engine's."""
        pairing = wishes.applied_to(self.store.pairing)
        if not (wishes.variant or pairing.two_players or pairing.variant in self.engine.variants):
            pairing = replace(pairing, variant=self.engine.variants[0])
        self._check(pairing)
        return pairing

    def new_game_for(self, wishes: Wishes) -> Pairing | None:
        """The game that the flags ask for, or None if the saved one is that already."""
        record = self.record
        playable = record.player is None or record.game.variant in self.engine.variants
        if playable and (not wishes or (record.is_unfinished and record.satisfies(wishes))):
            return None
        return self.pairing_for(wishes)

    def start(self) -> None:
        """Play on in the saved game."""
        record = self.record
        resumed = (
            f" Resumed. {wording.position_reached(record.game, record.game.ply)}" if record.game.ply else ""
        )
        self._open(wording.introduction(record) + resumed)

    def new_game(self, pairing: Pairing, history: Game | None = None) -> None:
        """Leave this game, which counts for nothing if it is unfinished. The view has asked."""
        self._check(pairing)
        record = Record.begin(pairing, history)
        if history and (ending := record.ending):
            raise ChoiceError(f"there is no game to play from here: {ending.reason}")
        self.store.keep_settings(self.preferences, pairing)
        self.load(record, f"New game. {wording.introduction(record)}")

    def load(self, record: Record, introduction: str) -> None:
        self._install(record)
        self.store.keep_game(record)
        self._open(introduction)

    def close(self) -> None:
        self.store.save()
        self._worker.close()
        self.study.close()

    # Playing

    def play(self, move: Move | str) -> None:
        """Make a whole move. Raises a `MoveError` that says why not."""
        self._require_turn()
        self._play(self.line.position.resolve(move), 0)

    def choose(self, square: int, *, dropped: bool = False) -> None:
        """Take one step of a move: a click, a drop or Enter on a square."""
        jumps_shown = max(len(self.entry.path) - 1, 0)
        try:
            self._require_turn()
            move = self.entry.choose(square, dropped=dropped)
        except IllegalMoveError as error:
            self._tell(wording.sentence(str(error)))
            return
        if move:
            self._play(move, len(move.route) - 1 if dropped else jumps_shown)
        else:
            self._tell(self.entry.prompt())

    def cancel(self) -> None:
        if self.entry.path:
            self.entry.cancel()
            self._tell(self.entry.prompt())

    def why_not_now(self) -> str | None:
        """Why a person cannot move in the position on show, if that is so."""
        if self.study.analysing:
            return None if self.line.position.legal_moves() else "there is no move in this position"
        if not self.line.is_live:
            return "this is an earlier position: press End to return to the game"
        if self.record.ending:
            return "the game is over: start a new one, or undo"
        return "it is the computer's turn" if self.record.computer_to_move else None

    def ask_hint(self) -> None:
        if reason := self.why_not_now():
            self._tell(f"No hint: {reason}.")
        elif len(moves := self.line.position.legal_moves()) == 1:
            self._show_hint(moves[0])
        elif self.record.computer_to_move:
            self._tell("No hint while the computer is thinking.")
        elif not self._wants_hint or not self._worker.busy:
            self._wants_hint = True
            game = self.line.so_far()
            self._worker.submit(game.variant, partial(searches.hint, game, self._show_hint))
            self._tell("Looking for a hint.")

    def undo(self) -> None:
        """In analysis it goes back a move, and leaves the game alone."""
        record = self.record
        if self.line.branch is not None:
            self.line.take_back()
            self._show(f"Taken back. {wording.position_reached(self.line.game, self.line.ply)}")
        elif self.study.analysing:
            self.show(self.line.ply - 1)
        elif record.declared:
            record.declared = None
            self._advance("The game is open again.", to_latest=True)
        elif plies := self._plies_to_undo():
            undone = [record.game.undo() for _ in range(plies)]
            path = wording.move_path(record.game.position, undone[-1])
            self._advance(f"Took back {path}{', and the reply' if plies > 1 else ''}.", to_latest=True)
        else:
            self._tell("There is no move to undo.")

    def resign(self) -> None:
        """The player resigns, or with two players the side to move."""
        record = self.record
        if record.ending:
            self._tell("The game is already over.")
            return
        loser = record.player or record.game.turn
        record.declared = Ending(loser.opponent, f"{loser.title()} resigned")
        self._advance("", to_latest=True)

    def move_now(self) -> None:
        """Cut the computer's thinking short, or try its engine again after a failure."""
        if self.stalled:
            self._think()
            self._tell("Trying the engine again.")
        elif self.thinking:
            self._worker.hurry()

    # Looking around

    def show(self, ply: int, *, in_game: bool = False) -> None:
        """Show the position after `ply` moves, or the nearest that there is. `in_game` drops a side line."""
        if in_game and self.line.branch is not None:
            self.line.return_to_game()
        before, old_ply = self.line.position, self.line.ply
        self.line.show(ply)
        if self.line.ply == old_ply + 1 and self.line.last_move:
            self.view.moved(before, self.line.last_move, 0)
        words = [wording.position_reached(self.line.game, self.line.ply), self.study.remark(self.line)]
        if self.line.is_live:
            words.append(wording.state(self.record))
        self._show(" ".join(filter(None, words)))

    def show_next_fault(self) -> None:
        if ply := self.study.next_fault(self.line.ply):
            self.show(ply, in_game=True)
        else:
            self._tell(
                "There is no review yet." if self.study.review is None else "No mistake has been found."
            )

    def return_to_game(self) -> None:
        self.line.return_to_game()
        self._show(f"Back in the game. {wording.state(self.record)}")

    def set_analysing(self, on: bool) -> None:
        self.study.analysing = on
        if on:
            self._show("Analysis. Try moves for either side: the game stays as it is.")
        elif self.line.branch is not None or self.line.is_live:
            self.return_to_game()
        else:
            self._show("Analysis is off.")

    def review(self) -> None:
        self.study.start_review(self.record.game)
        self.view.refresh()

    def end_review(self) -> None:
        self.study.drop_review()
        self._show("Review closed.")

    def prefer(self, **changes: bool) -> None:
        self.store.keep_settings(replace(self.preferences, **changes), self.store.pairing)
        self.view.refresh()

    def reset_scores(self) -> None:
        self.friendly_score.clear()
        self.store.reset_scores()
        self._tell("The scores are cleared.")

    def poll(self, timeout: float = 0.0) -> None:
        """Take in what the engine has found, waiting up to `timeout` seconds for the first of it."""
        try:
            deliver = self.mailbox.get(timeout=timeout) if timeout else self.mailbox.get_nowait()
        except queue.Empty:
            loading = max(self._worker.seconds_loading if self.waiting else 0, self.study.seconds_loading)
            if loading > SLOW_START_SECONDS and not self._told_of_slow_start:
                self._told_of_slow_start = True
                self._tell(SLOW_START)
            return
        deliver()
        for _ in range(self.mailbox.qsize()):
            self.mailbox.get_nowait()()
        self.view.refresh()

    def _check(self, pairing: Pairing) -> None:
        if not pairing.two_players and pairing.variant not in self.engine.variants:
            plays = wording.listed(variant.title for variant in self.engine.variants)
            raise ChoiceError(f"{self.engine.name} does not play {pairing.variant.title}, only {plays}")

    def _install(self, record: Record) -> None:
        self._worker.cancel()
        self.study.analysing = False
        self.study.drop_review()
        self.record = record
        self.line = Line(record.game)
        self.entry = MoveEntry(record.game.position)
        self.hint: Move | None = None
        self._wants_hint = False

    def _open(self, introduction: str) -> None:
        record = self.record
        if record.player and not record.ending:
            self._worker.submit(record.game.variant, searches.warm_up)
        self._think()
        self._show(f"{introduction} {wording.state(record)}")

    def _require_turn(self) -> None:
        if reason := self.why_not_now():
            if self.stalled and self.line.is_live:
                self._think()
                reason += ": trying its engine again"
            raise IllegalMoveError(reason)

    def _play(self, move: Move, jumps_shown: int) -> None:
        before = self.line.position
        if self.study.analysing:
            self.line.explore(move)
            self.view.moved(before, move, jumps_shown)
            outcome = self.line.so_far().outcome()
            state = f"{outcome}." if outcome else wording.turn(self.line.position, None)
            self._show(f"{wording.move_made(before, move)} {state}")
        else:
            self.record.touched = True
            self._add(move, jumps_shown)

    def _add(self, move: Move, jumps_shown: int = 0) -> None:
        """A move in the game itself. Whoever is looking at another position stays there."""
        before, watched = self.record.game.position, self.line.is_live
        move = self.record.game.play(move)
        if watched:
            self.view.moved(before, move, jumps_shown)
        self._advance(wording.move_made(before, move), shown=watched)

    def _advance(self, news: str, *, to_latest: bool = False, shown: bool = True) -> None:
        """The game has changed: count it if it is over, save it, and let the computer answer."""
        record = self.record
        self._worker.cancel()
        self._wants_hint = False
        if to_latest:
            self.line.return_to_game()
        self.study.drop_review()
        words = [news, wording.state(record)]
        result = None
        if (ending := record.ending) and record.counted:
            words.append("This game has been counted already.")
        elif ending:
            result = self._count(ending)
        self.store.keep_game(record, result)
        self._think()
        text = " ".join(filter(None, words))
        if shown:
            self._show(text)
        else:
            self.study.follow(self.line)
            self._tell(text)

    def _count(self, ending: Ending) -> Result | None:
        record = self.record
        record.counted = True
        if record.player is None:
            self.friendly_score[ending.winner] += 1
            return None
        level = level_key(record.strength, own_engine=self.engine.command is None)
        return Result(record.game.variant.name, level, verdict_for(record.player, ending.winner))

    def _think(self) -> None:
        record = self.record
        if record.computer_to_move:
            search = partial(searches.reply, record.game.copy(), record.strength, self._add)
            self._worker.submit(record.game.variant, search)

    def _plies_to_undo(self) -> int:
        game, player = self.record.game, self.record.player
        plies = 2 if player is game.turn else 1
        return plies if game.ply >= plies else 0

    def _show_hint(self, move: Move) -> None:
        self.hint, self._wants_hint = move, False
        self._tell(f"Hint: {wording.move_path(self.line.position, move)}.")

    def _show(self, text: str) -> None:
        """Another position is on show, so whatever belonged to the last one goes."""
        if self._wants_hint:
            self._worker.cancel()
        self.hint, self._wants_hint = None, False
        self.entry = MoveEntry(self.line.position)
        self.study.follow(self.line)
        self._tell(text)

    def _tell(self, text: str) -> None:
        self.view.announce(text)
        self.view.refresh()
