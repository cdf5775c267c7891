"""The menus and the keys, from one table, so that they cannot disagree."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..words import speech
from ..words.wording import PREFERENCE_LABELS
from .actions import Actions
from .dialog import Dialog
from .help_dialog import CONTROLS, RULES, TIPS

_KEYSYMS = {"Page Up": "Prior", "Page Down": "Next"}


class MenuItem(NamedTuple):
    label: str
    command: Callable[[], object]
    key: str = ""
    is_on: Callable[[], bool] | None = None
    """Makes it a switch."""
    needs: str = ""
    """It can be chosen only while the session accepts this command."""


def _table(actions: Actions, close: Callable[[], None]) -> dict[str, list[MenuItem | None]]:
    link = actions.link

    def sends(label: str, command: str, key: str = "", is_on: Callable[[], bool] | None = None) -> MenuItem:
        return MenuItem(label, link.sender(command), key, is_on, needs=command)

    def switch(name: str, available: bool = True) -> MenuItem:
        def is_on() -> bool:
            return available and getattr(link.snapshot.preferences, name)

        return MenuItem(PREFERENCE_LABELS[name], lambda: actions.prefer(name, not is_on()), is_on=is_on)

    return {
        "Game": [
            MenuItem("New game…", actions.new_game, "N"),
            sends("Undo", "undo", "U"),
            sends("Hint", "hint", "H"),
            sends("Computer, move now", "move_now", "G"),
            sends("Resign…", "resign"),
            None,
            MenuItem("Open PDN…", actions.open_file, "Ctrl+O"),
            MenuItem("Save PDN…", actions.save_file, "Ctrl+S", needs="save_file"),
            MenuItem("Statistics…", actions.show_scores),
            None,
            MenuItem("Quit", close, "Ctrl+Q"),
        ],
        "Study": [
            sends("Analysis", "toggle_analysis", "A", lambda: link.snapshot.analysis is not None),
            sends("Review", "toggle_review", "R", lambda: link.snapshot.review is not None),
            sends("Next mistake", "next_mistake", "X"),
            None,
            sends("Start of the game", "first_move", "Home"),
            sends("Previous move", "previous_move", "Page Up"),
            sends("Next move", "next_move", "Page Down"),
            sends("Latest position", "latest_position", "End"),
            MenuItem("Play from here…", actions.play_from_here, needs="play_from_here"),
            None,
            sends("Set up a position", "set_up", "Ctrl+E"),
            MenuItem("Copy FEN", actions.copy_fen, "Ctrl+C"),
            MenuItem("Paste FEN", actions.paste_fen, "Ctrl+V"),
        ],
        "View": [
            sends("Flip the board", "flip", "F"),
            switch("numbers"),
            switch("dark"),
            switch("animate"),
            MenuItem("Full screen", actions.toggle_full_screen, "F11"),
            None,
            switch("speech", speech.is_installed()),
            sends("List the legal moves", "list_moves", "M"),
            sends("List the pieces", "list_pieces", "P"),
            sends("Repeat the status", "repeat_status", "S"),
        ],
        "Help": [
            MenuItem("Rules", partial(actions.show_help, RULES), "F1"),
            MenuItem("Tips", partial(actions.show_help, TIPS)),
            MenuItem("Mouse and keys", partial(actions.show_help, CONTROLS)),
            MenuItem("About Crownhead", actions.show_about),
        ],
    }


class Menus(tk.Menu):
    def __init__(self, root: tk.Tk, actions: Actions, close: Callable[[], None]) -> None:
        super().__init__(root, tearoff=False)
        self._root_window, self._actions = root, actions
        self._on_mac = root.tk.call("tk", "windowingsystem") == "aqua"
        self._entries: list[tuple[tk.Menu, MenuItem, tk.BooleanVar]] = []
        for title, items in _table(actions, close).items():
            menu = tk.Menu(self, tearoff=False, postcommand=self._bring_up_to_date)
            self.add_cascade(label=title, menu=menu, underline=0)
            for item in items:
                if item:
                    self._add(menu, item)
                else:
                    menu.add_separator()
        root.configure(menu=self)
        root.bind("<Escape>", self._key_handler(MenuItem("", actions.escape), in_text=True))

    def _add(self, menu: tk.Menu, item: MenuItem) -> None:
        variable = tk.BooleanVar(menu)
        shown = item.key.replace("Ctrl", "Command") if self._on_mac else item.key
        if item.is_on:
            menu.add_checkbutton(label=item.label, command=item.command, accelerator=shown, variable=variable)
        else:
            menu.add_command(label=item.label, command=item.command, accelerator=shown)
        self._entries.append((menu, item, variable))
        if item.key:
            modifier, _, key = shown.replace("Ctrl", "Control").rpartition("+")
            handler = self._key_handler(item, in_text=key.startswith("F1"))
            for keysym in (key, key.lower()) if len(key) == 1 else (_KEYSYMS.get(key, key),):
                self._root_window.bind(f"<{modifier + '-' if modifier else ''}Key-{keysym}>", handler)
                if not modifier:
                    self._keep_plain(keysym)

    def _keep_plain(self, keysym: str) -> None:
        """Tk would take Alt+H for H as well, and give a hint while it opens the Help menu."""
        for modifier in ("Control", "Command" if self._on_mac else "Alt"):
            if not self._root_window.bind(chord := f"<{modifier}-Key-{keysym}>"):
                self._root_window.bind(chord, lambda _: None)

    def _key_handler(self, item: MenuItem, *, in_text: bool) -> Callable[[tk.Event[tk.Misc]], None]:
        def pressed(event: tk.Event[tk.Misc]) -> None:
            typing = isinstance(event.widget, tk.Entry) and not in_text
            in_menu = not isinstance(event.widget, tk.Misc) or isinstance(event.widget, tk.Menu)
            # A dialog takes a moment to get the keyboard, and a repeated key must not open another.
            covered = any(isinstance(child, Dialog) for child in self._root_window.children.values())
            if not (typing or in_menu or covered) and self._usable(item):
                item.command()

        return pressed

    def _usable(self, item: MenuItem) -> bool:
        return not item.needs or item.needs in self._actions.link.snapshot.accepted

    def _bring_up_to_date(self) -> None:
        for menu, item, variable in self._entries:
            menu.entryconfigure(item.label, state="normal" if self._usable(item) else "disabled")
            variable.set(bool(item.is_on and item.is_on()))
