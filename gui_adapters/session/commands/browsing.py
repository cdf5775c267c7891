"""Looking through the game, and having it put into words. Nothing here changes the game."""

from ...words import wording
from ..events import MoveShown
from ..state import SessionState
from .table import Mode, command


def _has_earlier(state: SessionState) -> bool:
    return state.cursor.ply > 0


def _has_later(state: SessionState) -> bool:
    return state.cursor.ply < state.cursor.game.ply


@command()
def show(state: SessionState, ply: int, in_game: bool = False) -> None:
    """Show the position after `ply` moves, or the nearest that there is. `in_game` drops a side line."""
    cursor = state.cursor
    if in_game and cursor.branch is not None:
        cursor.return_to_game()
    before, old_ply = cursor.position, cursor.ply
    cursor.show(ply)
    if cursor.ply == old_ply + 1 and cursor.last_move:
        state.view.moved(MoveShown.of(before, cursor.last_move, 0))
    words = [wording.position_reached(cursor.game, cursor.ply), state.study.remark(cursor)]
    if cursor.is_live:
        words.append(wording.state(state.record))
    state.position_changed(" ".join(filter(None, words)))


@command(enabled=_has_earlier)
def first_move(state: SessionState) -> None:
    show(state, 0)


@command(enabled=_has_earlier)
def previous_move(state: SessionState) -> None:
    show(state, state.cursor.ply - 1)


@command(enabled=_has_later)
def next_move(state: SessionState) -> None:
    show(state, state.cursor.ply + 1)


@command(enabled=_has_later)
def last_move(state: SessionState) -> None:
    """The end of the moves on show, which may be a side line."""
    show(state, state.cursor.game.ply)


@command()
def latest_position(state: SessionState) -> None:
    """The game's latest position. Analysis stays on."""
    state.cursor.return_to_game()
    state.position_changed(f"Back in the game. {wording.state(state.record)}")


@command(enabled=lambda state: state.away_from_game)
def back_to_game(state: SessionState) -> None:
    """The game's latest position, with analysis off."""
    state.study.analysing = False
    latest_position(state)


@command(Mode.ANY)
def flip(state: SessionState) -> None:
    state.flipped = not state.flipped
    state.tell(f"{state.bottom.title()} is at the bottom.")


@command()
def list_moves(state: SessionState) -> None:
    state.tell(wording.legal_moves(state.cursor.position))


@command()
def list_pieces(state: SessionState, separator: str = " ") -> None:
    """A sentence for each side."""
    state.tell(separator.join(wording.pieces(state.cursor.position)))


@command()
def list_history(state: SessionState) -> None:
    """The game's moves, one to a line."""
    game = state.record.game
    lines = [wording.position_reached(game, ply) for ply in range(1, game.ply + 1)]
    state.tell("\n".join(lines) or "No move has been played.")


@command()
def repeat_status(state: SessionState) -> None:
    """The last move, and then whose turn it is, or in analysis the best lines."""
    cursor = state.cursor
    words = [wording.position_reached(cursor.game, cursor.ply)]
    if state.study.analysing:
        words.append(f"Best lines: {state.study.spoken_lines(cursor.position)}")
    elif cursor.is_live:
        words.append(wording.state(state.record))
    state.tell(" ".join(words))
