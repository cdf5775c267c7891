"""Rewrites what some sites export into the moves and squares of the standard."""

import re
from contextlib import suppress
from dataclasses import replace

from crownhead.engine import InvalidPositionError, Side, Variant
from crownhead.engine.rules import MAX_MOVE_LENGTH, as_typed, read_fen, write_fen

from .game_text import GameText, Items, Variation
from .tokens import Token, TokenKind

_SQUARE = re.compile(r"[a-j]?\d+")
_CAPTURE = re.compile("[xX:×хХ]")


def joined_jumps(items: Items) -> Items:
    """Makes one move of a capture whose jumps are written as plies, as in `3... e7xg5 4. g5xe3`.

    No real reply starts on the square where the opponent has just landed, so nothing legal changes.
    """
    joined: Items = []
    capture: Token | None = None
    index = 0
    for item in items:
        if isinstance(item, Variation):
            joined.append(replace(item, items=joined_jumps(item.items)))
            continue
        if item.kind is TokenKind.MOVE and _CAPTURE.search(item.value):
            if capture and (longer := _continued(capture, item)):
                joined[index] = capture = longer
                continue
            capture, index = item, len(joined)
        elif item.kind is TokenKind.MOVE or item.kind is TokenKind.SETUP:
            capture = None
        joined.append(item)
    return joined


def _continued(capture: Token, jump: Token) -> Token | None:
    route, more = _squares(capture), _squares(jump)
    if route[-1] != more[0] or len(capture.value) > MAX_MOVE_LENGTH:
        return None
    return capture._replace(value="x".join(route + more[1:]))


def _squares(move: Token) -> list[str]:
    return [name.lstrip("0") for name in _SQUARE.findall(as_typed(move.value))]


def oriented(text: GameText, variant: Variant) -> GameText:
    """Where Black moves first, playstrategy seats Black on ranks 1-3, and calls that side W in a FEN.

    This is only for games whose rules are named: many a Czech game would pass for American this way.
    """
    if variant.first_to_move is Side.WHITE or not _is_turned(text, variant):
        return text
    tags = dict(text.tags)
    if text.tag("FEN"):
        tags["FEN"] = _turned_fen(tags["FEN"], variant)
    return replace(text, tags=tags, items=_turned_moves(text.items, variant))


def _is_turned(text: GameText, variant: Variant) -> bool:
    from_playstrategy = "P1" in text.tags and not text.tag("GameType")
    first = text.opening
    if text.tag("FEN"):
        return from_playstrategy
    if first is None or first.kind is TokenKind.SETUP:
        return False
    origin = _squares(first)[0]
    in_lower_half = (variant.board.find_square(origin) or 0) > len(variant.board.squares) // 2
    return in_lower_half and (from_playstrategy or not origin.isdigit())


def _turned_fen(tag: Token, variant: Variant) -> Token:
    """A faulty FEN is left for the replay to report."""
    with suppress(InvalidPositionError):
        turn, cells = read_fen(tag.value, variant)
        swapped = cells[::-1].translate(str.maketrans("wbWB", "bwBW"))
        return tag._replace(value=write_fen(turn.opponent, swapped, variant))
    return tag


def _turned_moves(items: Items, variant: Variant) -> Items:
    def opposite(name: str) -> str:
        square = variant.board.find_square(name)
        return variant.square_name(len(variant.board.squares) + 1 - square) if square else name

    def turned(item: Token | Variation) -> Token | Variation:
        if isinstance(item, Variation):
            return replace(item, items=_turned_moves(item.items, variant))
        if item.kind is not TokenKind.MOVE:
            return item
        sign = "x" if _CAPTURE.search(item.value) else "-"
        return item._replace(value=sign.join(map(opposite, _squares(item))), name=as_typed(item.value))

    return [turned(item) for item in items]
