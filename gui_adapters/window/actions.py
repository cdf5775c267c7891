"""What the buttons, menus and keys do, where that takes more than a call to the controller."""

from __future__ import annotations

import datetime
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING

from crownhead.engine import VERSION, CrownheadError, Game, InvalidPositionError, Position

from ..saving.game_files import FiledGame, save_game
from ..session.editor import Editor, read_position
from ..session.pairing import Pairing
from ..session.record import Record
from ..words import speech, wording
from .dialog import confirm, inform
from .game_chooser import GameChooser
from .help_dialog import HelpDialog
from .new_game_dialog import NewGameDialog
from .scores_dialog import ScoresDialog

if TYPE_CHECKING:
    from .app import Window

_FILE_TYPES = (("Draughts games", "*.pdn *.PDN"), ("All files", "*"))
SETTING_UP = "Setting up. Choose a piece, then its squares. Choosing a square again empties it."


class Actions:
    def __init__(self, window: Window) -> None:
        self._window = window
        self.controller, self.state = window.controller, window.state

    def tell(self, text: str) -> None:
        if text:
            self._window.announce(text)
        self._window.refresh()

    # On the board

    def choose(self, square: int, dropped: bool) -> None:
        if editor := self.state.editor:
            self._window.narrator.focus(editor.paint(square))
            self._window.refresh()
        else:
            self.state.result_seen = self.controller.record.ending is not None
            self.controller.choose(square, dropped=dropped)

    def escape(self) -> None:
        """Back out of one thing at a time."""
        controller, state, root = self.controller, self.state, self._window.root
        if controller.entry.path:
            controller.cancel()
        elif state.warnings:
            self.close_notice()
        elif state.editor:
            state.editor = None
            self.back_to_game()
        elif controller.record.ending and not state.result_seen:
            state.result_seen = True
            self._window.refresh()
        elif not controller.line.is_live or controller.study.analysing:
            self.back_to_game()
        elif root.attributes("-fullscreen"):
            self.toggle_full_screen()

    def close_notice(self) -> None:
        self.state.warnings.clear()
        self._window.refresh()

    def step(self, plies: int) -> None:
        self.controller.show(self.controller.line.ply + plies)

    def flip(self) -> None:
        self.state.flipped = not self.state.flipped
        self.tell(f"{self._window.screen.bottom.title()} is at the bottom.")

    def list_moves(self) -> None:
        self.tell(wording.legal_moves(self.controller.line.position))

    def list_pieces(self) -> None:
        self.tell(" ".join(wording.pieces(self.controller.line.position)))

    def repeat_status(self) -> None:
        controller, line = self.controller, self.controller.line
        words = [
            wording.position_reached(line.game, line.ply),
            wording.state(controller.record) * line.is_live,
        ]
        if controller.study.analysing:
            words[1] = f"Best lines: {controller.study.spoken_lines(line.position)}"
        self.tell(" ".join(words).strip())

    # Games

    def new_game(self, history: Game | None = None) -> None:
        """The question comes last, so that a glance at the choices costs nothing."""
        controller = self.controller
        fixed = history.variant if history else None
        start = partial(self.start, history=history)
        NewGameDialog(self._window.kit, controller.store.pairing, controller.engine, start, fixed)

    def start(
        self, pairing: Pairing, history: Game | None = None, otherwise: Callable[[], object] = lambda: None
    ) -> None:
        self._leave_for(partial(self.controller.new_game, pairing, history), otherwise)

    def play_from_here(self) -> None:
        history = self.controller.line.so_far()
        if outcome := history.outcome():
            self.tell(f"There is no game to play from here: {outcome.reason}.")
        else:
            self.new_game(history)

    def resign(self) -> None:
        record = self.controller.record
        if record.ending:
            self.controller.resign()
            return
        question = (
            "The game will count as a loss."
            if record.player
            else f"{record.game.turn.title()} gives up the game."
        )
        confirm(self._window.kit, "Resign?", question, "Resign", "Play on", self.controller.resign)

    def _leave_for(self, begin: Callable[[], object], otherwise: Callable[[], object] = lambda: None) -> None:
        def go() -> None:
            state, editor = self.state, self.state.editor
            state.editor, state.flipped, state.result_seen = None, False, False
            self._window.screen.input.reset_cursor()
            self._window.screen.board.focus_set()
            try:
                begin()
            except CrownheadError as error:
                state.editor = editor
                self.tell(wording.sentence(str(error)))

        record = self.controller.record
        if record.is_unfinished:
            confirm(
                self._window.kit,
                "Leave this game?",
                wording.leaving(record),
                "Leave it",
                "Keep playing",
                go,
                otherwise,
            )
        else:
            go()

    # Study

    def toggle_analysis(self) -> None:
        self.controller.set_analysing(not self.controller.study.analysing)

    def back_to_game(self) -> None:
        self.controller.study.analysing = False
        self.controller.return_to_game()

    def toggle_review(self) -> None:
        if self.controller.study.review is None:
            self.controller.review()
        else:
            self.controller.end_review()

    def set_up(self, position: Position | None = None, news: str = SETTING_UP) -> None:
        self.controller.cancel()
        if self.controller.study.analysing:
            position = position or self.controller.line.position
            self.back_to_game()
        self.state.editor = Editor(position or self.controller.line.position)
        self.tell(news)

    def finish_setup(self, play: bool) -> None:
        assert self.state.editor
        try:
            position = self.state.editor.playable_position()
        except InvalidPositionError as error:
            self.tell(wording.sentence(str(error)))
            return
        game = Game.from_position(position, draw_rules=self.controller.store.pairing.draw_rules)

        def analyse() -> None:
            self.controller.load(Record(game, None), "Position set up.")
            self.controller.set_analysing(True)

        if play:
            self.new_game(game)
        else:
            self._leave_for(analyse)

    def copy_fen(self) -> None:
        fen = self.state.editor.fen() if self.state.editor else self.controller.line.position.fen()
        self._window.root.clipboard_clear()
        self._window.root.clipboard_append(fen)
        self.tell("The position is copied as FEN.")

    def paste_fen(self) -> None:
        likely = (self.state.editor or self.controller.line.position).variant
        try:
            position = read_position(self._window.root.clipboard_get(), likely)
        except tk.TclError:
            self.tell("The clipboard holds no text.")
        except InvalidPositionError as error:
            self.tell(f"Nothing was pasted: {error}.")
        else:
            self.set_up(
                position,
                f"Pasted: {position.variant.title}, {position.turn.title()} to move. Choose Play or Analyse.",
            )

    # Files

    def open_file(self) -> None:
        self._preface_file_dialog("Open a game")
        if name := filedialog.askopenfilename(
            parent=self._window.root, title="Open a game", filetypes=_FILE_TYPES
        ):
            GameChooser(self._window.kit, Path(name), lambda game: self._leave_for(partial(self._open, game)))

    def _open(self, game: FiledGame) -> None:
        record = game.to_record(self.controller.store.pairing.draw_rules)
        self.controller.load(
            record, f"Opened {game.title}, {record.game.variant.title}. Home shows the start."
        )
        self.state.result_seen = True
        if game.notes:
            self._window.warn(" ".join(map(wording.sentence, game.notes)))
        self._window.refresh()

    def save_file(self) -> None:
        controller = self.controller
        self._preface_file_dialog("Save the game")
        name = filedialog.asksaveasfilename(
            parent=self._window.root,
            title="Save the game",
            filetypes=_FILE_TYPES,
            defaultextension=".pdn",
            initialfile=f"{controller.record.game.variant.name}-{datetime.datetime.now():%Y-%m-%d-%H%M}.pdn",
        )
        if not name:
            return
        try:
            save_game(Path(name), controller.record, controller.engine.name, controller.study.review or ())
        except (OSError, CrownheadError) as error:
            cause = error.strerror if isinstance(error, OSError) and error.strerror else error
            inform(self._window.kit, "The game was not saved", f"{name}: {cause}.")
        else:
            self.tell(f"Saved as {Path(name).name}.")

    def _preface_file_dialog(self, title: str) -> None:
        """Windows and macOS have their own, which screen readers can read."""
        if self._window.root.tk.call("tk", "windowingsystem") == "x11":
            self._window.narrator.preface(f"{title}, dialog. File name,")

    # The window itself

    def prefer(self, name: str, on: bool, label: str) -> None:
        if name == "speech" and not speech.is_installed():
            inform(self._window.kit, "Speech is not installed", speech.HOW_TO_INSTALL)
            return
        self.controller.prefer(**{name: on})
        self._window.narrator.switch(self.controller.preferences.speech)
        self.tell(f"{label} {'on' if on else 'off'}.")

    def toggle_full_screen(self) -> None:
        root = self._window.root
        root.attributes("-fullscreen", not root.attributes("-fullscreen"))

    def show_scores(self) -> None:
        ScoresDialog(self._window.kit, self.controller)

    def show_help(self, topic: str) -> None:
        HelpDialog(self._window.kit, self._window.screen.board.scene.variant, topic)

    def show_about(self) -> None:
        where = self.controller.store.path.parent
        inform(
            self._window.kit,
            f"Crownhead {VERSION}",
            f"Your game, settings and statistics are saved in {where}. Nothing leaves this device.",
        )
