"""Moves typed as they are said: `9 to 13`, or `Black jumps 15 to 31 by way of 24, taking 19 and 27`."""

import re

from crownhead.engine import IllegalMoveError, Position
from crownhead.engine.rules import as_typed, fitting_moves

from ..words import wording

_SQUARE = re.compile(r"[a-j]?\d+")
_SPOKEN = re.compile(
    r"(?:hint: ?|move \d+: ?)?(?:(?:white|black) )?(?:(?:move|jump)s? )?(?:the king )?(?:from )?"
    rf"(?P<path>{_SQUARE.pattern}(?: to {_SQUARE.pattern})+)"
    r"(?:,? (?:by way of|via) (?P<via>(?:[a-j]?\d|,| |and)+?))?"
    r"(?:,? taking (?P<taken>(?:[a-j]?\d|,| |and|the king on)+?))?"
    r"(?:,? and is crowned)?[.;]?"
)
_LONGEST = 400


def as_written(position: Position, text: str) -> str:
    """A spoken move in notation. Any other text stays as it is."""
    spoken = _SPOKEN.fullmatch(as_typed(text)) if len(text) <= _LONGEST else None
    if not spoken:
        return text
    *before, target = _SQUARE.findall(spoken["path"])
    written = ("x" if spoken["via"] or spoken["taken"] else "-").join(
        (*before, *_SQUARE.findall(spoken["via"] or ""), target)
    )
    taken = {position.variant.board.find_square(name) for name in _SQUARE.findall(spoken["taken"] or "")}
    if not taken or not (moves := fitting_moves(position, written)):
        return written
    for move in moves:
        if set(move.captured) == taken:
            return "x".join(map(position.variant.square_name, move.route))
    choices = wording.listed(
        (wording.move_path(position, move) for move in moves[: wording.MAX_LISTED]), "or"
    )
    raise IllegalMoveError(f"those are not the pieces that it takes: the move is {choices}")
