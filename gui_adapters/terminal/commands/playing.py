"""Moves, and the other things that a player does in a game."""

from crownhead.engine import get_variant
from crownhead.engine.errors import excerpt

from ...words import rulebook, wording
from .. import board_words
from ..console import Console
from ..spoken_moves import as_written
from .table import TypingError, relayed, typed

QUIT_WORDS = ("quit", "exit", "q")


def make_move(console: Console, line: str) -> None:
    """A line that is no command. A lone square is described."""
    position, shown = console.position, console.shown
    if square := position.variant.board.find_square(line):
        console.say(board_words.square(position, square))
    elif not any(character.isdigit() for character in line):
        raise TypingError(f'{excerpt(line)} is neither a move nor a command: type "help"')
    elif "play" not in shown.enabled and "next_move" in shown.enabled:
        raise TypingError('this is an earlier position: type "end" to return to the game')
    else:
        console.send("play", move=as_written(position, line))


relayed("play", "hint", to="hint", help="ask for the best move.")
relayed("play", "undo", to="undo", help="take back your last move, or in a study your last change.")
relayed("play", "draw", "offer draw", to="offer_draw", help="offer a draw.")
relayed("play", "resign", to="resign", ask=False, help="give up this game.")
relayed("play", "time", "clock", to="tell_time", help='say the clocks. "pause" stops or starts them.')
relayed("play", "pause", to="pause_clock")


@typed("play", "go", help="have the computer move now.")
def _go(console: Console) -> None:
    if "move_now" not in console.shown.enabled:
        raise TypingError("it is not the computer's turn")
    console.send("move_now")


@typed("play", "score", help='give your wins, draws and losses. "score reset" clears them.')
def _score(console: Console) -> None:
    console.send("reload_scores")
    scores = console.shown.scores
    console.say(*[wording.score_row(row) for row in scores.rows] or [wording.NO_SCORES])
    if scores.friendly_games or console.shown.two_players:
        console.say(scores.friendly)


relayed("play", "score reset", to="reset_scores")


@typed("play", "rules", help='explain this game, or another, as in "rules frisian". "tips" gives advice.')
def _rules(console: Console, text: str) -> None:
    rules = rulebook.rules(get_variant(text or console.shown.board.variant))
    console.say(*(f"{heading}: {paragraph}" for heading, paragraph in rules.items()))


@typed("play", "tips")
def _tips(console: Console, text: str) -> None:
    console.say(*rulebook.tips(get_variant(text or console.shown.board.variant)))


@typed("play", *QUIT_WORDS, help="leave. The game is saved after every move.")
def _quit(console: Console) -> None:
    console.quitting = True
