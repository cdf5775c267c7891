"""The review's chart, with the mistakes marked."""

from __future__ import annotations

import tkinter as tk

from PIL import Image

from crownhead.engine import Side
from crownhead.lab.review import Grade, evaluation, expected_result, grades_of, tally

from ..session.controller import Controller
from ..words.wording import counted
from .board import BADGES
from .sketch import Point, Sketch, blend
from .widgets import Card, Kit

HEADING = 28
FOOTER = 26
INSET = 12


class ReviewPanel(Card):
    """White's share of the chart rises from the bottom. A click or a drag shows that position."""

    def __init__(self, parent: tk.Misc, kit: Kit, controller: Controller) -> None:
        super().__init__(parent, kit, focusable=True)
        self._controller, self._study = controller, controller.study
        self._chart_for: object = None
        kit.narrator.label(
            self, lambda: f"Review. {tally(self._study.review or [])} Enter goes to the next mistake."
        )
        for gesture in ("<ButtonPress-1>", "<B1-Motion>"):
            self.bind(gesture, self._point)
        self.bind("<Return>", lambda _: controller.show_next_fault())
        self.bind("<Left>", lambda _: controller.show(controller.line.ply - 1))
        self.bind("<Right>", lambda _: controller.show(controller.line.ply + 1))

    def show(self) -> None:
        line = self._controller.line
        self.redraw((self._study.review, self._study.reviewing, line.ply, line.in_game))

    def x_of(self, ply: int) -> float:
        return self.theme.px(INSET) + self._chart_size[0] * ply / max(self._study.review_length, 1)

    @property
    def _chart_size(self) -> tuple[int, int]:
        px = self.theme.px
        return self.winfo_width() - 2 * px(INSET), self.winfo_height() - px(HEADING + FOOTER)

    def draw(self) -> None:
        theme, colours, px = self.theme, self.theme.colours, self.theme.px
        moves, line = self._study.review or [], self._controller.line
        width, height = self.winfo_width(), self.winfo_height()
        self.background()
        if self._chart_for != (moves, self._chart_size):
            self._chart_for, self._photo = (moves, self._chart_size), theme.photo(self._chart())
        self.create_image(px(INSET), px(HEADING), image=self._photo, anchor="nw")
        if line.in_game:
            x = self.x_of(line.ply)
            self.create_line(x, px(HEADING), x, height - px(FOOTER), fill=colours.accent, width=px(2))
        bold = theme.font(12, bold=True)
        self.create_text(px(14), px(15), text=self._heading(), anchor="w", font=bold, fill=colours.muted)
        if any(move.grade for move in moves):
            self.create_text(
                width - px(14), px(15), text="Next mistake ›", anchor="e", font=bold, fill=colours.accent
            )
        for side, x in ((Side.WHITE, px(14)), (Side.BLACK, width - px(14))):
            count = grades_of(side, moves).total()
            faults = counted(count, "bad move") if count else "no bad moves"
            self.create_text(
                x,
                height - px(13),
                text=f"{side.title()}: {faults}",
                anchor="w" if side is Side.WHITE else "e",
                font=theme.small,
                fill=colours.text,
            )

    def _heading(self) -> str:
        moves, line = self._study.review or [], self._controller.line
        if self._study.reviewing:
            return f"Reviewing {len(moves)} of {self._study.review_length}"
        if moves and line.in_game and line.ply <= len(moves):
            return f"Review  {evaluation(moves[line.ply - 1].after if line.ply else moves[0].before)}"
        return "Review"

    def _chart(self) -> Image.Image:
        colours, px = self.theme.colours, self.theme.px
        moves, (width, height) = self._study.review or [], self._chart_size
        sketch = Sketch(width, height)
        sketch.rounded((0, 0, width, height), 0, colours.button)
        if moves:
            scores = [moves[0].before, *(move.after for move in moves)]
            points: list[Point] = [
                (self.x_of(ply) - px(INSET), px(7) + (height - px(14)) * (1 - expected_result(score)))
                for ply, score in enumerate(scores)
            ]
            end = points[-1][0]
            sketch.rounded((0, 0, end, height), 0, blend(colours.black_share, colours.muted, 0.25))
            sketch.polygon(
                [*points, (end, height), (0, height)], blend(colours.white_share, colours.muted, 0.1)
            )
            sketch.line(
                [(0, height / 2), (width, height / 2)], blend(colours.muted, colours.rule, 0.4), px(1)
            )
            for move in moves:
                if move.grade:
                    # The worse the move, the larger its dot.
                    radius = px(3 + list(Grade).index(move.grade))
                    sketch.disc(points[move.ply + 1], radius + px(1.2), "#ffffff")
                    sketch.disc(points[move.ply + 1], radius, BADGES[move.grade.mark])
        return sketch.finish().convert("RGB")

    def _point(self, event: tk.Event[ReviewPanel]) -> None:
        if event.y >= self.theme.px(HEADING):
            ply = round((event.x - self.x_of(0)) / self._chart_size[0] * self._study.review_length)
            if ply != self._controller.line.ply or not self._controller.line.in_game:
                self._controller.show(ply, in_game=True)
        elif event.type == tk.EventType.ButtonPress and event.x > self.winfo_width() / 2:
            self._controller.show_next_fault()
