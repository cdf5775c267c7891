"""The limit on how often one king may move running without a capture, while its side has a man."""

from ..errors import InvalidPositionError
from .pieces import NO_SLIDES, BothSlides, Move, Side, Slides
from .variant import Variant


def checked_slides(slides: BothSlides, cells: str, variant: Variant) -> BothSlides:
    """The counts as play would leave them, so that equal positions compare equal."""
    if not variant.king_slide_limit:
        return NO_SLIDES
    return _checked(Side.WHITE, slides[0], cells, variant), _checked(Side.BLACK, slides[1], cells, variant)


def _checked(side: Side, slides: Slides, cells: str, variant: Variant) -> Slides:
    square, times = slides
    man, king = "wW" if side is Side.WHITE else "bB"
    if not times or man not in cells or king not in cells:
        return Slides()
    if not 0 < times <= variant.king_slide_limit:
        raise InvalidPositionError(
            f"a king moves at most {variant.king_slide_limit} times running, not {times}"
        )
    if not square and cells.count(king) > 1:
        raise InvalidPositionError(f"{side.title()} has several kings: give the square of the counted one")
    square = square or cells.index(king) + 1
    if not (0 < square <= len(cells) and cells[square - 1] == king):
        raise InvalidPositionError(f"moves are counted for square {square}, where no {side} king stands")
    return Slides(square, times)


def slides_after(slides: BothSlides, side: Side, move: Move, cells: str) -> BothSlides:
    """The counts once `side` has made a move, which left `cells`."""
    own, other = slides if side is Side.WHITE else slides[::-1]
    man, other_man = "wb" if side is Side.WHITE else "bw"
    if move.captured or move.crowns or cells[move.target - 1] == man or man not in cells:
        own = Slides()
    else:
        own = Slides(move.target, own.times + 1 if own.square == move.origin else 1)
    if other.square in move.captured or other_man not in cells:
        other = Slides()
    return (own, other) if side is Side.WHITE else (other, own)


def resting_king(slides: BothSlides, side: Side, variant: Variant) -> int | None:
    """The square of the king that may now only capture."""
    square, times = slides[side is Side.BLACK]
    return square if times and times == variant.king_slide_limit else None
