"""The list from which a game of a PDN file is chosen."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk

from ..session.snapshot import GameListSnapshot
from .column_list import ColumnList
from .dialog import Dialog
from .link import SessionLink
from .widgets import Kit, enable

_COLUMNS = {"No.": 48, "White": 108, "Black": 108, "Result": 62, "Event": 104}


class GameChooser(Dialog):
    """It appears once the session's list is worth showing, and closes with that list."""

    def __init__(self, kit: Kit, link: SessionLink) -> None:
        super().__init__(kit, "Choose a game")
        self._link = link
        self._numbers: list[int] = []
        """The game in each row."""
        self._presented = False
        px = kit.theme.px
        stretch = 1.5 if kit.theme.root.winfo_width() > px(800) else 1
        widths = {name: round(width * stretch) for name, width in _COLUMNS.items()}
        self.table = ColumnList(self.body, kit, widths, 9, empty="No game matches.")
        self.table.tree.bind("<Double-Button-1>", lambda _: self._accept())
        row = ttk.Frame(self.body)
        row.pack(fill="x", pady=(0, px(8)))
        ttk.Label(row, text="Search").pack(side="left", padx=(0, px(10)))
        self._wanted = tk.StringVar(self)
        self._wanted.trace_add("write", lambda *_: self._search_again())
        self.search = ttk.Entry(row, textvariable=self._wanted, font=kit.theme.body)
        self.search.pack(fill="x")
        kit.narrator.label(self.search, "Search by player, event or date")
        self._count = ttk.Label(self.body, style="Muted.TLabel", wraplength=px(430))
        self._count.pack(side="bottom", anchor="w", pady=(px(6), 0))
        self.table.pack(fill="both", expand=True)
        self.add_button("Cancel", self.dismiss)
        self.add_button("Open", self._accept, main=True)
        self.when_dismissed(link.sender("close_game_list"))

    def follow(self, games: GameListSnapshot | None) -> bool:
        """Add the rows that are new. Returns whether the dialog is still there."""
        if games is None:
            if self.winfo_exists():
                self.close()
            return False
        for game in games.rows[len(self._numbers) :]:
            self._numbers.append(game.number)
            self.table.add((game.number, game.white, game.black, game.result, game.event), game.spoken)
        self._count.configure(text=games.summary)
        enable(self.buttons["Open"], bool(games.rows))
        if games.worth_showing and not self._presented:
            self._presented = True
            self.present(self.table.tree, resizable=True)
        return True

    def _search_again(self) -> None:
        self.table.clear()
        self._numbers.clear()
        self._link.send("search_games", query=self._wanted.get())

    def _accept(self) -> None:
        if (row := self.table.chosen) is not None:
            self._link.send("open_game", number=self._numbers[row])
