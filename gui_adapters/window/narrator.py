"""Tk is silent to screen readers, so this says what has the focus."""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable
from time import monotonic

from ..words import speech

ECHO_SECONDS = 0.5
WARNING_SECONDS = 3.0


class Narrator:
    def __init__(self, root: tk.Tk, on_failure: Callable[[str], None]) -> None:
        self._root, self._on_failure = root, on_failure
        self._speaker: speech.Speaker | None = None
        self._labels: dict[str, Callable[[], str]] = {}
        self._preface = self._last_said = ""
        self._said_at = self._warned_at = -math.inf
        self._follows_news = False
        # Tk's own file dialog has widgets that Python never made, so widgets go by their path names here.
        root.bind_all("<FocusIn>", lambda event: self._focused(str(event.widget)), add=True)
        root.bind_all("<Destroy>", lambda event: self._labels.pop(str(event.widget), None), add=True)
        root.bind_all("<<TreeviewSelect>>", lambda event: self._focused(str(event.widget)), add=True)
        root.bind_class("Menu", "<<MenuSelect>>", lambda event: self._menu_moved(str(event.widget)), add=True)
        root.bind_class("TEntry", "<KeyRelease>", self._typed, add=True)

    def switch(self, on: bool) -> None:
        if on and not self._speaker and speech.is_installed():
            self._speaker = speech.Speaker(self._on_failure)
        elif self._speaker and not on:
            self._speaker.close()
            self._speaker = None

    def label(self, widget: tk.Misc, words: str | Callable[[], str]) -> None:
        """What to say for a widget whose own text is not enough."""
        self._labels[str(widget)] = words if callable(words) else lambda: words

    def preface(self, words: str) -> None:
        """Say this before the next widget that gets the focus: a dialog's title and message."""
        self._preface = words

    def news(self, words: str, *, interrupt: bool) -> None:
        self._follows_news = True
        self._say(words, interrupt)

    def warning(self, words: str) -> None:
        """The news that comes straight after it must not cut it off."""
        self._say(words, interrupt=False)
        self._warned_at = monotonic()

    def focus(self, words: str) -> None:
        """Moving on cuts short the last thing that had the focus."""
        self._follows_news = False
        self._say(words, interrupt=True)

    def _say(self, words: str, interrupt: bool) -> None:
        if self._speaker:
            self._speaker.say(words, interrupt=interrupt and monotonic() - self._warned_at > WARNING_SECONDS)

    def _focused(self, path: str) -> None:
        if self._speaker and path == str(self._root.tk.call("focus")) and (words := self._describe(path)):
            # A window manager can give the focus twice in a row.
            if words == self._last_said and monotonic() - self._said_at < ECHO_SECONDS:
                return
            self._last_said, self._said_at = words, monotonic()
            # A dialog that closes hands the focus back, which must not cut off the news of what it did.
            self._say(f"{self._preface} {words}", interrupt=bool(self._preface) or not self._follows_news)
            self._preface, self._follows_news = "", False

    def _describe(self, path: str) -> str:
        call = self._root.tk.call
        label = self._labels[path]() if path in self._labels else ""
        match str(call("winfo", "class", path)):
            case "TButton" | "TMenubutton" | "Button":
                return label or f"{call(path, 'cget', '-text')}, button"
            case "TEntry":
                return f"{label} edit, {call(path, 'get') or 'empty'}"
        return label

    def _typed(self, event: tk.Event[tk.Misc]) -> None:
        if event.keysym in ("BackSpace", "Delete"):
            self.focus(str(self._root.tk.call(str(event.widget), "get")) or "empty")

    def _menu_moved(self, path: str) -> None:
        call = self._root.tk.call
        try:
            kind, words = (
                str(call(path, "type", "active")),
                str(call(path, "entrycget", "active", "-label")),
            )
            if kind == "checkbutton":
                on = self._root.getboolean(self._root.getvar(call(path, "entrycget", "active", "-variable")))
                words += ", on" if on else ", off"
            if str(call(path, "entrycget", "active", "-state")) == "disabled":
                words += ", unavailable"
        except tk.TclError:
            return  # No entry is active, or the menu has gone.
        if kind:
            self.focus(f"{words} menu" if kind == "cascade" else words)
