"""Passes over the blocks of a win-draw-loss table, which has a byte for each position while it is solved.

The first pass judges the moves that cannot be undone, and counts the others. Each result then spreads to the
positions one move before it: a loss makes them wins, and a win takes one from their count. A position with
none left is lost, and those that stay open are draws.
"""

from ...compiler import Record, entry, inline, kernel
from ..draws import is_reversible
from ..endgames import byte_at, endgames_at, index_of, locate
from ..moves import add_quiet_moves, capturers, make_move
from ..state import CROWNS_SHIFT, worker_at
from ..wdl import DRAWN, LOST, WON, resolved_result
from .placings import block_length, men_at, position_at, step_back
from .sweeps import block_name, job_at

# A position's byte. It is 0 where men collide.
_RESULT_MASK = 3
QUIET = 4
"""No capture is pending, so the result is to be stored."""
_FRESH = 8
"""The result has yet to spread."""
OPEN = 0x80
"""Quiet and not decided. The other bits count the moves that may not lose: seven kings have under 127."""


@inline
def result_in(state: int) -> int:
    return DRAWN if state & OPEN else (state & _RESULT_MASK) + LOST


@inline
def _decided(result: int) -> int:
    return result - LOST | QUIET | _FRESH


@inline
def _index(section: Record, block: int, offset: int) -> int:
    """Each side to move has its own half of the table, where like results lie together."""
    side = offset >= section.block_stride
    index: int = block * section.block_stride + offset + side * (section.side_stride - section.block_stride)
    return index


@kernel
def _first_state(worker: Record, own: int, other: int, kings: int, side: int) -> int:
    rules, tables = worker.rules, endgames_at(worker.wdl)
    if capturers(rules, own, other, kings, side):
        return resolved_result(worker, 1, own, other, kings, side) - LOST
    end = add_quiet_moves(worker, 1, own, other, kings, side)
    if end == 1 and rules.stuck_wins:
        return _decided(WON)
    reversible = drawing = 0
    for at in range(1, end):
        move = worker.moves[at]
        if is_reversible(rules, kings, move):
            reversible += 1
            continue
        theirs, ours, next_kings = make_move(own, other, kings, move, 0)
        if move >> CROWNS_SHIFT & 1:
            reply = resolved_result(worker, end, theirs, ours, next_kings, side ^ 1)
        else:
            number, white, black, next_kings, turn = locate(tables, theirs, ours, next_kings, side ^ 1)
            section = tables.sections[number]
            index = index_of(tables, section, white, black, next_kings, turn)
            reply = result_in(byte_at(section.codes + index).value)
        if reply == LOST:
            return _decided(WON)
        drawing |= reply == DRAWN
    return OPEN + reversible + drawing if reversible or drawing else _decided(LOST)


@entry
def open_positions(address: int, first: int, end: int) -> int:
    """The first pass over some blocks, all of whose men's moves lead to blocks that are solved."""
    job = job_at(address)
    worker = worker_at(job.worker)
    tables = endgames_at(worker.wdl)
    section = tables.sections[job.number]
    for at in range(first, end):
        block = block_name(job, at)
        white_men, black_men = men_at(tables, section, block)
        for offset in range(block_length(section)):
            if job.stop:
                return 0
            white, black, kings, side = position_at(tables, section, white_men, black_men, offset)
            own, other = (black, white) if side else (white, black)
            state = byte_at(section.codes + _index(section, block, offset))
            state.value = _first_state(worker, own, other, kings, side)
            # A capture's result spreads too, though it is not stored.
            state.value |= _FRESH * (state.value < QUIET and result_in(state.value) != DRAWN)
    return 0


@kernel
def _spread(
    worker: Record, section: Record, result: int, white: int, black: int, kings: int, side: int
) -> int:
    """Returns how many positions this result has decided."""
    tables, decided = endgames_at(worker.wdl), 0
    own, other = (white, black) if side else (black, white)
    for at in range(1, add_quiet_moves(worker, 1, own, other, kings, side ^ 1)):
        if is_reversible(worker.rules, kings, worker.moves[at]):
            white, black, old_kings, turn = step_back(
                tables, section, own, other, kings, side, worker.moves[at]
            )
            state = byte_at(section.codes + index_of(tables, section, white, black, old_kings, turn))
            if state.value & OPEN:
                is_decided = result == LOST or state.value == OPEN + 1
                state.value = _decided(-result) if is_decided else state.value - 1
                decided += is_decided
    return decided


@entry
def spread_results(address: int, first: int, end: int) -> int:
    """Spread the fresh results of some blocks. Returns how many positions that has decided."""
    job = job_at(address)
    worker = worker_at(job.worker)
    tables = endgames_at(worker.wdl)
    section = tables.sections[job.number]
    decided = 0
    for at in range(first, end):
        block = block_name(job, at)
        white_men, black_men = men_at(tables, section, block)
        # Kings' moves mostly stay in the block, so it is finished while it is in the processor's cache.
        before = -1
        while decided > before and not job.stop:
            before = decided
            for offset in range(block_length(section)):
                state = byte_at(section.codes + _index(section, block, offset))
                if state.value & (OPEN | _FRESH) == _FRESH:
                    state.value -= _FRESH
                    white, black, kings, side = position_at(tables, section, white_men, black_men, offset)
                    decided += _spread(worker, section, result_in(state.value), white, black, kings, side)
    return decided


@entry
def count_wrong_results(address: int, first: int, end: int) -> int:
    """How many stored results of some blocks disagree with their successors. The last is left in `wrong`."""
    job = job_at(address)
    worker = worker_at(job.worker)
    tables = endgames_at(worker.wdl)
    section = tables.sections[job.number]
    wrong = 0
    for at in range(first, end):
        white_men, black_men = men_at(tables, section, block_name(job, at))
        for offset in range(block_length(section)):
            if job.stop:
                return 0
            white, black, kings, side = position_at(tables, section, white_men, black_men, offset)
            own, other = (black, white) if side else (white, black)
            if capturers(worker.rules, own, other, kings, side):
                continue
            last = add_quiet_moves(worker, 1, own, other, kings, side)
            best = WON if last == 1 and worker.rules.stuck_wins else LOST
            for index in range(1, last):
                theirs, ours, next_kings = make_move(own, other, kings, worker.moves[index], 0)
                best = max(best, -resolved_result(worker, last, theirs, ours, next_kings, side ^ 1))
                if best == WON:
                    break
            if best != resolved_result(worker, 1, own, other, kings, side):
                job.wrong[0], job.wrong[1], job.wrong[2], job.wrong[3] = own, other, kings, side
                wrong += 1
    return wrong
