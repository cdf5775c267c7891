"""All the main window's widgets, kept in step with the controller."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from crownhead.engine import Side

from ..words import wording
from . import layout
from .analysis_panel import AnalysisPanel, EvaluationBar
from .banners import Notice, ResultBanner, Status
from .board import BoardCanvas
from .board_input import BoardInput
from .move_list import MoveList
from .players import Players
from .review_panel import ReviewPanel
from .scene import Scene, game_scene
from .setup_panel import SetupPanel
from .widgets import GAP, Kit, button, enable, icon_button, spread

if TYPE_CHECKING:
    from .actions import Actions


class Screen(ttk.Frame):
    def __init__(self, kit: Kit, actions: Actions) -> None:
        super().__init__(kit.theme.root)
        self._kit, self._actions = kit, actions
        self._controller = controller = actions.controller
        self._state = actions.state
        self._arranged: object = None
        self.buttons: dict[str, ttk.Button] = {}
        # Tab visits the widgets in the order in which they are made.
        self.board = BoardCanvas(self, kit.theme, self._scene())
        self.input = BoardInput(self.board, actions.choose, controller.cancel, self._cursor_moved)
        for change in ("<FocusIn>", "<FocusOut>"):
            self.board.bind(change, lambda _: self._draw_board())
        kit.narrator.label(self.board, lambda: f"Board. {self._focused_square()}")
        choices = {"New game": actions.new_game, "Review": actions.toggle_review}
        self.result = ResultBanner(self, kit, choices, actions.escape)
        self.analysis = AnalysisPanel(self, kit, controller)
        self.review = ReviewPanel(self, kit, controller)
        self.moves = MoveList(self, kit, controller)
        self.players, self.bar, self.status = Players(self, kit), EvaluationBar(self, kit), Status(self, kit)
        self.notice = Notice(self, kit, actions.close_notice)
        self.setup: SetupPanel | None = None
        self._parts: dict[str, tk.Widget] = {
            "board": self.board,
            "bar": self.bar,
            "status": self.status,
            "players": self.players,
            "analysis": self.analysis,
            "review": self.review,
            "moves": self.moves,
            "detour": self._make_detour(),
            "steps": self._make_steps(),
            "tools": self._make_tools(),
        }
        self.bind("<Configure>", lambda _: self._arrange())
        self.pack(fill="both", expand=True)

    @property
    def bottom(self) -> Side:
        editor, record = self._state.editor, self._controller.record
        home = (
            editor.variant.first_to_move
            if editor and editor.variant is not record.game.variant
            else record.home_side
        )
        return home.opponent if self._state.flipped else home

    def refresh(self) -> None:
        controller, study, line = self._controller, self._controller.study, self._controller.line
        self._sync_setup()
        self._arrange()
        self.board.scene = self._scene()
        self._draw_board()
        self.status.show(self._state.status, self._focused_square() if self.input.has_cursor else "")
        self.players.show(controller)
        self.moves.show()
        self.analysis.show()
        self.bar.show(controller, self.bottom)
        self.review.show()
        for name, usable in {
            "Undo": controller.can_undo,
            "Hint": not controller.why_not_now(),
            "Resign": not controller.record.ending,
            "Review": controller.record.game.ply > 0,
            "First move": line.ply > 0,
            "Previous move": line.ply > 0,
            "Next move": line.ply < line.game.ply,
            "Last move": line.ply < line.game.ply,
        }.items():
            enable(self.buttons[name], usable)
        for name, on in (("Analyse", study.analysing), ("Review", study.review is not None)):
            self.buttons[name].state(["selected" if on else "!selected"])
        self._show_result()
        self._rescue_focus()

    def _make_detour(self) -> ttk.Frame:
        row, actions = ttk.Frame(self), self._actions
        made = {
            "Play from here": button(row, "Play from here", actions.play_from_here),
            "Back to the game": button(row, "Back to the game", actions.back_to_game, "Accent.TButton"),
        }
        spread(row, made.values(), len(made), self._kit.theme.px(GAP))
        self.buttons |= made
        return row

    def _make_steps(self) -> ttk.Frame:
        row, actions = ttk.Frame(self), self._actions
        steps = (
            ("first", "First move", partial(self._controller.show, 0)),
            ("back", "Previous move", partial(actions.step, -1)),
            ("forward", "Next move", partial(actions.step, 1)),
            ("last", "Last move", lambda: self._controller.show(self._controller.line.game.ply)),
            ("flip", "Flip the board", actions.flip),
        )
        made = {text: icon_button(row, self._kit, icon, text, command) for icon, text, command in steps}
        spread(row, made.values(), len(made), self._kit.theme.px(GAP - 2))
        self.buttons |= made
        return row

    def _make_tools(self) -> ttk.Frame:
        row, actions = ttk.Frame(self), self._actions
        tools = (
            ("new", "New", actions.new_game),
            ("undo", "Undo", self._controller.undo),
            ("hint", "Hint", self._controller.ask_hint),
            ("analyse", "Analyse", actions.toggle_analysis),
            ("review", "Review", actions.toggle_review),
            ("resign", "Resign", actions.resign),
        )
        self._tools = {
            text: icon_button(row, self._kit, icon, text, command) for icon, text, command in tools
        }
        self.buttons |= self._tools
        return row

    def _scene(self) -> Scene:
        if editor := self._state.editor:
            return Scene(
                editor.variant, self.bottom, dict(editor.pieces), self._controller.preferences.numbers
            )
        return game_scene(self._controller, self.bottom)

    def _draw_board(self) -> None:
        has_focus = str(self.tk.call("focus", "-lastfor", self)) == str(self.board)
        self.board.show(self.input.cursor if self.input.by_keyboard and has_focus else None)

    def _focused_square(self) -> str:
        square, editor = self.input.cursor, self._state.editor
        return editor.describe(square) if editor else self._controller.entry.describe(square)

    def _cursor_moved(self) -> None:
        self.refresh()
        self._kit.narrator.focus(self._focused_square())

    def _sync_setup(self) -> None:
        editor, actions = self._state.editor, self._actions
        if self.setup and self.setup.editor is not editor:
            self._parts.pop("setup").destroy()
            self.setup = None
        if editor and not self.setup:
            self.setup = SetupPanel(
                self, self._kit, editor, actions.tell, actions.finish_setup, actions.escape
            )
            self._parts["setup"], self._arranged = self.setup, None
        if self.setup:
            self.setup.show()

    def _arrange(self) -> None:
        controller, theme = self._controller, self._kit.theme
        width, height, warning = self.winfo_width(), self.winfo_height(), "\n".join(self._state.warnings)
        showing = layout.Showing(setup=True)
        if not self.setup:
            study = controller.study
            detour = not controller.line.is_live or study.analysing
            showing = layout.Showing(study.analysing, study.review is not None, detour)
        if width <= 1 or self._arranged == (width, height, warning, showing):
            return
        self._arranged = (width, height, warning, showing)
        top = self.notice.height_for(warning, width) if warning else 0
        self.notice.place(x=0, y=0, relwidth=1, height=top) if warning else self.notice.place_forget()
        plan = layout.arrange(width / theme.scale, (height - top) / theme.scale, showing)
        for name, part in self._parts.items():
            if box := plan.boxes.get(name):
                part.place(
                    x=theme.px(box.x),
                    y=top + theme.px(box.y),
                    width=theme.px(box.width),
                    height=theme.px(box.height),
                )
            else:
                part.place_forget()
        spread(self._parts["tools"], self._tools.values(), 6 if plan.narrow else 3, theme.px(GAP - 2))
        for tool in self._tools.values():
            tool.configure(
                compound="top" if plan.narrow else "left",
                style="Compact.TButton" if plan.narrow else "Tool.TButton",
            )
        if self.setup:
            self.setup.arrange(narrow=plan.narrow, captions=plan.boxes["setup"].height >= layout.ROOMY_SETUP)

    def _show_result(self) -> None:
        """Once the last piece has landed, and until it is closed or the player turns to something else."""
        controller, state = self._controller, self._state
        ending, study = controller.record.ending, controller.study
        elsewhere = (
            bool(self.setup) or study.analysing or study.review is not None or not controller.line.is_live
        )
        state.result_seen = ending is not None and (state.result_seen or elsewhere)
        if ending and not state.result_seen and not self.board.in_flight:
            self.result.headline.configure(text=wording.headline(ending, controller.record.player))
            self.result.reason.configure(text=wording.sentence(ending.reason))
            self.result.place(in_=self.board, relx=0.5, rely=0.5, anchor="center")
        else:
            self.result.place_forget()

    def _rescue_focus(self) -> None:
        """The keyboard must not be left on a widget that has gone. An open menu or dialog keeps it."""
        if self.tk.call("grab", "current", self):
            return
        focus = str(self.tk.call("focus", "-lastfor", self))
        hidden = (str(part) for part in (*self._parts.values(), self.result) if not part.winfo_manager())
        if not focus.startswith(f"{self}.") or any(f"{focus}.".startswith(f"{path}.") for path in hidden):
            self.board.focus_set()
