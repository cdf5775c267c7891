"""Capture sequences. Forks wait on `worker.branches`, so there is no recursion."""

from ..compiler import Record, bit, count, inline, kernel, lowest, rare, seldom, shift_down
from .capture_list import SHORT_WALK_JUMPS, add_once, push, was_followed
from .moves import add_quiet_moves, capturers, free_along, king_victims
from .ranked_captures import add_ranked_captures
from .state import CROWNS_SHIFT, TARGET_SHIFT


@inline
def _add_capture(worker: Record, first: int, end: int, move: int, taken: int) -> int:
    """Add a finished capture to the list from `first` to `end`, unless it is too short or there already."""
    if seldom(end > first) and worker.rules.must_take_most:
        jumps, most = count(taken), count(worker.taken[first])
        if jumps < most:
            return end
        if jumps > most:
            end = first
    return add_once(worker, first, end, move, taken)


@kernel
def _add_king_captures(
    worker: Record, first: int, end: int, floor: int, move: int, enemies: int, occupied: int
) -> int:
    """Follow the king's capture that waits at `branches[floor]`. `move` lacks only its target."""
    rules = worker.rules
    top, jumps = floor + 1, 0
    while top > floor:
        top -= 1
        square, taken_before, victims = (
            worker.branches[top, 0],
            worker.branches[top, 1],
            worker.branches[top, 2],
        )
        while victims:
            victim = lowest(victims)
            victims &= victims - 1
            taken = taken_before | bit(victim)
            direction = rules.direction[square, victim]
            jumps += 1
            if jumps >= SHORT_WALK_JUMPS and was_followed(worker, jumps, victim, direction, taken):
                continue
            blockers = occupied & ~(taken & rules.captured_leave)
            landings = free_along(rules.king_reach[victim, direction], direction, blockers)
            top_before, untried = top, landings
            while untried:
                landing = lowest(untried)
                untried &= untried - 1
                behind = rules.king_sight[landing, 3 - direction]
                next_victims = king_victims(rules, landing, enemies & ~taken & ~behind, blockers)
                if next_victims:
                    top = push(worker, top, landing, taken, next_victims)
            # A king may stop only if none of its landing squares lets it capture on.
            while landings and top == top_before:
                end = _add_capture(worker, first, end, move | lowest(landings) << TARGET_SHIFT, taken)
                landings &= landings - 1
    return end


@inline
def _add_man_captures(
    worker: Record, first: int, end: int, origin: int, enemies: int, occupied: int, side: int
) -> int:
    rules = worker.rules
    # The man's own square is always empty, so an enemy can be jumped along a line if both sides of it are.
    empty, far_row = ~occupied, rules.far_row[side]
    open_long = enemies & (empty << rules.long_step) & shift_down(empty, rules.long_step)
    open_short = enemies & (empty << rules.short_step) & shift_down(empty, rules.short_step)
    square, taken, top = origin, 0, 0
    victims = (open_long & rules.man_victims[side, square, 0]) | (
        open_short & rules.man_victims[side, square, 1]
    )
    while True:
        if seldom(victims & (victims - 1)):
            top = push(worker, top, square, taken, victims & (victims - 1))
        taken |= victims & -victims
        square = 2 * lowest(victims) - square
        crowns = shift_down(far_row, square) & 1
        if seldom(crowns & rules.crowned_on_far_row):
            victims = king_victims(
                rules, square, enemies & ~taken, occupied & ~(taken & rules.captured_leave)
            )
            if victims:
                push(worker, top, square, taken, victims)
                end = _add_king_captures(
                    worker, first, end, top, origin | 1 << CROWNS_SHIFT, enemies, occupied
                )
            finished, victims = victims == 0, 0
        else:
            victims = (
                open_long & rules.man_victims[side, square, 0]
                | open_short & rules.man_victims[side, square, 1]
            )
            victims &= ~taken & ((crowns & rules.stops_on_far_row) - 1)
            finished = victims == 0
        if finished:
            end = _add_capture(
                worker, first, end, origin | square << TARGET_SHIFT | crowns << CROWNS_SHIFT, taken
            )
        if not victims:
            if not top:
                return end
            top -= 1
            square, taken, victims = worker.branches[top, 0], worker.branches[top, 1], worker.branches[top, 2]


@kernel
def add_captures(worker: Record, first: int, movers: int, own: int, other: int, kings: int, side: int) -> int:
    """Write the captures of `movers` from index `first` on, and return where they end."""
    if rare(worker.rules.ranks_captures) and kings | worker.rules.men_are_unusual:
        return add_ranked_captures(worker, first, movers, own, other, kings, side)
    end = first
    while movers:
        origin = lowest(movers)
        movers &= movers - 1
        occupied = (own | other) ^ bit(origin)
        if seldom(kings & bit(origin)):
            push(worker, 0, origin, 0, king_victims(worker.rules, origin, other, occupied))
            end = _add_king_captures(worker, first, end, 0, origin, other, occupied)
        else:
            end = _add_man_captures(worker, first, end, origin, other, occupied, side)
    return end


@inline
def add_moves(worker: Record, first: int, own: int, other: int, kings: int, side: int) -> int:
    """Write all the moves that the pieces alone allow from index `first` on, and return where they end."""
    movers = capturers(worker.rules, own, other, kings, side)
    if movers:
        return add_captures(worker, first, movers, own, other, kings, side)
    return add_quiet_moves(worker, first, own, other, kings, side)


@kernel
def add_legal_moves(worker: Record, ply: int, first: int, own: int, other: int, kings: int, side: int) -> int:
    """As `add_moves`, but a game that a crowning has won has no moves, and a barred king only captures."""
    if kings & worker.rules.crowning_wins:
        return first
    barred = worker.frames[ply].barred
    if barred and not capturers(worker.rules, own, other, kings, side):
        return add_quiet_moves(worker, first, own ^ barred, other | barred, kings, side)
    return add_moves(worker, first, own, other, kings, side)
