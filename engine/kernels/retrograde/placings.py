"""From a table's index back to its position, and from there to the positions one move before."""

from ...compiler import Record, bit, inline, kernel, lowest
from ..endgames import turned
from ..moves import make_move


@inline
def _unrank(endgames: Record, rank: int, pieces: int, allowed: int) -> int:
    found = 0
    for left in range(pieces, 0, -1):
        place, rest = 0, allowed
        while endgames.binomials[left, place + 1] <= rank:
            place += 1
            rest &= rest - 1
        rank -= endgames.binomials[left, place]
        found |= bit(lowest(rest))
    return found


@kernel
def men_at(endgames: Record, section: Record, block: int) -> tuple[int, int]:
    """White's and Black's men in a block: a run of entries in which only the kings and the turn differ."""
    white = _unrank(endgames, block // section.placings[1], section.pieces[0], section.allowed[0])
    black = _unrank(endgames, block % section.placings[1], section.pieces[1], section.allowed[1])
    return white, black


@kernel
def position_at(
    endgames: Record, section: Record, white_men: int, black_men: int, offset: int
) -> tuple[int, int, int, int]:
    """`white, black, kings, side`, so far into the block of these men."""
    men = white_men | black_men
    rest, black_rank = offset // section.placings[3], offset % section.placings[3]
    side, white_rank = rest // section.placings[2], rest % section.placings[2]
    white = _unrank(endgames, white_rank, section.pieces[2], section.allowed[2] & ~men)
    black = _unrank(endgames, black_rank, section.pieces[3], section.allowed[3] & ~men & ~white)
    return white_men | white, black_men | black, white | black, side


@inline
def block_length(section: Record) -> int:
    length: int = section.sides * section.placings[2] * section.placings[3]
    return length


@inline
def step_back(
    endgames: Record, section: Record, moved: int, waiting: int, kings: int, side: int, move: int
) -> tuple[int, int, int, int]:
    """`white, black, kings, side` as the table has them, once the side that has just moved takes it back."""
    waiting, moved, kings = make_move(moved, waiting, kings, move, 0)
    white, black, turn = (moved, waiting, 0) if side else (waiting, moved, 1)
    if turn == section.sides:
        return turned(endgames, black), turned(endgames, white), turned(endgames, kings), 0
    return white, black, kings, turn
