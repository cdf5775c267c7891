"""The limit on how often one king may move running, while its side has a man."""

from ..compiler import Record, bit, kernel, mix
from .state import SLIDES_BITS, TARGET_SHIFT

_SLIDES_MASK = (1 << SLIDES_BITS) - 1
_SALT = 0x510E_527F_ADE6_82D1


@kernel
def set_slides(worker: Record, ply: int, own: int, counted: int, slides: int) -> None:
    """Give a ply its counts, with the king that they bar and their part of the position's key."""
    frame = worker.frames[ply]
    frame.counted, frame.slides = counted, slides
    frame.barred = counted & own if slides & _SLIDES_MASK == worker.rules.most_slides else 0
    frame.slides_key = mix(mix(counted, _SALT) + slides, _SALT)


@kernel
def note_slides(worker: Record, ply: int, own: int, other: int, kings: int, move: int, taken: int) -> None:
    """Carry both sides' counts over a move to the next ply."""
    frame, left = worker.frames[ply], other & ~taken
    counted = frame.counted & left if left & ~kings else 0
    ours, theirs = 0, frame.slides >> SLIDES_BITS if counted else 0
    if kings & bit(move) and not taken and own & ~kings:
        ours = 1 + (frame.slides & _SLIDES_MASK if frame.counted & bit(move) else 0)
        counted |= bit(move >> TARGET_SHIFT)
    set_slides(worker, ply + 1, left, counted, theirs | ours << SLIDES_BITS)
