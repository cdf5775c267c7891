"""What both walks of captures share: the list, the forks that wait, and the jumps already followed."""

from ..compiler import Record, inline, kernel, mix
from .state import FOLLOWED_JUMPS, MAX_MOVES, SQUARES_MASK, TAKEN_SHIFT

SHORT_WALK_JUMPS = 64
"""Nearly every king's walk is over by then, and never pays for the table of followed jumps."""
_SCRAMBLE = 0x2545F4914F6CDD1D


@inline
def add_once(worker: Record, first: int, end: int, move: int, taken: int) -> int:
    """Add a finished capture to the list from `first` to `end`, unless it is there already."""
    if end > first:
        if taken & (taken - 1):  # Only after several jumps can two routes make one move.
            for index in range(first, end):
                if worker.taken[index] == taken and not (worker.moves[index] ^ move) & SQUARES_MASK:
                    return end
        if end >= MAX_MOVES:
            worker.overflowed = 1
            return end
    worker.moves[end] = move | end << TAKEN_SHIFT
    worker.taken[end] = taken
    return end + 1


@inline
def push(worker: Record, top: int, square: int, taken: int, victims: int) -> int:
    worker.branches[top, 0] = square
    worker.branches[top, 1] = taken
    worker.branches[top, 2] = victims
    return top + 1


@kernel
def was_followed(worker: Record, jumps: int, victim: int, direction: int, taken: int) -> bool:
    """Note a long walk's jump, and tell whether it was made before with the same pieces taken.

    All that can follow is then listed already. A Turkish king can have millions of routes through a few
    thousand such jumps. One that drops out of the table is only followed again.
    """
    worker.long_walks += jumps == SHORT_WALK_JUMPS
    worker.long_walk_jumps += 1
    jump = victim << 3 | direction
    place = mix(mix(taken, _SCRAMBLE) + jump, _SCRAMBLE) & (FOLLOWED_JUMPS - 1)
    jump |= worker.long_walks << 9
    if worker.followed[place, 0] == taken and worker.followed[place, 1] == jump:
        return True
    worker.followed[place, 0], worker.followed[place, 1] = taken, jump
    return False
