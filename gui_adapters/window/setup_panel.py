"""The tools for setting up a position."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from crownhead.engine import VARIANTS, InvalidPositionError, Piece, Position, Side

from ..session.editor import Editor, read_position
from ..words import wording
from . import sprites
from .icons import icon
from .widgets import GAP, Choice, Kit, button, spread

BRUSHES = (*(Piece(side, king) for side in Side for king in (False, True)), None)


class SetupPanel(ttk.Frame):
    """`changed` gets the words for what was done. `finish` is told whether to play or to analyse."""

    def __init__(
        self,
        parent: tk.Misc,
        kit: Kit,
        editor: Editor,
        changed: Callable[[str], None],
        finish: Callable[[bool], None],
        cancel: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        theme = self._theme = kit.theme
        self.editor, self._changed = editor, changed
        self._shown_fen = ""
        names = {brush: wording.piece_name(brush) if brush else "remove a piece" for brush in BRUSHES}
        self.brush = Choice(self, kit, "Piece", names, editor.brush, self._chosen)
        for brush, made in self.brush.buttons.items():
            if brush:
                made.configure(
                    image=theme.kept(brush, sprites.piece(brush, theme.px(36))), padding=theme.px(3)
                )
            else:
                plain, chosen = (
                    str(icon(theme, "erase", ink)) for ink in (theme.colours.text, theme.colours.on_accent)
                )
                made.configure(image=(plain, "selected", chosen))  # type: ignore[call-overload]
        self.variant = Choice(
            self, kit, "Rules", {each: each.title for each in VARIANTS}, editor.variant, self._chosen
        )
        self._board_row = ttk.Frame(self)
        turns = {side: f"{side.title()} to move" for side in Side}
        self.turn = Choice(self._board_row, kit, "Turn", turns, editor.turn, self._chosen)
        self._fills = ttk.Frame(self._board_row)
        self.buttons = {
            "Clear": button(self._fills, "Clear", self._clear, "Toolbutton"),
            "Start position": button(self._fills, "Start position", self._reset, "Toolbutton"),
        }
        spread(self._fills, self.buttons.values(), 2, theme.px(GAP - 2))
        self.fen = ttk.Entry(self, font=theme.small)
        kit.narrator.label(self.fen, "FEN")
        for leaving in ("<Return>", "<KP_Enter>", "<FocusOut>"):
            self.fen.bind(leaving, lambda _: self.read_fen())
        self._ends = ttk.Frame(self)
        ends = {
            "Cancel": button(self._ends, "Cancel", cancel),
            "Analyse": button(self._ends, "Analyse", lambda: finish(False) if self.read_fen() else None),
            "Play": button(
                self._ends, "Play", lambda: finish(True) if self.read_fen() else None, "Accent.TButton"
            ),
        }
        spread(self._ends, ends.values(), 3, theme.px(GAP))
        self.buttons |= ends
        self._heading = ttk.Label(self, text="Set up a position", style="Heading.TLabel")
        self._captions = {
            part: ttk.Label(self, text=text, font=theme.font(12, bold=True))
            for part, text in (
                (self.brush, "Piece"),
                (self.variant, "Rules"),
                (self._board_row, "Board"),
                (self.fen, "FEN"),
            )
        }

    def arrange(self, *, narrow: bool, captions: bool) -> None:
        px = self._theme.px
        for child in self.pack_slaves():
            child.pack_forget()
        self._ends.pack(side="bottom", fill="x")
        self.variant.arrange(len(VARIANTS) if narrow else 3)
        spread(self._board_row, [self.turn, self._fills], 2 if narrow else 1, px(GAP - 2))
        if captions:
            self._heading.pack(anchor="w")
        for part, caption in self._captions.items():
            if captions:
                caption.pack(anchor="w", pady=(px(6), px(3)))
            part.pack(fill="x", pady=(0, px(5)))

    def show(self) -> None:
        editor = self.editor
        self.variant.set(editor.variant)
        self.turn.set(editor.turn)
        if editor.fen() != self._shown_fen:
            self._shown_fen = editor.fen()
            self.fen.delete(0, "end")
            self.fen.insert(0, self._shown_fen)

    def read_fen(self) -> bool:
        """Take in what has been typed, and say whether it was a position."""
        if self.fen.get() != self._shown_fen:
            try:
                self.editor.load(read_position(self.fen.get(), self.editor.variant))
            except InvalidPositionError as error:
                self._changed(wording.sentence(str(error)))
                return False
            self._shown_fen = ""
            self._changed(f"FEN read. {self.editor.variant.title}, {self.editor.turn.title()} to move.")
        return True

    def _chosen(self) -> None:
        editor = self.editor
        editor.brush, editor.turn = self.brush.value, self.turn.value
        editor.change_variant(self.variant.value)
        self._changed("")

    def _clear(self) -> None:
        self.editor.pieces.clear()
        self._changed("The board is empty.")

    def _reset(self) -> None:
        self.editor.load(Position.start(self.editor.variant))
        self._changed("The starting position.")
