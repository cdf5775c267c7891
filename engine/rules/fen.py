"""FEN: a position as one line of text, such as `W:W31-50:B1-20`."""

import re

from ..errors import InvalidPositionError, excerpt
from .pieces import EMPTY, NO_SLIDES, BothSlides, Side, Slides
from .typed_text import as_typed
from .variants import Variant

MAX_FEN_LENGTH = 2000
_SIDES = {"W": Side.WHITE, "B": Side.BLACK}
_SIDE_NAMES = {"W": "White", "B": "Black"}
_WRAPPED = re.compile(r"""[\[/]?(?:FEN:?)?(["']?)(.*?)\1[\]/]?""")
"""A FEN in its PDN tag or setup command, or in the quotes that Windows' shell leaves on."""
_MOVE_COUNTER = re.compile(r"[HF]\d+")
_SLIDES = re.compile(r"\+(\d)(\d{0,2})\+(\d)(\d{0,2})", re.ASCII)
"""lidraughts' field: for Black and then White, a king's moves running, and its square."""
_ITEM = re.compile(r"(K?)([A-J]?\d+)(?:-\1?([A-J]?\d+))?", re.ASCII)


def read_fen(text: str, variant: Variant) -> tuple[Side, str]:
    """The side to move and the cells. Whether the pieces may stand there is for `Position` to check."""
    if len(text) > MAX_FEN_LENGTH:
        raise InvalidPositionError(f"a FEN has at most {MAX_FEN_LENGTH} characters, not {len(text)}")
    turn, *fields = _bare(text).split(":")
    if turn not in _SIDES:
        raise InvalidPositionError(f"FEN {excerpt(text)} must start with the side to move, W: or B:")
    fields = [
        field
        for field in fields
        if field and not (_MOVE_COUNTER.fullmatch(field) or _SLIDES.fullmatch(field))
    ]
    sides = "".join(field[0] for field in fields)
    if sides not in ("W", "B", "WB", "BW") and not is_null_move(text):
        raise InvalidPositionError(f"FEN {excerpt(text)} needs one :W and one :B list of pieces")
    cells = [EMPTY] * len(variant.board.squares)
    for field in fields:
        for item in filter(None, field[1:].split(",")):
            king, squares = _read_item(item, field[0], variant)
            for square in squares:
                if cells[square - 1] != EMPTY:
                    raise InvalidPositionError(f"FEN uses square {variant.square_name(square)} twice")
                cells[square - 1] = field[0] if king else field[0].lower()
    return _SIDES[turn], "".join(cells)


def read_slides(text: str, variant: Variant) -> BothSlides:
    """Each side's counted king, where the variant counts."""
    if variant.king_slide_limit and (field := _SLIDES.search(_bare(text))):
        black_times, black_square, white_times, white_square = (int(part or 0) for part in field.groups())
        return Slides(white_square, white_times), Slides(black_square, black_times)
    return NO_SLIDES


def is_null_move(text: str) -> bool:
    """Whether a FEN is `W::` or `B::`: an empty board, but in a PDN setup command a change of turn alone."""
    return _bare(text) in ("W::", "B::")


def _bare(text: str) -> str:
    # Spaces go only from around the punctuation: `1 2` is a mistake, not square 12.
    bare = re.sub(r"(?<!\d) | (?!\d)", "", as_typed(text).upper())
    wrapped = _WRAPPED.fullmatch(bare)
    return re.sub(r"\.[.:]*$", "", wrapped[2] if wrapped else bare)


def _read_item(item: str, side: str, variant: Variant) -> tuple[bool, range]:
    parts = _ITEM.fullmatch(item)
    if parts is None:
        raise InvalidPositionError(
            f"FEN lists {excerpt(item)} for {_SIDE_NAMES[side]}, which is not a square"
        )
    first, last = (_read_square(name, variant) for name in (parts[2], parts[3] or parts[2]))
    if last < first:
        raise InvalidPositionError(f"FEN has the range {excerpt(item.lower())}, which runs backwards")
    return bool(parts[1]), range(first, last + 1)


def _read_square(name: str, variant: Variant) -> int:
    square = variant.board.find_square(name)
    if square is None:
        raise InvalidPositionError(
            f"FEN uses square {excerpt(name.lower())}, which is not on the {variant.title} board"
        )
    return square


def write_fen(turn: Side, cells: str, variant: Variant, slides: BothSlides = NO_SLIDES) -> str:
    """White then Black, in order of square number, with squares in the variant's own notation."""

    def pieces(side: str) -> str:
        return side + ",".join(
            ("K" if letter == side else "") + variant.square_name(square)
            for square, letter in enumerate(cells, 1)
            if letter.upper() == side
        )

    fen = f"{'W' if turn is Side.WHITE else 'B'}:{pieces('W')}:{pieces('B')}"
    if slides == NO_SLIDES:
        return fen
    return fen + ":" + "".join(f"+{times}{square:02}" if times else "+0" for square, times in slides[::-1])


def is_algebraic(text: str) -> bool:
    """Whether a FEN names its squares with letters."""
    return re.search(r"(?::[wb]|,)k?[a-j]\d", as_typed(text[:MAX_FEN_LENGTH]).replace(" ", "")) is not None
