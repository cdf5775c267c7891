"""The review's chart, with the mistakes marked."""

from __future__ import annotations

import tkinter as tk

from PIL import Image

from crownhead.engine import Side

from ..session.snapshot import ReviewSnapshot
from .board import BADGES
from .link import SessionLink
from .sketch import Point, Sketch, blend
from .widgets import Card, Kit

HEADING = 28
FOOTER = 26
INSET = 12


class ReviewPanel(Card):
    """White's share of the chart rises from the bottom. A click or a drag shows that position."""

    def __init__(self, parent: tk.Misc, kit: Kit, link: SessionLink) -> None:
        super().__init__(parent, kit, focusable=True)
        self._link = link
        self._review = ReviewSnapshot(0, (), (), "", {}, "")
        self._ply: int | None = None
        self._chart_for: object = None
        kit.narrator.label(self, lambda: f"Review. {self._review.spoken} Enter goes to the next mistake.")
        for gesture in ("<ButtonPress-1>", "<B1-Motion>"):
            self.bind(gesture, self._point)
        self.bind("<Return>", lambda _: link.send("next_mistake"))
        self.bind("<Left>", lambda _: link.send("previous_move"))
        self.bind("<Right>", lambda _: link.send("next_move"))

    def show(self, review: ReviewSnapshot, ply: int | None) -> None:
        """`ply` is the position on show, unless that is in a side line."""
        self._review, self._ply = review, ply
        self.redraw((review, ply))

    def x_of(self, ply: int) -> float:
        return self.theme.px(INSET) + self._chart_size[0] * ply / max(self._review.length, 1)

    @property
    def _chart_size(self) -> tuple[int, int]:
        px = self.theme.px
        return self.winfo_width() - 2 * px(INSET), self.winfo_height() - px(HEADING + FOOTER)

    def draw(self) -> None:
        theme, colours, px = self.theme, self.theme.colours, self.theme.px
        review = self._review
        width, height = self.winfo_width(), self.winfo_height()
        self.background()
        chart = (review.length, review.curve, review.marks, self._chart_size)
        if self._chart_for != chart:
            self._chart_for, self._photo = chart, theme.photo(self._chart())
        self.create_image(px(INSET), px(HEADING), image=self._photo, anchor="nw")
        if self._ply is not None:
            x = self.x_of(self._ply)
            self.create_line(x, px(HEADING), x, height - px(FOOTER), fill=colours.accent, width=px(2))
        bold = theme.font(12, bold=True)
        self.create_text(px(14), px(15), text=review.heading, anchor="w", font=bold, fill=colours.muted)
        if any(review.marks):
            self.create_text(
                width - px(14), px(15), text="Next mistake ›", anchor="e", font=bold, fill=colours.accent
            )
        for side, x in ((Side.WHITE, px(14)), (Side.BLACK, width - px(14))):
            self.create_text(
                x,
                height - px(13),
                text=f"{side.title()}: {review.faults[side]}",
                anchor="w" if side is Side.WHITE else "e",
                font=theme.small,
                fill=colours.text,
            )

    def _chart(self) -> Image.Image:
        colours, px = self.theme.colours, self.theme.px
        review, (width, height) = self._review, self._chart_size
        sketch = Sketch(width, height)
        sketch.rounded((0, 0, width, height), 0, colours.button)
        if review.curve:
            points: list[Point] = [
                (self.x_of(ply) - px(INSET), px(7) + (height - px(14)) * (1 - share))
                for ply, share in enumerate(review.curve)
            ]
            end = points[-1][0]
            sketch.rounded((0, 0, end, height), 0, blend(colours.black_share, colours.muted, 0.25))
            sketch.polygon(
                [*points, (end, height), (0, height)], blend(colours.white_share, colours.muted, 0.1)
            )
            sketch.line(
                [(0, height / 2), (width, height / 2)], blend(colours.muted, colours.rule, 0.4), px(1)
            )
            for point, mark in zip(points[1:], review.marks, strict=True):
                if mark:
                    # The worse the move, the larger its dot.
                    radius = px(3 + list(BADGES).index(mark))
                    sketch.disc(point, radius + px(1.2), "#ffffff")
                    sketch.disc(point, radius, BADGES[mark])
        return sketch.finish().convert("RGB")

    def _point(self, event: tk.Event[ReviewPanel]) -> None:
        if event.y >= self.theme.px(HEADING):
            ply = round((event.x - self.x_of(0)) / self._chart_size[0] * self._review.length)
            if ply != self._ply:
                self._link.send("show", ply=ply, in_game=True)
        elif event.type == tk.EventType.ButtonPress and event.x > self.winfo_width() / 2:
            self._link.send("next_mistake")
