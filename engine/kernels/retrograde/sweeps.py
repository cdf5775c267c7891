"""Passes over a table's blocks.

Every position starts as a draw and is judged from its successors. When its entry changes, the positions one
move before it are marked to be judged again. Entries only improve, so this ends, at the true values.
"""

import numpy as np

from ...compiler import Record, count, entry, inline, kernel, layout, lowest, viewer
from ..draws import is_reversible
from ..endgames import (
    NEED_BITS,
    NEED_MASK,
    RULE_SETS,
    VERDICT_BITS,
    VERDICT_MASK,
    byte_at,
    endgames_at,
    entry_at,
    index_of,
    read_entry,
    turned,
)
from ..moves import add_quiet_moves, capturers
from ..state import worker_at
from .judging import holds_diagonal, judge
from .placings import block_length, men_at, position_at, step_back

LAYER_SHIFT = 40
"""A block is named by its layer, then its number in that layer's section."""
_BLOCK_MASK = (1 << LAYER_SHIFT) - 1
NO_POSITIONS = 255

# A position's mark. All start as _WAITING.
_WAITING = 0
_JUDGED = 1
_SETTLED = 2
"""It must capture, so nothing in its own table can change it."""

_int = np.int64
JOB = layout(
    worker=_int,
    number=_int,
    blocks=_int,
    marks=_int,
    stop=_int,
    wrong=(_int, 4),
)
job_at = viewer(JOB)
word_at = viewer(layout(value=_int))


@inline
def block_name(job: Record, at: int) -> int:
    name: int = word_at(job.blocks + 8 * at).value
    return name


@inline
def _layer_and_block(job: Record, at: int) -> tuple[int, int]:
    name = block_name(job, at)
    return name >> LAYER_SHIFT, name & _BLOCK_MASK


@entry
def measure_advances(address: int, blocks: int) -> int:
    """Put in `marks` the rows that each block's men have yet to go, or NO_POSITIONS if two collide."""
    job = job_at(address)
    worker = worker_at(job.worker)
    endgames = endgames_at(worker.endgames)
    for at in range(blocks):
        layer, block = _layer_and_block(job, at)
        white, black = men_at(endgames, endgames.sections[job.number + layer], block)
        rows = 0
        for men in (white, turned(endgames, black)):
            while men:
                rows += _row(worker.rules, lowest(men))
                men &= men - 1
        byte_at(job.marks + at).value = NO_POSITIONS if white & black else rows
    return 0


@inline
def _row(rules: Record, square: int) -> int:
    """Each row has as many squares as the far one."""
    return count(rules.squares & ((1 << square) - 1)) // count(rules.far_row[0])


@inline
def _may_change(entry: int, successor: int) -> bool:
    """Whether a successor's new entry could matter to a position's own."""
    matters = False
    for rule_set in range(RULE_SETS):
        ours = entry >> VERDICT_BITS * rule_set & VERDICT_MASK
        theirs = successor >> VERDICT_BITS * rule_set & VERDICT_MASK
        won = ours != 0 and not ours >> NEED_BITS & 1
        quicker = (theirs >> NEED_BITS) + 1 < ours >> NEED_BITS or (ours & NEED_MASK) > 1
        matters |= theirs != 0 and (not won or (theirs >> NEED_BITS & 1 == 1 and quicker))
    return matters


@kernel
def _mark_predecessors(job: Record, entry: int, white: int, black: int, kings: int, side: int) -> int:
    """Only reversible moves need undoing: the others come from blocks that are judged later."""
    worker = worker_at(job.worker)
    endgames = endgames_at(worker.endgames)
    table = endgames.sections[job.number]
    own, other = (white, black) if side else (black, white)
    marked = 0
    for at in range(1, add_quiet_moves(worker, 1, own, other, kings, side ^ 1)):
        if not is_reversible(worker.rules, kings, worker.moves[at]):
            continue
        white, black, old_kings, turn = step_back(endgames, table, own, other, kings, side, worker.moves[at])
        for layer in range(1 + table.last_layer * holds_diagonal(worker, table, white, black)):
            index = index_of(endgames, endgames.sections[job.number + layer], white, black, old_kings, turn)
            mark = byte_at(job.marks + index)
            if mark.value == _JUDGED and _may_change(entry_at(table.codes + 4 * index).value, entry):
                mark.value = _WAITING
                marked += 1
    return marked


@entry
def sweep(address: int, first: int, end: int) -> int:
    """Judge the waiting positions of some blocks. Returns how many it marked to be judged again."""
    job = job_at(address)
    worker = worker_at(job.worker)
    endgames = endgames_at(worker.endgames)
    marked = 0
    for at in range(first, end):
        layer, block = _layer_and_block(job, at)
        section = endgames.sections[job.number + layer]
        length = block_length(section)
        start = section.start + block * length
        white_men = black_men = -1
        for index in range(start, start + length):
            mark = byte_at(job.marks + index)
            if mark.value != _WAITING:
                continue
            if job.stop:
                return 0
            if white_men == -1:
                white_men, black_men = men_at(endgames, section, block)
            white, black, kings, side = position_at(endgames, section, white_men, black_men, index - start)
            own, other = (black, white) if side else (white, black)
            mark.value = _SETTLED if capturers(worker.rules, own, other, kings, side) else _JUDGED
            entry = judge(worker, job.number, layer, white, black, kings, side)
            stored = entry_at(section.codes + 4 * index)
            if entry != stored.value:
                stored.value = entry
                marked += _mark_predecessors(job, entry, white, black, kings, side)
    return marked


@entry
def count_wrong(address: int, first: int, end: int) -> int:
    """How many entries of some blocks disagree with their successors. The last is left in `wrong`."""
    job = job_at(address)
    worker = worker_at(job.worker)
    endgames = endgames_at(worker.endgames)
    wrong = 0
    for at in range(first, end):
        layer, block = _layer_and_block(job, at)
        section = endgames.sections[job.number + layer]
        length = block_length(section)
        white_men, black_men = men_at(endgames, section, block)
        for offset in range(length):
            if job.stop:
                return 0
            white, black, kings, side = position_at(endgames, section, white_men, black_men, offset)
            stored = read_entry(section, section.start + block * length + offset)
            if stored != judge(worker, job.number, layer, white, black, kings, side):
                job.wrong[0], job.wrong[1] = (black, white) if side else (white, black)
                job.wrong[2], job.wrong[3] = kings, side
                wrong += 1
    return wrong
