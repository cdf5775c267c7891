"""The opening explorer: showing it, what it looks into, and going from it to the games."""

from pathlib import Path

from crownhead.engine import Position
from crownhead.engine.errors import excerpt
from crownhead.lab.database import OUTCOMES
from crownhead.protocol import PdnGame

from ...saving.archive import ARCHIVE_NAME
from ..explorer import ExplorerFilter
from ..explorer_words import explorer_summary
from ..game_list import GameList
from ..modes import Mode, Practising, Studying
from ..notebook import Notebook
from ..state import SessionState
from . import files
from .table import CommandError, command, needs

_NOT_IN_PRACTICE = needs(
    lambda state: not isinstance(state.mode, Practising), "the explorer is closed in practice"
)
_HAS_GAMES = needs(lambda state: state.explorer.collection, "the explorer has no games: open some first")


@command("Explorer", _NOT_IN_PRACTICE, keys=("E",), is_on=lambda state: state.explorer.is_open)
def toggle_explorer(state: SessionState) -> None:
    if state.explorer.is_open:
        state.explorer.is_open = False
        state.tell("The explorer is closed.")
    else:
        read_explorer(state)


@command("", _NOT_IN_PRACTICE)
def read_explorer(state: SessionState) -> None:
    """Open it, if it is closed, and say what it has found."""
    explorer = state.explorer
    explorer.is_open = True
    if explorer.collection:
        explorer.collection.catch_up()
        explorer.collection.read_on(0 if explorer.collection.is_read else files.FIRST_SECONDS)
    explorer.follow(state.mode)
    state.tell(explorer_summary(explorer))


@command("Explore a file…", _NOT_IN_PRACTICE, uses_files=True)
def explore_file(state: SessionState, path: str, encoding: str | None = None) -> None:
    """The board stays as it is."""
    state.explorer.collection = state.collection_at(Path(path), encoding)
    read_explorer(state)
    files.remember(state, state.explorer.collection)


@command("Explore a folder…", _NOT_IN_PRACTICE, uses_files=True)
def explore_folder(state: SessionState, path: str) -> None:
    explore_file(state, path)


@command("Explore my games", _NOT_IN_PRACTICE, caption="My games", uses_files=True)
def explore_my_games(state: SessionState) -> None:
    if (path := state.folder / ARCHIVE_NAME).exists():
        explore_file(state, str(path))
    else:
        state.tell("No game has been finished yet.")


@command("Explore the book alone", _NOT_IN_PRACTICE, _HAS_GAMES, caption="Book only")
def explore_book(state: SessionState) -> None:
    state.explorer.collection = None
    read_explorer(state)


@command("Explore these games", files.HAS_LIST, caption="Explore", during=Mode, uses_files=True)
def explore_list(state: SessionState) -> None:
    """From the list to the explorer, with the search's player, years, event and result as its filter."""
    listing = state.game_list
    assert listing
    explorer, variant = state.explorer, listing.collection.games.variant
    explorer.collection = listing.collection
    explorer.filter = ExplorerFilter.of(listing.query).with_words(listing.query.words, listing.collection)
    files.close_game_list(state)
    if not (listing.position and isinstance(state.mode, Studying)):
        start = listing.position or Position.start(variant or state.record.game.variant)
        files.lay_study(state, Notebook(PdnGame(start), state.folder), "")
    read_explorer(state)
    if not explorer.filter.covers(listing.query):
        left_out = "It filters by one player, years, event and result, so the rest of the search is left out."
        state.tell(f"{explorer_summary(explorer)} {left_out}")


@command("Filter the explorer…", _NOT_IN_PRACTICE)
def filter_explorer(
    state: SessionState,
    player: str = "",
    colour: str = "",
    years: str = "",
    event: str = "",
    result: str = "",
) -> None:
    """`colour` is the player's: `white`, `black` or empty. The others are as in a `Query`."""
    if colour not in ("", "white", "black"):
        raise CommandError(f"{excerpt(colour)} is no colour")
    if result not in ("", *OUTCOMES):
        raise CommandError(f"{excerpt(result)} is no result")
    state.explorer.filter = ExplorerFilter(player, colour, years, event, result)


@command("", _HAS_GAMES, _NOT_IN_PRACTICE, uses_files=True)
def open_explored(state: SessionState, number: int) -> None:
    """Show one of its games at the position on show. Back returns to what was being explored."""
    collection = state.explorer.collection
    assert collection
    if not 1 <= number <= len(collection.games):
        raise CommandError(f"there is no game {number} in the explorer")
    listing = state.kept_list = _games_here(state)
    files.choose(state, listing, number)


@command("List the explorer's games…", _HAS_GAMES, _NOT_IN_PRACTICE, caption="All games", uses_files=True)
def list_explored(state: SessionState) -> None:
    """All that pass its filter and reach the position on show."""
    files.show_list(state, _games_here(state))


def _games_here(state: SessionState) -> GameList:
    explorer = state.explorer
    assert explorer.collection
    listing = GameList(explorer.collection)
    listing.sort, listing.descending, listing.visits = "year", True, True
    listing.search(explorer.filter.text, state.cursor.position)
    return listing
