"""The menus and the keys, from one table, so that they cannot disagree."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..words import speech
from .actions import Actions
from .dialog import Dialog
from .help_dialog import CONTROLS, RULES, TIPS

_KEYSYMS = {"Page Up": "Prior", "Page Down": "Next"}


class Item(NamedTuple):
    label: str
    command: Callable[[], object]
    key: str = ""
    is_on: Callable[[], bool] | None = None
    """Makes it a switch."""
    in_setup: bool = False
    """It can be used while a position is being set up."""


def _table(actions: Actions, close: Callable[[], None]) -> dict[str, list[Item | None]]:
    controller, study = actions.controller, actions.controller.study

    def switch(label: str, name: str, available: bool = True) -> Item:
        def is_on() -> bool:
            return available and getattr(controller.preferences, name)

        return Item(label, lambda: actions.prefer(name, not is_on(), label), is_on=is_on, in_setup=True)

    return {
        "Game": [
            Item("New game…", actions.new_game, "N", in_setup=True),
            Item("Undo", controller.undo, "U"),
            Item("Hint", controller.ask_hint, "H"),
            Item("Computer, move now", controller.move_now, "G"),
            Item("Resign…", actions.resign),
            None,
            Item("Open PDN…", actions.open_file, "Ctrl+O", in_setup=True),
            Item("Save PDN…", actions.save_file, "Ctrl+S"),
            Item("Statistics…", actions.show_scores, in_setup=True),
            None,
            Item("Quit", close, "Ctrl+Q", in_setup=True),
        ],
        "Study": [
            Item("Analysis", actions.toggle_analysis, "A", lambda: study.analysing),
            Item("Review", actions.toggle_review, "R", lambda: study.review is not None),
            Item("Next mistake", controller.show_next_fault, "X"),
            None,
            Item("Start of the game", partial(controller.show, 0), "Home"),
            Item("Previous move", partial(actions.step, -1), "Page Up"),
            Item("Next move", partial(actions.step, 1), "Page Down"),
            Item("Latest position", controller.return_to_game, "End"),
            Item("Play from here…", actions.play_from_here),
            None,
            Item("Set up a position", actions.set_up, "Ctrl+E"),
            Item("Copy FEN", actions.copy_fen, "Ctrl+C", in_setup=True),
            Item("Paste FEN", actions.paste_fen, "Ctrl+V", in_setup=True),
        ],
        "View": [
            Item("Flip the board", actions.flip, "F", in_setup=True),
            switch("Square numbers", "numbers"),
            switch("Dark theme", "dark"),
            switch("Animation", "animate"),
            Item("Full screen", actions.toggle_full_screen, "F11", in_setup=True),
            None,
            switch("Speech", "speech", speech.is_installed()),
            Item("List the legal moves", actions.list_moves, "M"),
            Item("List the pieces", actions.list_pieces, "P"),
            Item("Repeat the status", actions.repeat_status, "S"),
        ],
        "Help": [
            Item("Rules", partial(actions.show_help, RULES), "F1", in_setup=True),
            Item("Tips", partial(actions.show_help, TIPS), in_setup=True),
            Item("Mouse and keys", partial(actions.show_help, CONTROLS), in_setup=True),
            Item("About Crownhead", actions.show_about, in_setup=True),
        ],
    }


class Menus(tk.Menu):
    def __init__(self, root: tk.Tk, actions: Actions, close: Callable[[], None]) -> None:
        super().__init__(root, tearoff=False)
        self._root_window, self._actions = root, actions
        self._on_mac = root.tk.call("tk", "windowingsystem") == "aqua"
        self._entries: list[tuple[tk.Menu, Item, tk.BooleanVar]] = []
        for title, items in _table(actions, close).items():
            menu = tk.Menu(self, tearoff=False, postcommand=self._bring_up_to_date)
            self.add_cascade(label=title, menu=menu, underline=0)
            for item in items:
                if item:
                    self._add(menu, item)
                else:
                    menu.add_separator()
        root.configure(menu=self)
        root.bind("<Escape>", self._key_handler(Item("", actions.escape, in_setup=True), in_text=True))

    def _add(self, menu: tk.Menu, item: Item) -> None:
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

    def _key_handler(self, item: Item, *, in_text: bool) -> Callable[[tk.Event[tk.Misc]], None]:
        def pressed(event: tk.Event[tk.Misc]) -> None:
            typing = isinstance(event.widget, tk.Entry) and not in_text
            in_menu = not isinstance(event.widget, tk.Misc) or isinstance(event.widget, tk.Menu)
            # A dialog takes a moment to get the keyboard, and a repeated key must not open another.
            covered = any(isinstance(child, Dialog) for child in self._root_window.children.values())
            if not (typing or in_menu or covered) and self._usable(item):
                item.command()

        return pressed

    def _usable(self, item: Item) -> bool:
        return item.in_setup or self._actions.state.editor is None

    def _bring_up_to_date(self) -> None:
        for menu, item, variable in self._entries:
            menu.entryconfigure(item.label, state="normal" if self._usable(item) else "disabled")
            variable.set(bool(item.is_on and item.is_on()))
