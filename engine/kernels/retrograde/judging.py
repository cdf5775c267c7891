"""What a position's entry must be, given those of its successors. Building and verifying rest on this."""

from ...compiler import Record, inline, kernel, shift_down
from ..captures import add_moves
from ..draws import CAPTURE, CROWNING, MAN_MOVE
from ..endgames import (
    IN_BOTH,
    NEED_BITS,
    NEED_MASK,
    NO_COUNTER,
    VERDICT_BITS,
    VERDICT_MASK,
    endgames_at,
    final_verdict,
    index_of,
    locate,
    read_entry,
)
from ..moves import make_move, taken_by
from ..state import CROWNS_SHIFT

# Lengths and needs are compared on a scale that runs from a quick loss, through a draw, up to a quick win.
_DRAW = 1024
_WIN = 2 * _DRAW
_LONGEST = (VERDICT_MASK >> NEED_BITS) - 1


@inline
def holds_diagonal(worker: Record, section: Record, white: int, black: int) -> bool:
    """Whether the long diagonal's counter runs. In such a table Black has the lone king."""
    return bool(section.last_layer and (white | black) & worker.draws.long_diagonal == black)


@inline
def _worth(section: Record, reached: Record, rule_set: int, progress: int, entry: int) -> tuple[int, int]:
    """A move's place on the scales of length and of need."""
    verdict = entry >> VERDICT_BITS * rule_set & VERDICT_MASK
    runs_on = section.runs_on[rule_set] >> progress & (reached.counter[rule_set] == section.counter[rule_set])
    length, need = verdict >> NEED_BITS, 1 + (verdict & NEED_MASK) * runs_on
    if not verdict or need > section.limit[rule_set]:
        return _DRAW, _DRAW
    return (_WIN - length, _WIN - need) if length & 1 else (length, need)


@inline
def _verdict(section: Record, rule_set: int, layer: int, captures: bool, length: int, need: int) -> int:
    expired = section.diagonal_counter[rule_set] != NO_COUNTER and layer == section.last_layer
    if length == _DRAW or expired or (section.dead[rule_set] and not captures):
        return 0
    length, need = min(length, _WIN - length), min(need, _WIN - need)
    if length > _LONGEST:
        length -= 2  # Too long to count, but it must stay odd or even.
    return (length + 1) << NEED_BITS | need


@kernel
def judge(worker: Record, number: int, layer: int, white: int, black: int, kings: int, side: int) -> int:
    """`number` is the table's first section, and `layer` the value of the long diagonal's counter."""
    endgames = endgames_at(worker.endgames)
    section = endgames.sections[number]
    own, other = (black, white) if side else (white, black)
    # The list cannot overflow: eight pieces make at most 128 pairs of mover and victims, times 64 targets.
    end = add_moves(worker, 1, own, other, kings, side)
    if end == 1:
        return final_verdict(worker.rules) * IN_BOTH
    captures = taken_by(worker, worker.moves[1]) != 0
    next_layer = 0
    if not captures and holds_diagonal(worker, section, white, black):
        next_layer = min(layer + 1, section.last_layer)
    first_length = first_need = second_length = second_need = 0
    for index in range(1, end):
        move = worker.moves[index]
        theirs, ours, next_kings = make_move(own, other, kings, move, taken_by(worker, move))
        entry, reached = final_verdict(worker.rules) * IN_BOTH, section
        if theirs and not next_kings & worker.rules.crowning_wins:
            found, white, black, next_kings, turn = locate(endgames, theirs, ours, next_kings, side ^ 1)
            reached = endgames.sections[found]
            if next_layer and holds_diagonal(worker, reached, white, black):
                reached = endgames.sections[found + next_layer]
            entry = read_entry(reached, index_of(endgames, reached, white, black, next_kings, turn))
        progress = CAPTURE * captures + MAN_MOVE * (~shift_down(kings, move) & 1)
        progress += CROWNING * (move >> CROWNS_SHIFT & 1)
        length, need = _worth(section, reached, 0, progress, entry)
        first_length, first_need = max(first_length, length), max(first_need, need)
        length, need = _worth(section, reached, 1, progress, entry)
        second_length, second_need = max(second_length, length), max(second_need, need)
    first = _verdict(section, 0, layer, captures, first_length, first_need)
    return first | _verdict(section, 1, layer, captures, second_length, second_need) << VERDICT_BITS
