"""The two players, with how many pieces each has and whose turn it is."""

from __future__ import annotations

import tkinter as tk
from typing import NamedTuple

from crownhead.engine import Piece, Side

from ..session.controller import Controller
from . import sprites
from .widgets import GAP, Card, Kit


class Seat(NamedTuple):
    side: Side
    name: str
    pieces: int
    state: str
    active: bool


def seat(controller: Controller, side: Side) -> Seat:
    record, position = controller.record, controller.line.position
    if record.player is None:
        name = record.tags.get(side.title(), "") or side.title()
    elif record.player is side:
        name = "You"
    else:
        name = (
            str(record.strength).capitalize() if controller.engine.command is None else controller.engine.name
        )
    count = sum(piece.side is side for piece in position.pieces().values())
    ending = record.ending if controller.line.is_live else None
    if ending:
        state = "drew" if ending.winner is None else "won" if ending.winner is side else "lost"
    elif position.turn is side:
        state = "thinking" if controller.thinking and controller.line.is_live else "to move"
    else:
        state = ""
    state = f"{side.title()}, {state}".strip(", ") if name != side.title() else state or "waiting"
    return Seat(side, name, count, state, ending.winner is side if ending else position.turn is side)


class Players(Card):
    def __init__(self, parent: tk.Misc, kit: Kit) -> None:
        super().__init__(parent, kit)
        self.seats: list[Seat] = []
        size = kit.theme.px(42)
        self._discs = {side: kit.theme.photo(sprites.piece(Piece(side), size)) for side in Side}

    def show(self, controller: Controller) -> None:
        home = controller.record.home_side
        self.seats = [seat(controller, side) for side in (home, home.opponent)]
        self.redraw(self.seats)

    def draw(self) -> None:
        theme, colours, px = self.theme, self.theme.colours, self.theme.px
        width, height = (self.winfo_width() - px(GAP)) // 2, self.winfo_height()
        for left, (side, name, pieces, state, active) in zip(
            (0, self.winfo_width() - width), self.seats, strict=True
        ):
            self.plate(left, 0, width, height, colours.card, colours.accent if active else None)
            self.create_image(left + px(25), height // 2, image=self._discs[side])
            ink = colours.black_share if side is Side.WHITE else colours.white_share
            font = theme.font(12, bold=True)
            self.create_text(left + px(25), height // 2 - px(1), text=pieces, font=font, fill=ink)
            x, room = left + px(47), width - px(52)
            name = theme.shortened(name, theme.strong, room)
            self.create_text(
                x, height // 2 - px(8), text=name, anchor="w", font=theme.strong, fill=colours.text
            )
            ink = colours.accent if active else colours.muted
            self.create_text(x, height // 2 + px(10), text=state, anchor="w", font=theme.small, fill=ink)
