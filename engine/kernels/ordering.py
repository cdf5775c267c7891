"""Which move to try first: the table's, then those that have refuted other moves in like positions."""

from ..compiler import Record, bit, count, inline, kernel, lowest, shift_down
from .moves import jumping_men, king_targets, man_step, men_step_sideways, seen_along, stepping_men, taken_by
from .state import CROWNS_SHIFT, OFFERS_SHIFT, RANK_SHIFT, SQUARES_MASK, TARGET_SHIFT

_HISTORY_BITS = 13
HISTORY_CEILING = 1 << _HISTORY_BITS
_LARGEST_BONUS = HISTORY_CEILING // 4
_TABLE_MOVE_RANK = 1 << 24
_CROWNING_RANK = HISTORY_CEILING // 2
_CAPTURED_PIECE_RANK = HISTORY_CEILING
_NO_MOVE = -1 << 62


@inline
def offers_capture(move: int) -> int:
    """1 if a ranked quiet move leaves the opponent something to take, or else 0."""
    return move >> OFFERS_SHIFT & 1


@inline
def _situation(side: int, threatened: int) -> int:
    """The row of `history` for moves that offer nothing. The next is for those that do."""
    return 4 * side + 2 * threatened


@inline
def _history_slot(move: int) -> int:
    """By direction first, so that the steps of all men share a few cache lines."""
    return move - (move << TARGET_SHIFT) & SQUARES_MASK


@inline
def _if_alone(squares: int) -> int:
    return 0 if squares & squares - 1 else squares


@inline
def _offering_steps(rules: Record, own: int, other: int, kings: int, side: int) -> tuple[int, int, int, int]:
    """For each direction, the squares from which a man's step offers a capture. It only guides the search."""
    empty, long, short, rival = ~(own | other), rules.long_step, rules.short_step, side ^ 1
    # The squares that the opponent would jump over in each direction.
    eyed_0 = shift_down(other & rules.man_jumps[rival, 0], long)
    eyed_1 = shift_down(other & rules.man_jumps[rival, 1], short)
    eyed_2 = (other & rules.man_jumps[rival, 2]) << short
    eyed_3 = (other & rules.man_jumps[rival, 3]) << long
    # Turkish kings come while the board is full. Elsewhere, counting theirs gains nothing.
    kings = kings & other if men_step_sideways(rules) else 0
    while kings:
        eyed_0 |= seen_along(rules.king_sight[lowest(kings), 0], 0, ~empty)
        eyed_1 |= seen_along(rules.king_sight[lowest(kings), 1], 1, ~empty)
        eyed_2 |= seen_along(rules.king_sight[lowest(kings), 2], 2, ~empty)
        eyed_3 |= seen_along(rules.king_sight[lowest(kings), 3], 3, ~empty)
        kings &= kings - 1
    exposed = eyed_0 & empty << long | eyed_1 & empty << short
    exposed |= eyed_2 & shift_down(empty, short) | eyed_3 & shift_down(empty, long)
    behind = shift_down(eyed_0 & own, long) | shift_down(eyed_1 & own, short)
    behind |= (eyed_2 & own) << short | (eyed_3 & own) << long
    # A threat stands unless its only victim leaves, or its only landing square is filled.
    standing, no_block = -(exposed & own != 0) & ~_if_alone(exposed & own), ~_if_alone(behind & empty)
    return (
        behind | (exposed | eyed_3) << long | standing & no_block << long,
        behind | (exposed | eyed_2) << short | standing & no_block << short,
        behind | shift_down(exposed | eyed_1, short) | standing & shift_down(no_block, short),
        behind | shift_down(exposed | eyed_0, long) | standing & shift_down(no_block, long),
    )


@inline
def _add_ranked(worker: Record, end: int, best: int, move: int, situation: int, table_move: int) -> int:
    """List the worse of a quiet move and the best so far, and return the better."""
    rank: int = worker.history[situation + offers_capture(move), _history_slot(move)]
    rank += _CROWNING_RANK * (move >> CROWNS_SHIFT & 1)
    rank += _TABLE_MOVE_RANK * (move & SQUARES_MASK == table_move)
    move |= rank << RANK_SHIFT
    worker.moves[end] = min(move, best)
    return max(move, best)


@inline
def add_ranked_quiet_moves(
    worker: Record, first: int, own: int, other: int, kings: int, side: int, threatened: int, table_move: int
) -> int:
    """As `add_quiet_moves`, but each has its rank, and the best comes first. There must be one."""
    rules, situation = worker.rules, _situation(side, threatened)
    movers = stepping_men(rules, own & ~kings, own | other, side)
    offering = _offering_steps(rules, own, other, kings, side)
    steps = (-rules.long_step, -rules.short_step, rules.short_step, rules.long_step)
    end, best = first, _NO_MOVE
    for direction in range(4):
        men = movers[direction]
        while men:
            origin = lowest(men)
            move = man_step(origin, steps[direction], rules.far_row[side])
            move |= (shift_down(offering[direction], origin) & 1) << OFFERS_SHIFT
            best = _add_ranked(worker, end, best, move, situation, table_move)
            end += 1
            men &= men - 1
    kings &= own
    while kings:
        origin = lowest(kings)
        targets = king_targets(rules, origin, own | other)
        while targets:
            moved = own ^ bit(origin) ^ targets & -targets
            offers = jumping_men(rules, other, moved, moved | other, side ^ 1) != 0
            move = origin | lowest(targets) << TARGET_SHIFT | offers << OFFERS_SHIFT
            best = _add_ranked(worker, end, best, move, situation, table_move)
            end += 1
            targets &= targets - 1
        kings &= kings - 1
    worker.moves[first] = best
    return end


@inline
def rank_captures(worker: Record, first: int, end: int, kings: int, side: int, table_move: int) -> None:
    """Give each its rank, and bring the best to `first`."""
    for index in range(first, end):
        move = worker.moves[index]
        taken = taken_by(worker, move)
        gain = count(taken) + count(taken & kings) + (move >> CROWNS_SHIFT & 1)
        rank = _CAPTURED_PIECE_RANK * gain + worker.history[_situation(side, 0), _history_slot(move)]
        rank += _TABLE_MOVE_RANK * (move & SQUARES_MASK == table_move)
        worker.moves[index] = move | rank << RANK_SHIFT
    pick_move(worker, first, end)


@inline
def pick_move(worker: Record, index: int, end: int) -> int:
    """Bring the best remaining move to `index`. Most nodes need only one, so nothing is sorted ahead."""
    best: int = worker.moves[index]
    for later in range(index + 1, end):
        move = worker.moves[later]
        worker.moves[later] = min(move, best)
        best = max(move, best)
    worker.moves[index] = best
    return best


@kernel
def learn_from_cut(worker: Record, first: int, cutting: int, side: int, threatened: int, depth: int) -> None:
    """Reward the move at index `cutting`, and punish those that were tried before it."""
    size = min(worker.tuning.history_bonus * depth, _LARGEST_BONUS)
    for index in range(first, cutting + 1):
        move = worker.moves[index]
        place = _situation(side, threatened) + offers_capture(move), _history_slot(move)
        # Each step is a share of the way to the ceiling, so old lessons fade and nothing overflows.
        faded = worker.history[place] * size >> _HISTORY_BITS
        worker.history[place] += (size if index == cutting else -size) - faded
