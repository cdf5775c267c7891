"""Hub's wire format, shared by the server and the client: lines, positions and moves."""

import re
from typing import NamedTuple

from crownhead.engine import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidMoveError,
    InvalidPositionError,
    Move,
    Position,
    Side,
    Variant,
)
from crownhead.engine.errors import CrownheadError, excerpt
from crownhead.engine.rules import NO_SLIDES, BothSlides, Slides, refusal
from crownhead.engine.text import printable

Pairs = dict[str, str | None]
LIMIT_FIELDS = {
    "time": "time",
    "inc": "increment",
    "moves": "moves",
    "move-time": "move_time",
    "nodes": "nodes",
    "depth": "depth",
}
"""Each limit's name in a `level` line, with its field in `Limit`."""

_PAIR = re.compile(r'\s*+([^\s="]++)(?:\s*+=\s*+(?:"([^"]*+)"|([^\s"]*+)))?+(?=\s|$)')
_MOVE = re.compile(r"\d{1,2}(?:-\d{1,2}|(?:x\d{1,2}){1,40})", re.ASCII)
_WOLF = re.compile(r"([WB])(\d{1,2})=(\d)", re.ASCII)
_TURNS = {"W": Side.WHITE, "B": Side.BLACK}


class HubSyntaxError(CrownheadError, ValueError):
    """A line is not a command followed by flags and `name=value` pairs."""


class HubMessage(NamedTuple):
    """A command and its pairs. A bare flag has the value None."""

    command: str
    pairs: Pairs


def parse_pairs(text: str) -> Pairs:
    """The flags and pairs in a text. Raises `HubSyntaxError` for a stray quote or a value with no name."""
    pairs: Pairs = {}
    text, at = text.rstrip(), 0
    while at < len(text):
        pair = _PAIR.match(text, at)
        if pair is None:
            raise HubSyntaxError(
                f"stray or unclosed quote, or a value with no name, at {excerpt(text[at:].strip())}"
            )
        pairs[pair[1]] = pair[3] if pair[2] is None else pair[2]
        at = pair.end()
    return pairs


def parse_line(text: str) -> HubMessage:
    """Raises `HubSyntaxError` as `parse_pairs` does."""
    command, *rest = text.split(maxsplit=1) or [""]
    return HubMessage(command, parse_pairs("".join(rest)))


def format_line(command: str, pairs: dict[str, object] | None = None) -> str:
    """One line, whatever the values hold. None makes a bare flag, and quotes are used only where needed."""
    words = [name if value is None else f"{name}={_quote(value)}" for name, value in (pairs or {}).items()]
    return " ".join([command, *words])


def _quote(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    # Hub has no escapes, so what would end the value or the line is replaced.
    text = printable(text).replace('"', "'")
    return f'"{text}"' if not text or " " in text or "=" in text else text


def format_position(position: Position) -> str:
    """The value of `pos=`: the side to move, then a letter for each square."""
    return ("W" if position.turn is Side.WHITE else "B") + position.cells


def parse_position(text: str, variant: Variant) -> Position:
    """The reverse of `format_position`. Raises `InvalidPositionError`."""
    if text[:1] not in _TURNS:
        raise InvalidPositionError(f"position {excerpt(text)} must start with the side to move, W or B")
    return Position(variant, _TURNS[text[0]], text[1:])


def format_wolf(slides: BothSlides) -> str:
    """The value of `wolf=`, such as `W36=3 B12=1`: each side's counted king, and its moves running."""
    return " ".join(
        f"{side}{king.square}={king.times}" for side, king in zip("WB", slides, strict=True) if king.times
    )


def parse_wolf(text: str) -> BothSlides:
    """The reverse of `format_wolf`. Raises `InvalidPositionError`."""
    kings = dict(zip("WB", NO_SLIDES, strict=True))
    for word in text.split():
        if not (parts := _WOLF.fullmatch(word)):
            raise InvalidPositionError(f'wolf has {excerpt(word)}: write it as in wolf="W36=3 B12=1"')
        kings[parts[1]] = Slides(int(parts[2]), int(parts[3]))
    return kings["W"], kings["B"]


def format_move(move: Move) -> str:
    """From and to, then every captured square. That is not PDN's capture syntax."""
    if not move.captured:
        return f"{move.origin}-{move.target}"
    return "x".join(map(str, (move.origin, move.target, *sorted(move.captured))))


def parse_move(text: str, position: Position) -> Move:
    """The legal move that the text means. The captured squares may be left out if only one move fits."""
    if not _MOVE.fullmatch(text):
        raise InvalidMoveError(f"{excerpt(text)} is not a Hub move, such as 32-28 or 28x19x23")
    origin, target, *captured = squares = [int(number) for number in re.split("[-x]", text)]
    if not all(square in position.variant.board.squares for square in squares):
        raise InvalidMoveError(f"{text} leaves the {position.variant.title} board")
    between = [move for move in position.legal_moves() if move.origin == origin and move.target == target]
    moves = [move for move in between if not captured or move.captured == frozenset(captured)]
    if not moves:
        reason = "those are not the pieces that it captures" if between else refusal(position, origin, target)
        raise IllegalMoveError(f"{text} is illegal: {reason}")
    if len(moves) > 1:
        raise AmbiguousMoveError(f"{text} is ambiguous: write {' or '.join(map(format_move, moves[:4]))}")
    return moves[0]
