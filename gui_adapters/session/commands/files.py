"""Opening a game from a PDN file, and saving one."""

from pathlib import Path

from crownhead.engine import CrownheadError

from ...saving.game_files import FiledGame, save_game
from ...words import wording
from ..game_list import GameList
from ..question import Question
from ..state import SessionState
from . import new_games
from .table import CommandError, Mode, command


def _has_list(state: SessionState) -> bool:
    return state.game_list is not None


@command(Mode.ANY, uses_files=True)
def open_file(state: SessionState, path: str) -> None:
    """Begin to read a file. Its only game opens by itself, and several appear as `Snapshot.game_list`."""
    close_game_list(state)
    state.game_list = GameList(Path(path))


@command(Mode.ANY, enabled=_has_list, uses_files=True)
def search_games(state: SessionState, query: str) -> None:
    if state.game_list:
        state.game_list.search(query)


@command(Mode.ANY, enabled=_has_list, uses_files=True)
def open_game(state: SessionState, number: int) -> None:
    """Open a game of the list by its place in the file, from 1."""
    listing = state.game_list
    if not listing or not 1 <= number <= len(listing.games):
        raise CommandError(f"there is no game {number} in the list")
    _choose(state, listing, listing.games[number - 1])


@command(Mode.ANY, enabled=_has_list)
def close_game_list(state: SessionState) -> None:
    if state.game_list:
        state.game_list.close()
        state.game_list = None


@command(uses_files=True)
def save_file(state: SessionState, path: str) -> None:
    """Write the game as PDN, with the review's marks if there is one."""
    try:
        save_game(Path(path), state.record, state.profile.name, state.study.review or ())
    except (OSError, CrownheadError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        state.ask(Question("The game was not saved", f"{path}: {cause}."))
    else:
        state.tell(f"Saved as {Path(path).name}.")


def read_on(state: SessionState) -> bool:
    """Take a step with the file that is being read or searched. Returns whether there is news."""
    listing = state.game_list
    if not listing or not listing.advance():
        return False
    if listing.leaves_no_choice:
        _choose(state, listing, listing.games[0] if listing.games else None)
    return True


def _choose(state: SessionState, listing: GameList, game: FiledGame | None) -> None:
    close_game_list(state)
    if game and (game.routes or not game.fault):
        new_games.leave_for(state, lambda: _open(state, game))
    else:
        fault = game.fault if game else listing.fault or "it holds no game"
        state.ask(Question("No game was opened", f"{listing.path.name}: {fault}."))


def _open(state: SessionState, game: FiledGame) -> None:
    record = game.to_record(state.store.pairing.draw_rules)
    new_games.load(state, record, f"Opened {game.title}, {record.game.variant.title}. Home shows the start.")
    state.result_seen = True
    if game.notes:
        state.warn(" ".join(map(wording.sentence, game.notes)))
