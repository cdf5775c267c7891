"""The terminal game: typed moves and commands, and plain output that only ever appends."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crownhead.engine import CrownheadError, DrawRules, InvalidMoveError, Move, Position
from crownhead.engine.errors import excerpt
from crownhead.engine.rules import VARIANT_NAMES

from ..saving import scores
from ..session.controller import Controller
from ..session.engine_thread import EngineProfile
from ..session.pairing import LEVEL_NAMES, ChoiceError, Pairing, SideChoice, Strength, Wishes
from ..words import rulebook, wording
from .diagram import diagram
from .typed_input import read_lines

POLL_SECONDS = 0.2
HELP = f"""\
Type a move as two squares: 11-15, 11 15 or c3-d4. For a capture, give its first and last square,
or every landing. The commands are:
board: draw the board. "board on" draws it after every move, and "board off" stops that.
pieces: say where every piece stands.
moves: list the legal moves.
history: list the moves so far.
hint: ask for the best move.
undo: take back your last move.
resign: give up this game.
new: start a new game. Add what should change, as in "new russian hard black". The choices are:
  american, international, russian, brazilian or turkish;
  {wording.listed(LEVEL_NAMES, "or")}, or "depth 8", or "time 2";
  white, black, first or random, or two-players; and casual or official draw rules.
score: give your wins, draws and losses. "score reset" clears them.
rules: explain the rules of this game.
help: repeat this list.
quit: leave. The game is saved after every move."""


class Terminal:
    def __init__(self, engine: EngineProfile) -> None:
        self._interactive = bool(sys.stdin and sys.stdin.isatty())
        self._typed: deque[str | None] = deque()
        self._prompted = self._board_is_stale = self._quitting = False
        self.controller = controller = Controller(self, engine)
        self._commands: dict[str, Callable[[], object]] = {
            "board": self._board,
            "board on": partial(self._always_draw, True),
            "board off": partial(self._always_draw, False),
            "pieces": lambda: self._say(*wording.pieces(controller.line.position)),
            "moves": self._moves,
            "history": self._history,
            "hint": controller.ask_hint,
            "undo": self._undo,
            "resign": controller.resign,
            "score": self._score,
            "score reset": self._reset_score,
            "rules": self._rules,
            "help": partial(self._say, HELP),
            "quit": self._quit,
        }
        self._commands |= {"?": self._commands["help"], "exit": self._quit, "q": self._quit}

    def announce(self, text: str) -> None:
        self._say(text)

    def warn(self, text: str) -> None:
        self._say(f"Warning: {text}")

    def moved(self, before: Position, move: Move, jumps_shown: int) -> None:
        self._board_is_stale = True

    def refresh(self) -> None:
        """Nothing is ever redrawn."""

    def run(self, wishes: Wishes) -> None:
        controller = self.controller
        try:
            pairing = controller.new_game_for(wishes)
            read_lines(lambda line: controller.mailbox.put(partial(self._typed.append, line)))
            self._say('Type a move, "board" to see the board, or "help" for the commands.')
            if not (pairing and self._new_game(pairing)) and not self._quitting:
                self._board_is_stale = True
                controller.start()
            while not self._quitting:
                self._obey(self._next_line())
        except KeyboardInterrupt:
            self._say("")
        finally:
            controller.close()
        self._say(
            "Goodbye. The last changes could not be saved." if controller.store.is_behind else "Goodbye."
        )

    def _say(self, *lines: str) -> None:
        text = "".join(c if c.isprintable() or c == "\n" else " " for c in "\n".join(lines))
        encoding = sys.stdout.encoding
        print("\n" * self._prompted + text.encode(encoding, "replace").decode(encoding), flush=True)
        self._prompted = False

    def _next_line(self) -> str | None:
        """A pipe's lines wait for the engine. At a keyboard only moves do, so `undo` acts at once."""
        controller = self.controller
        while True:
            if not controller.waiting:
                if self._board_is_stale and controller.preferences.always_draw_board:
                    self._board()
                if self._typed:
                    break
                if self._interactive and not self._prompted:
                    print("> ", end="", flush=True)
                    self._prompted = True
            elif self._interactive and (urgent := [line for line in self._typed if self._is_command(line)]):
                self._typed.remove(urgent[0])
                return urgent[0]
            controller.poll(POLL_SECONDS)
        self._prompted = self._prompted and self._typed[0] is None
        return self._typed.popleft()

    def _is_command(self, line: str | None) -> bool:
        words = (line or "").lower().split()
        return line is None or " ".join(words) in self._commands or words[:1] == ["new"]

    def _obey(self, line: str | None) -> None:
        words = ["quit"] if line is None else line.lower().split()
        try:
            if command := self._commands.get(" ".join(words)):
                command()
            elif words[:1] == ["new"]:
                wishes = read_wishes(words[1:], self.controller.store.pairing.strength)
                if not self._new_game(self.controller.pairing_for(wishes)) and not self._quitting:
                    self._say(f"The game goes on. {wording.state(self.controller.record)}")
            elif line and any(character.isdigit() for character in line):
                self.controller.play(line)
            elif line:
                raise InvalidMoveError(f'{excerpt(line)} is neither a move nor a command: type "help"')
        except CrownheadError as error:
            # The message may begin with a square such as c3, whose letter must stay small.
            text = str(error)
            self._say(f"{text}." if text[1:2].isdigit() else wording.sentence(text))

    def _agrees(self, question: str) -> bool:
        """Anything but a clear answer asks again, so that a stray move never throws a game away."""
        while True:
            self._say(f"{question} Type yes or no.")
            while not self._typed:
                self.controller.poll(POLL_SECONDS)
            answer = self._typed.popleft()
            if answer is None or self._commands.get(answer.lower()) == self._quit:
                self._quit()
                return False
            if answer.lower() in ("y", "yes", "n", "no"):
                return answer.lower().startswith("y")

    def _new_game(self, pairing: Pairing) -> bool:
        record = self.controller.record
        if record.is_unfinished and not self._agrees(wording.leaving(record)):
            return False
        self._board_is_stale = True
        self.controller.new_game(pairing)
        return True

    def _board(self) -> None:
        self._board_is_stale = False
        self._say(*diagram(self.controller.line.position, self.controller.record.home_side))

    def _always_draw(self, on: bool) -> None:
        self.controller.prefer(always_draw_board=on)
        self._board_is_stale = True
        self._say(f"The board will be drawn {'after every move' if on else 'only when you ask'}.")

    def _moves(self) -> None:
        record = self.controller.record
        self._say(wording.state(record) if record.ending else wording.legal_moves(record.game.position))

    def _history(self) -> None:
        game = self.controller.record.game
        lines = [wording.position_reached(game, ply) for ply in range(1, game.ply + 1)]
        self._say(*lines or ["No move has been played."])

    def _undo(self) -> None:
        self._board_is_stale = self.controller.can_undo
        self.controller.undo()

    def _score(self) -> None:
        store, friendly = self.controller.store, self.controller.friendly_score
        store.reload()
        lines = [wording.score_row(row) for row in scores.rows(store.scores)]
        self._say(*lines or [wording.NO_SCORES])
        if friendly or self.controller.record.player is None:
            self._say(wording.friendly_score(friendly))

    def _reset_score(self) -> None:
        if self._agrees(wording.RESET_QUESTION):
            self.controller.reset_scores()
        else:
            self._say("The scores are kept.")

    def _rules(self) -> None:
        rules = rulebook.rules(self.controller.record.game.variant)
        self._say(*(f"{heading}: {text}" for heading, text in rules.items()))

    def _quit(self) -> None:
        self._quitting = True


def read_wishes(words: list[str], last: Strength) -> Wishes:
    """The words after `new`, in any order, and with or without the dashes of the flags that they mirror."""
    wishes = Wishes()
    rest = (word.strip("-,") for word in words)
    for word in rest:
        if word in VARIANT_NAMES:
            wishes = replace(wishes, variant=VARIANT_NAMES[word])
        elif word in LEVEL_NAMES:
            wishes = replace(wishes, strength=Strength(word))
        elif word == "depth":
            wishes = replace(wishes, strength=last.with_depth(next(rest, "")))
        elif word in ("time", "move-time"):
            wishes = replace(wishes, strength=last.with_seconds(next(rest, "")))
        elif word in tuple(SideChoice):
            wishes = replace(wishes, side=SideChoice(word))
        elif word in tuple(DrawRules):
            wishes = replace(wishes, draw_rules=DrawRules(word))
        elif word in ("two-players", "two", "friend"):
            wishes = replace(wishes, two_players=True)
        elif word not in ("game", "players", "variant", "level", "side", "draw-rules"):
            raise ChoiceError(f'{excerpt(word)} is not a choice for a new game: "help" lists them')
    return wishes
