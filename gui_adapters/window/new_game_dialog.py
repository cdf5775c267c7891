"""The choices for a new game."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from tkinter import ttk
from typing import TypeVar

from crownhead.engine import VARIANTS, DrawRules, Variant

from ..saving.pairing import LEVEL_NAMES, ChoiceError, Pairing, SideChoice, Strength
from ..session import EngineProfile
from ..words import rulebook, wording
from .dialog import WIDTH, Dialog
from .widgets import Kit, OptionButtons, enable

T = TypeVar("T")
DEPTH, TIME = "depth", "time"
_AMOUNTS = {DEPTH: "Depth in plies", TIME: "Seconds a move"}
_SIDES = {
    SideChoice.FIRST: "First to move",
    SideChoice.WHITE: "White",
    SideChoice.BLACK: "Black",
    SideChoice.RANDOM: "Random",
}


class NewGameDialog(Dialog):
    """With `fixed`, the game goes on from a position, so its rule set cannot be changed."""

    def __init__(
        self,
        kit: Kit,
        last: Pairing,
        engine: EngineProfile,
        start: Callable[[Pairing], None],
        fixed: Variant | None = None,
    ) -> None:
        super().__init__(kit, "Play from here" if fixed else "New game")
        self._last, self._engine, self._start, self._fixed = last, engine, start, fixed
        self._notes: dict[str, ttk.Label] = {}
        strength = last.strength
        kind = DEPTH if strength.depth else TIME if strength.seconds else strength.level
        titles = {variant: variant.title for variant in VARIANTS}
        self.variant = self._choice("Rules", titles, fixed or last.variant, explain=rulebook.summary)
        opponents = {
            False: "The computer" if engine.command is None else engine.name[:24],
            True: "A friend on this device",
        }
        self.two_players = self._choice("Opponent", opponents, last.two_players)
        levels = {name: name.title() for name in LEVEL_NAMES} | {DEPTH: "Own depth", TIME: "Own time"}
        self.level = self._choice("Level", levels, kind, columns=4)
        self._amount_row = ttk.Frame(self.body)
        self._amount_label = ttk.Label(self._amount_row)
        self._amount_label.pack(side="left")
        self._typed = {
            DEPTH: tk.StringVar(self, str(strength.depth or 8)),
            TIME: tk.StringVar(self, f"{strength.seconds or 5:g}"),
        }
        self.amount = ttk.Entry(self._amount_row, width=7, font=kit.theme.body)
        self.amount.pack(side="right")
        kit.narrator.label(self.amount, lambda: _AMOUNTS.get(self.level.value, ""))
        self.side = self._choice("Your side", _SIDES, last.side)
        self.draw_rules = self._choice(
            "Draws", {DrawRules.CASUAL: "Casual", DrawRules.OFFICIAL: "Official"}, last.draw_rules
        )
        self.problem = ttk.Label(self.body, style="Alert.TLabel", wraplength=kit.theme.px(WIDTH))
        self.add_button("Cancel", self.dismiss)
        self.add_button("Start", self._accept, main=True)
        self._changed()
        self.present(self.two_players if fixed else self.variant)

    def _choice(
        self,
        title: str,
        options: Mapping[T, str],
        value: T,
        columns: int | None = None,
        explain: Callable[[T], str] = lambda _: "",
    ) -> OptionButtons[T]:
        px = self.kit.theme.px
        header = ttk.Frame(self.body)
        header.pack(fill="x", pady=(px(9), px(4)))
        ttk.Label(header, text=title, font=self.kit.theme.font(12, bold=True)).pack(side="left")
        self._notes[title] = ttk.Label(header, style="Muted.TLabel")
        self._notes[title].pack(side="right")
        choice = OptionButtons(
            self.body, self.kit, title, options, value, self._changed, columns=columns, explain=explain
        )
        choice.pack(fill="x")
        return choice

    def _changed(self) -> None:
        if self._fixed and self._fixed not in self._engine.variants:
            self.two_players.allow([True])
        friend = self.two_players.value
        self.variant.allow([self._fixed] if self._fixed else VARIANTS if friend else self._engine.variants)
        self.level.allow([] if friend else self.level.buttons)
        self.side.allow([] if friend else self.side.buttons)
        self._notes["Rules"].configure(text=rulebook.summary(self.variant.value))
        if not self._fixed:
            self._notes["Your side"].configure(text=f"{self.variant.value.first_to_move.title()} moves first")
        if self.level.value in _AMOUNTS:
            self._amount_label.configure(text=_AMOUNTS[self.level.value])
            self.amount.configure(textvariable=self._typed[self.level.value])
            self._amount_row.pack(after=self.level, fill="x", pady=(self.kit.theme.px(6), 0))
            enable(self.amount, not friend)
        else:
            self._amount_row.pack_forget()
        self.problem.pack_forget()

    def _strength(self) -> Strength:
        last, kind = self._last.strength, self.level.value
        if self.two_players.value:
            return last
        if kind in _AMOUNTS:
            return (last.with_depth if kind == DEPTH else last.with_seconds)(self.amount.get())
        return Strength(kind)

    def _accept(self) -> None:
        try:
            strength = self._strength()
        except ChoiceError as error:
            problem = wording.sentence(str(error))
            self.problem.configure(text=problem)
            self.problem.pack(after=self._amount_row, anchor="w", pady=(self.kit.theme.px(4), 0))
            self.kit.narrator.news(problem, interrupt=True)
            self.amount.focus_set()
            self.amount.selection_range(0, "end")
            return
        pairing = Pairing(
            self.variant.value, self.two_players.value, strength, self.side.value, self.draw_rules.value
        )
        self.close()
        self._start(pairing)
