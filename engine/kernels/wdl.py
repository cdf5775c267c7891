"""Looking a position up in the win-draw-loss tables. docs/formats.md describes their format.

They are read in place, with no cache, so threads and processes share them and need no lock.
"""

from ..compiler import Record, count, entry, inline, kernel, seldom
from .captures import add_captures
from .endgames import MISSING, byte_at, endgames_at, entry_at, index_of, locate
from .moves import capturers, make_move, taken_by
from .state import MAX_EVALUATION, worker_at

LOST, DRAWN, WON = -1, 0, 1
"""Results for the side to move, were there no draw limit. A table stores one more."""
BLOCK_ENTRIES = 2048
"""The entries of one compressed block. A probe reads half of its tokens on average."""
LENGTH_SHIFT = 4
"""A token's place in the palette has its length, then two bits for its run and two for its last entry."""

WDL_WIN = 6000
_WDL_SPREAD = WDL_WIN - MAX_EVALUATION - 1
"""So such a win scores above every evaluation, and below every proven win."""
_SHUFFLING_COST = 3


@kernel
def stored_result(tables: Record, own: int, other: int, kings: int, side: int) -> int:
    """The result of a position with no capture pending, or MISSING."""
    number, white, black, kings, side = locate(tables, own, other, kings, side)
    if not number:
        return MISSING
    section = tables.sections[number]
    index = index_of(tables, section, white, black, kings, side)
    token = section.codes + entry_at(section.codes + 4 * (index // BLOCK_ENTRIES)).value
    left, meaning = index % BLOCK_ENTRIES + 1, 0
    while left > 0:
        meaning = entry_at(section.palette + 4 * byte_at(token).value).value
        left -= meaning >> LENGTH_SHIFT
        token += 1
    return ((meaning >> 2 if left else meaning) & 3) + LOST


@kernel
def resolved_result(worker: Record, first: int, own: int, other: int, kings: int, side: int) -> int:
    """The result of any position, or MISSING. Captures are played out, and listed from index `first` on."""
    rules = worker.rules
    if not own or kings & rules.crowning_wins:
        return WON if rules.stuck_wins else LOST
    movers = capturers(rules, own, other, kings, side)
    if not movers:
        return probe_wdl(worker, own, other, kings, side)
    best, end = LOST, add_captures(worker, first, movers, own, other, kings, side)
    for index in range(first, end):
        move = worker.moves[index]
        theirs, ours, next_kings = make_move(own, other, kings, move, taken_by(worker, move))
        reply = resolved_result(worker, end, theirs, ours, next_kings, side ^ 1)
        if reply == MISSING:
            return MISSING
        best = max(best, -reply)
        if best == WON:
            break
    return best


@entry
def root_move_result(address: int, index: int) -> int:
    """The result of one root move for the side that makes it, or MISSING."""
    worker = worker_at(address)
    move = worker.moves[1 + index]
    own, other, kings = make_move(worker.own, worker.other, worker.kings, move, taken_by(worker, move))
    if own and count(own | other) > worker.wdl_pieces:
        return MISSING
    reply = resolved_result(worker, worker.frames[1].first_move, own, other, kings, worker.side ^ 1)
    return MISSING if reply == MISSING else -reply


@inline
def probe_wdl(worker: Record, own: int, other: int, kings: int, side: int) -> int:
    """As `stored_result`, in the tables that the search may use."""
    if not seldom(count(own | other) <= worker.wdl_pieces):
        return MISSING
    return stored_result(endgames_at(worker.wdl), own, other, kings, side)


@inline
def wdl_score(result: int, evaluation: int, reversible: int) -> int:
    """The tables hold no distance, so among wins the evaluation and the moves of men must show progress."""
    progress = result * evaluation - _SHUFFLING_COST * reversible
    return result * (WDL_WIN + max(-_WDL_SPREAD, min(_WDL_SPREAD, progress)))


@inline
def wdl_settles(result: int, alpha: int, beta: int) -> bool:
    """Whether the result alone answers a search. In a window of wins or of losses, the search must go on."""
    return result == DRAWN or (beta <= MAX_EVALUATION if result == WON else alpha >= -MAX_EVALUATION)
