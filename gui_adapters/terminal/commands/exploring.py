"""The opening explorer."""

from crownhead.lab.database import Query

from ...session import ExplorerFilter
from ..console import Console
from .files import path_of
from .table import TypingError, typed

LISTED_GAMES = 5


@typed(
    "files",
    "explore",
    help='hear what was played here, in the open games or the book. "explore FILE" and "explore mine" choose '
    'other games, and "explore games" starts on those that you have just listed.',
)
def _explore(console: Console, text: str) -> None:
    chosen = {"mine": "explore_my_games", "book": "explore_book", "games": "explore_list"}.get(text.lower())
    if console.shown.game_list and not text:
        chosen = "explore_list"
    if chosen == "explore_list" and not console.shown.game_list:
        console.send("list_games")
    if chosen or not text:
        console.send(chosen or "read_explorer")
    else:
        console.send("explore_file", path=str(path_of(text)))
    if (explorer := console.shown.explorer) and console.shown.status == explorer.summary:
        _say_moves(console, explorer.summary)


@typed(
    "files",
    "filter",
    help='narrow the explorer, as in "filter black:wyllie 1840-1860 result:win". Alone, it counts all again.',
)
def _filter(console: Console, text: str) -> None:
    query = Query.parse(text)
    wanted = ExplorerFilter.of(query)
    if query.words or not wanted.covers(query):
        raise TypingError("a filter takes one of player:, white: and black:, and years, event: and result:")
    console.send("filter_explorer", **vars(wanted))
    console.send("close_game_list")
    _explore(console, "")


def _say_moves(console: Console, said: str) -> None:
    """Those of the book only where there are no others."""
    console.wait(lambda shown: not (shown.explorer and shown.explorer.busy))
    if explorer := console.shown.explorer:
        has_games = any(row.games for row in explorer.moves) and explorer.value_heading != "Tables"
        rows = [row.spoken for row in explorer.moves if row.games or not has_games]
        for line in [explorer.summary] * (explorer.summary != said) + rows:
            console.say(line)
        for each in explorer.games[:LISTED_GAMES]:
            console.say(f"Game {each.game.number}: {each.game.spoken}")
