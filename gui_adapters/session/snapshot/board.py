"""The squares with their pieces, marks and spoken labels, the arrows over them, and the set-up tools."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from crownhead.engine import Piece, Side, Variant

from ..state import SessionState

MAX_ROUTES_DRAWN = 6


class SquareMark(StrEnum):
    TRAIL = auto()
    """The last move passed here."""
    TAKEN = auto()
    CROWNED = auto()
    HELD = auto()
    """The piece in hand has been here."""
    GLOW = auto()
    """This piece can make the capture that is due."""
    DOT = auto()
    """The piece in hand can move here."""
    RING = auto()
    """It can land here next."""
    FAR_RING = auto()
    """Its capture can end here."""
    JUMPED = auto()
    """It has jumped this piece."""


class ArrowKind(StrEnum):
    """What an arrow shows."""

    BEST = auto()
    HINT = auto()
    ROUTE = auto()


@dataclass(frozen=True)
class BoardArrow:
    route: tuple[int, ...]
    kind: ArrowKind


@dataclass(frozen=True)
class SquareSnapshot:
    number: int
    name: str
    row: int
    """From the top left, with White at the bottom."""
    column: int
    piece: Piece | None
    marks: tuple[SquareMark, ...]
    label: str
    """What a screen reader says."""


@dataclass(frozen=True)
class BoardSnapshot:
    variant: str
    size: int
    bottom: Side
    squares: tuple[SquareSnapshot, ...]
    """The playable ones, by number."""
    held: int | None = None
    """Where the piece in hand is now."""
    arrows: tuple[BoardArrow, ...] = ()
    badge: tuple[int, str] | None = None
    """The square where the last move ended, and a review's mark for it, such as `??`."""

    def label(self, square: int) -> str:
        """The spoken label of a square, or nothing if this board has no such square."""
        return next((each.label for each in self.squares if each.number == square), "")


@dataclass(frozen=True)
class SetupSnapshot:
    number: int
    """It rises whenever a set-up begins anew."""
    brush: Piece | None
    turn: Side
    fen: str


def setup_of(state: SessionState) -> SetupSnapshot | None:
    editor = state.editor
    return SetupSnapshot(state.setup_number, editor.brush, editor.turn, editor.fen()) if editor else None


def board_of(state: SessionState) -> BoardSnapshot:
    if editor := state.editor:
        squares = _squares(editor.variant, editor.pieces, {}, editor.describe)
        return BoardSnapshot(editor.variant.name, editor.variant.board.size, state.bottom, squares)
    position, entry, last = state.cursor.position, state.entry, state.cursor.last_move
    variant, pieces, held = position.variant, position.pieces(), None
    if entry.path:
        held = entry.path[-1]
        pieces[held] = pieces.pop(entry.path[0])
    fault = state.study.fault_before(state.cursor)
    badge = (last.target, state.study.mark_at(fault.ply)) if fault and last else None
    squares = _squares(variant, pieces, _marks(state), entry.describe)
    return BoardSnapshot(variant.name, variant.board.size, state.bottom, squares, held, _arrows(state), badge)


def _squares(
    variant: Variant,
    pieces: Mapping[int, Piece],
    marks: Mapping[SquareMark, Collection[int]],
    describe: Callable[[int], str],
) -> tuple[SquareSnapshot, ...]:
    return tuple(
        SquareSnapshot(
            square,
            variant.square_name(square),
            *variant.board.coordinates(square),
            pieces.get(square),
            tuple(mark for mark, squares in marks.items() if square in squares),
            describe(square),
        )
        for square in variant.board.squares
    )


def _marks(state: SessionState) -> dict[SquareMark, Collection[int]]:
    """The squares of each mark, in the order of drawing."""
    position, entry = state.cursor.position, state.entry
    marks: dict[SquareMark, Collection[int]] = {}
    if last := state.cursor.last_move:
        marks[SquareMark.TRAIL] = last.route
        marks[SquareMark.TAKEN] = last.jumped
        marks[SquareMark.CROWNED] = [last.target] if last.crowns else []
    if entry.path:
        marks[SquareMark.HELD] = entry.path
        marks[SquareMark.JUMPED] = set(entry.jumped) - {entry.path[-1]}
        marks[SquareMark.RING if position.must_capture() else SquareMark.DOT] = entry.next_squares
        marks[SquareMark.FAR_RING] = entry.last_squares - entry.next_squares
    elif position.must_capture() and not state.why_no_move():
        marks[SquareMark.GLOW] = {move.origin for move in position.legal_moves()}
    return marks


def _arrows(state: SessionState) -> tuple[BoardArrow, ...]:
    entry, study = state.entry, state.study
    routes = entry.routes[:MAX_ROUTES_DRAWN] if entry.choosing else []
    arrows = [BoardArrow(move.route[len(entry.path) - 1 :], ArrowKind.ROUTE) for move in routes]
    if state.hint:
        arrows.append(BoardArrow(state.hint.route, ArrowKind.HINT))
    elif study.lines:
        arrows.append(BoardArrow(study.lines[0].pv[0].route, ArrowKind.BEST))
    elif not study.analysing and (fault := study.fault_before(state.cursor)):
        arrows.append(BoardArrow(fault.best.route, ArrowKind.BEST))
    return tuple(arrows)
