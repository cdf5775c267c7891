"""Wins, draws and losses."""

from tkinter import ttk

from ..saving import scores
from ..session.controller import Controller
from ..words import wording
from .dialog import WIDTH, Dialog, confirm
from .table import Table
from .widgets import Kit, enable

_COLUMNS = {"Rules": 125, "Level": 120, "Wins": 58, "Draws": 62, "Losses": 64}


class ScoresDialog(Dialog):
    def __init__(self, kit: Kit, controller: Controller) -> None:
        super().__init__(kit, "Statistics")
        self._controller = controller
        self.table = Table(self.body, kit, _COLUMNS, 7, empty=wording.NO_SCORES)
        self.table.pack(fill="both", expand=True)
        self._nothing = ttk.Label(self.table, text=wording.NO_SCORES, style="Muted.TLabel")
        self._nothing.configure(background=kit.theme.colours.card)
        self.friendly = ttk.Label(
            self.body, wraplength=kit.theme.px(WIDTH), takefocus=True, font=kit.theme.font(13)
        )
        self.friendly.pack(anchor="w", pady=(kit.theme.px(10), 0))
        kit.narrator.label(self.friendly, lambda: str(self.friendly.cget("text")))
        self.add_button("Reset", self._ask_to_reset)
        self.add_button("Close", self.dismiss, main=True)
        controller.store.reload()
        self._fill()
        self.present(self.table.tree)

    def _fill(self) -> None:
        rows = scores.rows(self._controller.store.scores)
        self.table.clear()
        for row in rows:
            self.table.add(row._replace(level=row.level.capitalize()), wording.score_row(row))
        if not rows:
            self._nothing.place(relx=0.5, rely=0.55, anchor="center")
        self.friendly.configure(text=wording.friendly_score(self._controller.friendly_score))
        enable(self.buttons["Reset"], bool(rows or self._controller.friendly_score))

    def _ask_to_reset(self) -> None:
        confirm(self.kit, "Reset the statistics", wording.RESET_QUESTION, "Reset", "Keep them", self._reset)

    def _reset(self) -> None:
        self._controller.reset_scores()
        self._fill()
        self.buttons["Close"].focus_set()
