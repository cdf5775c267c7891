"""The status line, the result over the board, and the strip that carries a warning."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from tkinter import ttk

from .sketch import blend
from .widgets import GAP, Card, Kit, button, icon_button, spread


class StatusLine(Card):
    """The last announcement, and under it the focused square."""

    news = square = ""

    def show(self, news: str, square: str) -> None:
        self.news, self.square = news, square
        self.redraw((news, square))

    def draw(self) -> None:
        theme, colours, px = self.theme, self.theme.colours, self.theme.px
        width, height = self.winfo_width() - px(4), self.winfo_height()
        room = height - px(18) * bool(self.square)
        # A long announcement gets smaller type, so that none of it is lost.
        for size in (15, 14, 13, 12, 11, 10):
            self.delete("news")
            self.create_text(
                px(2),
                px(1),
                text=self.news,
                anchor="nw",
                width=width,
                font=theme.font(size),
                fill=colours.text,
                tags="news",
            )
            bottom = self.bbox("news")[3]
            if bottom <= room:
                break
        square = theme.shortened(self.square, theme.small, width)
        self.create_text(
            px(2), bottom + px(2), text=square, anchor="nw", font=theme.small, fill=colours.muted
        )


class ResultBanner(tk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        kit: Kit,
        choices: Mapping[str, Callable[[], object]],
        close: Callable[[], None],
    ) -> None:
        theme, colours = kit.theme, kit.theme.colours
        super().__init__(parent, background=colours.base, padx=theme.px(20), pady=theme.px(16))
        self.configure(
            highlightthickness=theme.px(2), highlightbackground=colours.frame, highlightcolor=colours.frame
        )
        self.headline = ttk.Label(self, font=theme.font(22, bold=True))
        self.headline.pack(padx=theme.px(22))
        self.reason = ttk.Label(self, foreground=colours.muted, justify="center", wraplength=theme.px(240))
        self.reason.pack(pady=(theme.px(2), theme.px(14)))
        row = ttk.Frame(self)
        row.pack(fill="x")
        self.buttons = {
            text: button(row, text, command, "TButton" if place else "Accent.TButton")
            for place, (text, command) in enumerate(choices.items())
        }
        spread(row, self.buttons.values(), len(choices), theme.px(GAP))
        self.closer = icon_button(self, kit, "erase", "Close the result", close)
        self.closer.configure(style="Bare.TButton")
        self.closer.place(relx=1, x=theme.px(16), y=-theme.px(12), anchor="ne")


class Notice(tk.Frame):
    """It stays until it is closed, since the status line soon has other things to say."""

    def __init__(self, parent: tk.Misc, kit: Kit, close: Callable[[], object]) -> None:
        theme, colours = kit.theme, kit.theme.colours
        shade = blend(colours.base, "#e8a317", 0.28)
        super().__init__(parent, background=shade, padx=theme.px(14), pady=theme.px(6))
        self._theme = theme
        self.closer = tk.Label(
            self,
            text="Close (Esc)",
            font=theme.font(12, bold=True),
            background=shade,
            foreground=colours.text,
            cursor="hand2",
        )
        self.closer.bind("<ButtonPress-1>", lambda _: close())
        self.closer.pack(side="right")
        self.words = tk.Label(
            self, background=shade, foreground=colours.text, font=theme.font(13), justify="left"
        )
        self.words.pack(side="left")

    def height_for(self, text: str, width: int) -> int:
        self.words.configure(text=text, wraplength=width - self.closer.winfo_reqwidth() - self._theme.px(40))
        return self.words.winfo_reqheight() + self._theme.px(12)
