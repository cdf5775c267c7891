"""The network. It starts from the sums of an earlier ply, and applies only the difference."""

from ..compiler import (
    VECTOR_BYTES,
    Record,
    add_up,
    count,
    inline,
    load_vector,
    lowest,
    no_subtotals,
    rare,
    shift_down,
    squared_dot,
    store_vector,
    viewer,
)
from .state import (
    ACTIVATION_ONE,
    BANK,
    BANK_UNITS,
    KIND_ROWS,
    KING_CASES,
    LARGEST_LEAD,
    LEADS,
    MAX_EVALUATION,
    MAX_PLY,
    OUTPUT_SHIFT,
    STAGE_ROWS,
    SUM_ROWS,
)

NOWHERE = -1
_LANES = VECTOR_BYTES // 2
_BANK_BYTES = BANK.itemsize
_bank_at = viewer(BANK)


@inline
def piece_kind(square: int, other: int, kings: int) -> int:
    """Which of a square's four rows its piece has, for the side whose opponent has `other`."""
    return (shift_down(other, square) & 1) + 2 * (shift_down(kings, square) & 1)


@inline
def _input_row(stage: int, pieces: int, black: int, kings: int) -> int:
    """The row of the lowest piece. With none left it is one of the zero rows, for square 64."""
    square = lowest(pieces)
    return stage * STAGE_ROWS + piece_kind(square, black, kings) * KIND_ROWS + square


@inline
def lead_case(own: int, other: int) -> int:
    """Which of the `LEADS` the mover's lead in pieces is, from 0 for the largest deficit."""
    return max(-LARGEST_LEAD, min(LARGEST_LEAD, count(own) - count(other))) + LARGEST_LEAD


@inline
def king_case(own: int, other: int, kings: int) -> int:
    """Which of the `KING_CASES` holds."""
    return (own & kings != 0) + 2 * (other & kings != 0)


@inline
def evaluate_network(
    network: Record, known: int, kept: int, own: int, other: int, kings: int, side: int
) -> int:
    """The worth of a position with no capture pending, for the side to move.

    Any ply's sums will do as `known`, but the nearest ancestor's differ least. The new sums are left at
    ply `kept`, unless that is NOWHERE.
    """
    stage = network.stage[count(own | other)]
    if network.boards[known, 3] != stage:
        # Another stage's sums are of no use, so start from the last that this stage set aside.
        known = MAX_PLY + 1 + stage
        kept = known if kept == NOWHERE else kept
    white, black = (other, own) if side else (own, other)
    old_white, old_black, old_kings = (
        network.boards[known, 0],
        network.boards[known, 1],
        network.boards[known, 2],
    )
    changed = (white ^ old_white) | (black ^ old_black) | (kings ^ old_kings)
    all_gone, all_come = changed & (old_white | old_black), changed & (own | other)
    if kept != NOWHERE:
        network.boards[kept, 0], network.boards[kept, 1], network.boards[kept, 2] = white, black, kings
        network.boards[kept, 3] = stage
    head = network.band[count(own | other)] * LEADS + lead_case(own, other)
    head = head * KING_CASES + king_case(own, other, kings)

    # Most differences are one step, whose rows are found once however many vectors the sums fill.
    left = _input_row(stage, all_gone, old_black, old_kings)
    entered = _input_row(stage, all_come, black, kings)
    output = 0
    for number in range(1 + rare(network.further_banks)):
        bank, first_row = _bank_at(network.banks + number * _BANK_BYTES), number * SUM_ROWS
        subtotals = no_subtotals()
        for start in range(0, 2 * BANK_UNITS, _LANES):
            sums = load_vector(network.sums, first_row + known, start)
            sums = sums - load_vector(bank.inputs, left, start) + load_vector(bank.inputs, entered, start)
            gone, come = all_gone & all_gone - 1, all_come & all_come - 1
            # One loop for both, since the end of each loop is a branch that the processor mispredicts.
            while gone | come:
                sums = sums - load_vector(bank.inputs, _input_row(stage, gone, old_black, old_kings), start)
                sums = sums + load_vector(bank.inputs, _input_row(stage, come, black, kings), start)
                gone &= gone - 1
                come &= come - 1
            if kept != NOWHERE:
                store_vector(network.sums, first_row + kept, start, sums)
            weights = load_vector(bank.heads, 2 * head + side, start)
            subtotals = subtotals + squared_dot(sums, weights, ACTIVATION_ONE)
        output += add_up(subtotals)

    score: int = (output * network.output_scale[head] >> OUTPUT_SHIFT) + network.head_bias[head]
    score += (count(own) - count(other)) * network.man_value
    score += (count(own & kings) - count(other & kings)) * network.king_bonus
    return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))
