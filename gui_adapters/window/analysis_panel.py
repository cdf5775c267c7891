"""The evaluation bar and the best lines."""

from __future__ import annotations

import tkinter as tk

from PIL import Image

from crownhead.engine import Side

from ..session.snapshot import AnalysisSnapshot
from ..session.study import LINES
from .link import SessionLink
from .sketch import plate
from .widgets import Card, Kit

HEADING = 26


class EvaluationBar(Card):
    """Each side's share of the bar is its expected share of the point, and lies on its side of the board."""

    _share, _bottom = 0.5, Side.WHITE

    def show(self, analysis: AnalysisSnapshot, bottom: Side) -> None:
        self._share, self._bottom = analysis.white_share, bottom
        self.redraw((self._share, bottom))

    def draw(self) -> None:
        colours, px = self.theme.colours, self.theme.px
        size = width, height = self.winfo_width(), self.winfo_height()
        white = round(height * self._share)
        shares = Image.new("RGB", size, colours.black_share)
        shares.paste(
            colours.white_share,
            (0, height - white, width, height) if self._bottom is Side.WHITE else (0, 0, width, white),
        )
        shares.paste(colours.accent, (0, height // 2 - px(1), width, height // 2 + px(1)))
        image, outline = Image.new("RGB", size, colours.base), plate(*size, px(5), "#00000000", colours.muted)
        image.paste(shares, mask=plate(*size, px(5), "#ffffff"))
        image.paste(outline, mask=outline)
        self._photo = self.theme.photo(image)
        self.create_image(0, 0, image=self._photo, anchor="nw")


class AnalysisPanel(Card):
    """A click on a line plays its first move."""

    def __init__(self, parent: tk.Misc, kit: Kit, link: SessionLink) -> None:
        super().__init__(parent, kit, focusable=True)
        self._link = link
        self.rows: list[tuple[str, str]] = []
        self._state = self._spoken = ""
        kit.narrator.label(self, lambda: f"Analysis. {self._spoken}")
        self.bind(
            "<ButtonPress-1>",
            lambda event: self._play(int((event.y - kit.theme.px(HEADING)) // self._row_height)),
        )
        self.bind("<Return>", lambda _: self._play(0))

    @property
    def _row_height(self) -> float:
        return (self.winfo_height() - self.theme.px(HEADING + 6)) / LINES

    def show(self, analysis: AnalysisSnapshot) -> None:
        self.rows = [(line.score, "\u2002".join(line.moves)) for line in analysis.lines]
        self._state, self._spoken = analysis.progress, analysis.spoken
        self.redraw((self.rows, self._state))

    def draw(self) -> None:
        theme, colours, px = self.theme, self.theme.colours, self.theme.px
        width = self.winfo_width()
        self.background()
        self.create_text(
            px(14), px(15), text="Best lines", anchor="w", font=theme.font(12, bold=True), fill=colours.muted
        )
        state = theme.shortened(self._state, theme.small, width - px(100))
        self.create_text(width - px(14), px(15), text=state, anchor="e", font=theme.small, fill=colours.muted)
        for rank, (score, moves) in enumerate(self.rows):
            y = px(HEADING) + (rank + 0.5) * self._row_height
            ink = colours.text if rank else colours.accent
            self.create_text(px(14), y, text=score, anchor="w", font=theme.font(13, bold=True), fill=ink)
            moves = theme.shortened(moves, theme.font(13), width - px(86))
            self.create_text(px(74), y, text=moves, anchor="w", font=theme.font(13), fill=colours.text)

    def _play(self, rank: int) -> None:
        self._link.send("play_line", rank=rank)
