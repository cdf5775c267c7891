"""Quiet moves, the set-wise tests for captures, and making a move."""

from ..compiler import Record, bit, count, highest, inline, kernel, lowest, rare, seldom, shift_down
from ..constants import WIN
from .state import CROWNS_SHIFT, JUMP_WAYS, KING, TAKEN_MASK, TAKEN_SHIFT, TARGET_SHIFT


@inline
def seen_along(ray: int, direction: int, occupied: int) -> int:
    """The squares of a ray up to and including its first piece."""
    blockers = ray & occupied
    if direction < 2:
        return ray & -bit(highest(blockers))
    return ray & (blockers ^ (blockers - 1))


@inline
def free_along(ray: int, direction: int, occupied: int) -> int:
    return seen_along(ray, direction, occupied) & ~occupied


@inline
def king_targets(rules: Record, square: int, occupied: int) -> int:
    return (
        free_along(rules.king_reach[square, 0], 0, occupied)
        | free_along(rules.king_reach[square, 1], 1, occupied)
        | free_along(rules.king_reach[square, 2], 2, occupied)
        | free_along(rules.king_reach[square, 3], 3, occupied)
    )


@inline
def king_victims(rules: Record, square: int, enemies: int, occupied: int) -> int:
    """The enemies that a king can jump: the first piece in each direction, if it has room behind it."""
    empty = ~occupied
    seen_0, seen_1 = rules.king_sight[square, 0] & occupied, rules.king_sight[square, 1] & occupied
    seen_2, seen_3 = rules.king_sight[square, 2] & occupied, rules.king_sight[square, 3] & occupied
    victims: int = enemies & (
        (seen_0 & bit(highest(seen_0)) & (empty << rules.long_step))
        | (seen_1 & bit(highest(seen_1)) & (empty << rules.short_step))
        | (seen_2 & -seen_2 & shift_down(empty, rules.short_step))
        | (seen_3 & -seen_3 & shift_down(empty, rules.long_step))
    )
    return victims


@inline
def jumping_men(rules: Record, men: int, enemies: int, occupied: int, side: int) -> int:
    empty, long, short = ~occupied, rules.long_step, rules.short_step
    jumpers: int = men & (
        (rules.man_jumps[side, 0] & ((enemies & (empty << long)) << long))
        | (rules.man_jumps[side, 1] & ((enemies & (empty << short)) << short))
        | (rules.man_jumps[side, 2] & shift_down(enemies & shift_down(empty, short), short))
        | (rules.man_jumps[side, 3] & shift_down(enemies & shift_down(empty, long), long))
    )
    return jumpers


@kernel
def jumping_kings(rules: Record, kings: int, enemies: int, occupied: int) -> int:
    found = 0
    while kings:
        if king_victims(rules, lowest(kings), enemies, occupied):
            found |= kings & -kings
        kings &= kings - 1
    return found


@kernel
def victims_of(rules: Record, piece: int, square: int, enemies: int, occupied: int) -> int:
    """The enemies that a piece can jump: the first in each direction, if it has room behind it."""
    empty, found = ~occupied, 0
    for way in range(JUMP_WAYS // 2):
        step = rules.jump_step[way]
        lower = rules.jump_sight[piece, square, way] & occupied
        higher = rules.jump_sight[piece, square, JUMP_WAYS - 1 - way] & occupied
        found |= (lower & bit(highest(lower)) & (empty << step)) | (
            higher & -higher & shift_down(empty, step)
        )
    return found & enemies


@kernel
def _unusual_capturers(rules: Record, own: int, other: int, kings: int, side: int) -> int:
    men, prey, empty, found = own & ~kings, other & ~(kings & rules.men_spare_kings), ~(own | other), 0
    for way in range(JUMP_WAYS // 2):
        step = rules.jump_step[way]
        found |= rules.jumpers[side, way] & ((prey & (empty << step)) << step)
        found |= rules.jumpers[side, JUMP_WAYS - 1 - way] & shift_down(prey & shift_down(empty, step), step)
    found &= men
    kings &= own
    while kings:
        if victims_of(rules, KING, lowest(kings), other, own | other):
            found |= kings & -kings
        kings &= kings - 1
    return found


@inline
def capturers(rules: Record, own: int, other: int, kings: int, side: int) -> int:
    """The pieces of `own` that can capture."""
    if rare(rules.unusual_jumps) and kings | rules.men_are_unusual:
        return _unusual_capturers(rules, own, other, kings, side)
    found = jumping_men(rules, own & ~kings, other, own | other, side)
    if own & kings:
        found |= jumping_kings(rules, own & kings, other, own | other)
    return found


@inline
def men_step_sideways(rules: Record) -> bool:
    return seldom(rules.sideways_step > 0)


@inline
def stepping_men(rules: Record, men: int, occupied: int, side: int) -> tuple[int, int, int, int]:
    """For each direction, the men that can step that way."""
    empty = ~occupied
    return (
        men & rules.man_steps[side, 0] & (empty << rules.long_step),
        men & rules.man_steps[side, 1] & (empty << rules.short_step),
        men & rules.man_steps[side, 2] & shift_down(empty, rules.short_step),
        men & rules.man_steps[side, 3] & shift_down(empty, rules.long_step),
    )


@inline
def count_quiet_moves(rules: Record, own: int, other: int, kings: int, side: int) -> int:
    first, second, third, fourth = stepping_men(rules, own & ~kings, own | other, side)
    total = count(first) + count(second) + count(third) + count(fourth)
    kings &= own
    while kings:
        total += count(king_targets(rules, lowest(kings), own | other))
        kings &= kings - 1
    return total


@inline
def can_step(rules: Record, own: int, other: int, kings: int, side: int) -> bool:
    first, second, third, fourth = stepping_men(rules, own & ~kings, own | other, side)
    if seldom(first | second | third | fourth == 0):
        return count_quiet_moves(rules, own, other, kings, side) != 0
    return True


@inline
def stuck_score(rules: Record, ply: int) -> int:
    """The score of a side that has no move."""
    return WIN - ply if rare(rules.stuck_wins) else ply - WIN


@inline
def man_step(origin: int, step: int, far_row: int) -> int:
    crowns = shift_down(far_row, origin + step) & 1
    return origin | (origin + step) << TARGET_SHIFT | crowns << CROWNS_SHIFT


@inline
def _add_steps(worker: Record, end: int, men: int, step: int, far_row: int) -> int:
    while men:
        worker.moves[end] = man_step(lowest(men), step, far_row)
        end += 1
        men &= men - 1
    return end


@inline
def add_quiet_moves(worker: Record, end: int, own: int, other: int, kings: int, side: int) -> int:
    """Write the moves from index `end` on, and return where they end."""
    rules = worker.rules
    first, second, third, fourth = stepping_men(rules, own & ~kings, own | other, side)
    far_row = rules.far_row[side]
    end = _add_steps(worker, end, first, -rules.long_step, far_row)
    end = _add_steps(worker, end, second, -rules.short_step, far_row)
    end = _add_steps(worker, end, third, rules.short_step, far_row)
    end = _add_steps(worker, end, fourth, rules.long_step, far_row)
    kings &= own
    while kings:
        origin = lowest(kings)
        targets = king_targets(rules, origin, own | other)
        while targets:
            worker.moves[end] = origin | lowest(targets) << TARGET_SHIFT
            end += 1
            targets &= targets - 1
        kings &= kings - 1
    return end


@inline
def taken_by(worker: Record, move: int) -> int:
    """The pieces that a listed move captures."""
    taken: int = worker.taken[move >> TAKEN_SHIFT & TAKEN_MASK]
    return taken


@inline
def make_move(own: int, other: int, kings: int, move: int, taken: int) -> tuple[int, int, int]:
    """`own`, `other` and `kings` as the opponent sees them after the move."""
    origin, target = bit(move), bit(move >> TARGET_SHIFT)
    ends_as_king = (shift_down(kings, move) | move >> CROWNS_SHIFT) & 1
    return other ^ taken, own ^ origin ^ target, kings & ~(origin | taken) | target & -ends_as_king
