"""Opening a PDN file, and choosing a game from one with many."""

from __future__ import annotations

import queue
import threading
import time
import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from tkinter import ttk

from crownhead.engine import CrownheadError

from ..saving.game_files import FiledGame, read_games
from ..words import wording
from .dialog import Dialog, inform
from .table import Table
from .widgets import Kit, enable

POLL_MILLISECONDS = 30
PATIENCE_SECONDS = 0.5
"""A file with one game is read by then, and opens with no dialog."""
MAX_ROWS = 2000
_COLUMNS = {"No.": 48, "White": 108, "Black": 108, "Result": 62, "Event": 104}


class GameChooser(Dialog):
    """The file is read on a thread, and its games can be chosen while the rest are still coming."""

    def __init__(self, kit: Kit, path: Path, choose: Callable[[FiledGame], None]) -> None:
        super().__init__(kit, "Choose a game")
        self._path, self._choose = path, choose
        self._games: list[FiledGame] = []
        self._listed: list[FiledGame] = []
        self._searched = 0
        self._arrivals: queue.SimpleQueue[FiledGame | str] = queue.SimpleQueue()
        """Games, and last of all what went wrong, which may be nothing."""
        self._fault: str | None = None
        self._abandoned = self._presented = False
        self._began = time.monotonic()
        px = kit.theme.px
        stretch = 1.5 if kit.theme.root.winfo_width() > px(800) else 1
        widths = {name: round(width * stretch) for name, width in _COLUMNS.items()}
        self.table = Table(self.body, kit, widths, 9, empty="No game matches.")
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
        threading.Thread(
            target=_read, args=(path, self._arrivals, lambda: self._abandoned), daemon=True
        ).start()
        self._timer = self.after(POLL_MILLISECONDS, self._collect)

    def destroy(self) -> None:
        self._abandoned = True
        self.after_cancel(self._timer)
        super().destroy()

    def _collect(self) -> None:
        self._timer = self.after(POLL_MILLISECONDS, self._collect)
        for _ in range(self._arrivals.qsize()):
            arrival = self._arrivals.get()
            if isinstance(arrival, str):
                self._fault = arrival
            else:
                self._games.append(arrival)
        if self._fault is not None and (not self._games or (len(self._games) == 1 and not self._fault)):
            self._hand_over(self._games[0] if self._games else None)
            return
        self._list_matches()
        if not self._presented and (
            len(self._games) > 1 or time.monotonic() - self._began > PATIENCE_SECONDS
        ):
            self._presented = True
            self.present(self.table.tree, resizable=True)

    def _search_again(self) -> None:
        self.table.clear()
        self._listed, self._searched = [], 0

    def _list_matches(self) -> None:
        words, until = self._wanted.get().casefold().split(), time.monotonic() + POLL_MILLISECONDS / 1000
        while self._searched < len(self._games) and len(self._listed) < MAX_ROWS and time.monotonic() < until:
            game = self._games[self._searched]
            self._searched += 1
            text = " ".join((str(self._searched), *game.tags.values())).casefold()
            if all(word in text for word in words):
                result = "damaged" if game.fault else game.tag("Result")
                event = f"{game.tag('Event')} {game.tag('Date')[:4]}".strip()
                self._listed.append(game)
                cells = (self._searched, game.tag("White"), game.tag("Black"), result, event)
                self.table.add(cells, f"{game.title}, {result}. {event}.")
        count = f"{wording.counted(len(self._games), 'game')} in {self._path.name}"
        count += ", and reading on." if self._fault is None else f": {self._fault}." if self._fault else "."
        if len(self._listed) == MAX_ROWS:
            count += f" The first {MAX_ROWS:,} are shown: search for others."
        self._count.configure(text=count)
        enable(self.buttons["Open"], bool(self._listed))

    def _accept(self) -> None:
        if (row := self.table.chosen) is not None:
            self._hand_over(self._listed[row])

    def _hand_over(self, game: FiledGame | None) -> None:
        self.close()
        if game and (game.routes or not game.fault):
            self._choose(game)
        else:
            fault = game.fault if game else self._fault or "it holds no game"
            inform(self.kit, "No game was opened", f"{self._path.name}: {fault}.")


def _read(path: Path, arrivals: queue.SimpleQueue[FiledGame | str], abandoned: Callable[[], bool]) -> None:
    try:
        for game in read_games(path):
            if abandoned():
                return
            arrivals.put(game)
        arrivals.put("")
    except CrownheadError as error:
        arrivals.put(str(error))
    except OSError as error:
        arrivals.put((error.strerror or str(error)).lower())
