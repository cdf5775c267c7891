"""The terminal game: typed moves and commands, and plain output that only ever appends."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crownhead.engine import CrownheadError, DrawRules, InvalidMoveError, get_variant
from crownhead.engine.errors import excerpt
from crownhead.engine.rules import VARIANT_NAMES
from crownhead.engine.text import printable

from ..saving.pairing import LEVEL_NAMES, ChoiceError, GameOptions, SideChoice, Strength
from ..saving.saved_format import read_pairing, write_pairing
from ..session import EngineProfile, MoveShown, Session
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
    """A view of the session that prints what is announced."""

    def __init__(self, engine: EngineProfile, options: GameOptions) -> None:
        self._interactive = bool(sys.stdin and sys.stdin.isatty())
        self._typed: deque[str | None] = deque()
        self._prompted = self._quitting = False
        self._board_is_stale = True
        self._session = Session(self, engine, options)
        send = self._session.send
        self._commands: dict[str, Callable[[], object]] = {
            "board": self._board,
            "board on": partial(self._always_draw, True),
            "board off": partial(self._always_draw, False),
            "pieces": partial(send, "list_pieces", separator="\n"),
            "moves": self._moves,
            "history": partial(send, "list_history"),
            "hint": partial(send, "hint"),
            "undo": self._undo,
            "resign": partial(send, "resign", ask=False),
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

    def moved(self, move: MoveShown) -> None:
        self._board_is_stale = True

    def changed(self) -> None:
        """Nothing is ever redrawn."""

    def run(self) -> None:
        """Returns when the player quits, or the input ends."""
        session = self._session
        try:
            read_lines(lambda line: session.post(partial(self._typed.append, line)))
            self._say('Type a move, "board" to see the board, or "help" for the commands.')
            session.start()
            self._put_question()
            while not self._quitting:
                self._obey(self._next_line())
        except KeyboardInterrupt:
            self._say("")
        finally:
            session.close()
        self._say(
            "Goodbye. The last changes could not be saved." if session.snapshot().unsaved else "Goodbye."
        )

    def _say(self, *lines: str) -> None:
        text = "\n".join(map(printable, "\n".join(lines).split("\n")))
        encoding = sys.stdout.encoding
        print("\n" * self._prompted + text.encode(encoding, "replace").decode(encoding), flush=True)
        self._prompted = False

    def _next_line(self) -> str | None:
        """A pipe's lines wait for the engine. At a keyboard only moves do, so `undo` acts at once."""
        while True:
            snapshot = self._session.snapshot()
            if not snapshot.waiting:
                if self._board_is_stale and snapshot.preferences.always_draw_board:
                    self._board()
                if self._typed:
                    break
                if self._interactive and not self._prompted:
                    print("> ", end="", flush=True)
                    self._prompted = True
            elif self._interactive and (urgent := [line for line in self._typed if self._is_command(line)]):
                self._typed.remove(urgent[0])
                return urgent[0]
            self._session.poll(POLL_SECONDS)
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
                self._new_game(words[1:])
            elif line and any(character.isdigit() for character in line):
                self._session.send("play", move=line)
            elif line:
                raise InvalidMoveError(f'{excerpt(line)} is neither a move nor a command: type "help"')
        except CrownheadError as error:
            # The message may begin with a square such as c3, whose letter must stay small.
            text = str(error)
            self._say(f"{text}." if text[1:2].isdigit() else wording.sentence(text))

    def _put_question(self) -> bool:
        """Have the session's question answered, if it has one. Returns whether its command went ahead.

        Anything but a clear answer asks again, so that a stray move never throws a game away.
        """
        while question := self._session.snapshot().question:
            self._say(f"{question.text} Type yes or no.")
            while not self._typed:
                self._session.poll(POLL_SECONDS)
            answer = self._typed.popleft()
            if answer is None or self._commands.get(answer.lower()) == self._quit:
                self._quit()
                return False
            if answer.lower() in ("y", "yes", "n", "no"):
                yes = answer.lower().startswith("y")
                self._session.send("answer", yes=yes)
                return yes
        return True

    def _new_game(self, words: list[str]) -> None:
        session = self._session
        options = read_options(words, read_pairing(session.snapshot().pairing).strength)
        session.send("new_game", pairing=write_pairing(session.pairing_for(options)))
        if self._put_question():
            self._board_is_stale = True
        elif not self._quitting:
            self._say(f"The game goes on. {session.snapshot().turn}")

    def _board(self) -> None:
        self._board_is_stale = False
        self._say(*diagram(self._session.snapshot().board))

    def _always_draw(self, on: bool) -> None:
        self._board_is_stale = True
        self._session.send("prefer", name="always_draw_board", on=on)

    def _moves(self) -> None:
        snapshot = self._session.snapshot()
        if snapshot.result:
            self._say(snapshot.turn)
        else:
            self._session.send("list_moves")

    def _undo(self) -> None:
        self._board_is_stale = "undo" in self._session.snapshot().enabled
        self._session.send("undo")

    def _score(self) -> None:
        self._session.send("reload_scores")
        snapshot = self._session.snapshot()
        self._say(*[wording.score_row(row) for row in snapshot.scores.rows] or [wording.NO_SCORES])
        if snapshot.scores.friendly_games or snapshot.two_players:
            self._say(snapshot.scores.friendly)

    def _reset_score(self) -> None:
        self._session.send("reset_scores")
        if not self._put_question():
            self._say("The scores are kept.")

    def _rules(self) -> None:
        rules = rulebook.rules(get_variant(self._session.snapshot().board.variant))
        self._say(*(f"{heading}: {text}" for heading, text in rules.items()))

    def _quit(self) -> None:
        self._quitting = True


def read_options(words: list[str], last: Strength) -> GameOptions:
    """The words after `new`, in any order, and with or without the dashes of the flags that they mirror."""
    options = GameOptions()
    rest = (word.strip("-,") for word in words)
    for word in rest:
        if word in VARIANT_NAMES:
            options = replace(options, variant=VARIANT_NAMES[word])
        elif word in LEVEL_NAMES:
            options = replace(options, strength=Strength(word))
        elif word == "depth":
            options = replace(options, strength=last.with_depth(next(rest, "")))
        elif word in ("time", "move-time"):
            options = replace(options, strength=last.with_seconds(next(rest, "")))
        elif word in tuple(SideChoice):
            options = replace(options, side=SideChoice(word))
        elif word in tuple(DrawRules):
            options = replace(options, draw_rules=DrawRules(word))
        elif word in ("two-players", "two", "friend"):
            options = replace(options, two_players=True)
        elif word not in ("game", "players", "variant", "level", "side", "draw-rules"):
            raise ChoiceError(f'{excerpt(word)} is not a choice for a new game: "help" lists them')
    return options
