"""Captures under the rarer rules: a precedence beyond the most pieces, eight directions, a king that halts.

This walk is slower than the one in `captures.py`, so only the variants that need it come here.
"""

from ..compiler import Record, bit, count, highest, inline, kernel, lowest, shift_down
from .capture_list import SHORT_WALK_JUMPS, add_once, push, was_followed
from .moves import free_along, victims_of
from .state import CROWNS_SHIFT, JUMP_WAYS, KING, MOST_VICTIMS, TARGET_SHIFT


@inline
def _rank(rules: Record, piece: int, taken: int, kings: int, order: int) -> int:
    """Only captures of the highest rank are legal. `order` has a bit for each king, the earliest highest."""
    by_victims = rules.piece_rank * count(taken) + rules.king_rank * count(taken & kings)
    rank: int = by_victims + rules.by_king_rank * (piece == KING) + rules.order_rank * order
    return rank


@kernel
def add_ranked_captures(
    worker: Record, first: int, movers: int, own: int, other: int, kings: int, side: int
) -> int:
    """As `add_captures`."""
    rules, end, best = worker.rules, first, -1
    while movers:
        origin = lowest(movers)
        movers &= movers - 1
        occupied = (own | other) ^ bit(origin)
        piece = KING if kings & bit(origin) else side
        enemies = other if piece == KING else other & ~(kings & rules.men_spare_kings)
        far_row = 0 if piece == KING else rules.far_row[side]
        worker.branches[0, 3] = jumps = 0
        top = push(worker, 0, origin, 0, victims_of(rules, piece, origin, enemies, occupied))
        while top:
            branch = top - 1
            square, victims = worker.branches[branch, 0], worker.branches[branch, 2]
            victim = lowest(victims)
            taken, is_king = worker.branches[branch, 1] | bit(victim), shift_down(kings, victim) & 1
            order = worker.branches[branch, 3] | is_king << (MOST_VICTIMS - count(taken))
            worker.branches[branch, 2] = victims & (victims - 1)
            top -= victims == bit(victim)
            way = rules.jump_way[square, victim]
            jumps += not rules.order_rank  # Where order counts, two routes to the same point are not alike.
            if jumps >= SHORT_WALK_JUMPS and was_followed(worker, jumps, victim, way, taken):
                continue
            landings = free_along(rules.jump_reach[piece, victim, way], way // 2, occupied)
            top_before, untried = top, landings & ~(far_row * rules.stops_on_far_row)
            while untried:
                victims = victims_of(rules, piece, lowest(untried), enemies & ~taken, occupied)
                if victims:
                    worker.branches[top, 3] = order
                    top = push(worker, top, lowest(untried), taken, victims)
                untried &= untried - 1
            rank = _rank(rules, piece, taken, kings, order)
            if top > top_before or rank < best:
                continue
            if rank > best:
                best, end = rank, first
            if is_king & rules.halts_behind_king:
                landings = bit(highest(landings)) if way < JUMP_WAYS // 2 else landings & -landings
            while landings:
                target = lowest(landings)
                move = origin | target << TARGET_SHIFT | (shift_down(far_row, target) & 1) << CROWNS_SHIFT
                end = add_once(worker, first, end, move, taken)
                landings &= landings - 1
    return end
