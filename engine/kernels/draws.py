"""Repetitions and draw counters along the line that is being searched."""

from ..compiler import Record, count, inline, kernel, mix, rare, seldom, shift_down
from ..rules.draws import MATERIAL_CEILING, Progress
from .moves import can_step, capturers
from .state import CROWNS_SHIFT, TARGET_SHIFT, WAIVE_ALL

EACH_COUNTER = 0x01_0101_0101_0101
COUNTER_TOP = 0x80
COUNTER_TOPS = COUNTER_TOP * EACH_COUNTER
"""A counter plus its bias reaches its byte's top bit exactly at the limit."""

# What a move did, as an index into `draws.kept`.
CAPTURE = Progress.CAPTURE.value
MAN_MOVE = Progress.MAN_MOVE.value
CROWNING = Progress.CROWNING.value

_COUNTERS_SALT = 0x5851_F42D_4C95_7F2D


@inline
def is_reversible(rules: Record, kings: int, move: int) -> int:
    """1 if a quiet move is a king's or a step sideways, or else 0. Each of those is its own reverse."""
    sideways: bool = abs((move & 63) - (move >> TARGET_SHIFT & 63)) == rules.sideways_step
    return shift_down(kings, move) & 1 | sideways


@inline
def note_move(worker: Record, ply: int, kings: int, move: int, taken: int) -> None:
    """Tell the next ply how it was reached."""
    frame, child = worker.frames[ply], worker.frames[ply + 1]
    by_man = ~shift_down(kings, move) & 1
    child.progress = CAPTURE * (taken != 0) + MAN_MOVE * by_man + CROWNING * (move >> CROWNS_SHIFT & 1)
    child.reversible = (frame.reversible + 1) * ((taken == 0) & is_reversible(worker.rules, kings, move))


@inline
def rules_applying(draws: Record, own: int, other: int, kings: int) -> int:
    """The counter bytes of the draw rules that hold in a position."""
    applying: int = draws.applying[
        min(count(own & ~kings), MATERIAL_CEILING),
        min(count(own & kings), MATERIAL_CEILING),
        min(count(other & ~kings), MATERIAL_CEILING),
        min(count(other & kings), MATERIAL_CEILING),
    ]
    if applying & draws.needs_long_diagonal:
        standing = (own | other) & draws.long_diagonal
        if count(standing) != 1 or (standing != own and standing != other):
            applying &= ~draws.needs_long_diagonal
    return applying


@inline
def is_dead_draw(draws: Record, own: int, other: int, kings: int) -> bool:
    """Whether a position with no capture pending is drawn at once."""
    two_left = seldom(count(own | other) == 2)
    return two_left and (rules_applying(draws, own, other, kings) & draws.immediate) != 0


@kernel
def _counters_run_out(worker: Record, ply: int, own: int, other: int, kings: int, side: int) -> bool:
    draws, parent, frame = worker.draws, worker.frames[ply - 1], worker.frames[ply]
    frame.applying = rules_applying(draws, own, other, kings)
    running = frame.applying & parent.applying & draws.kept[frame.progress]
    # A game that is already drawn can be played on, so a counter stops at its limit.
    at_limit = shift_down((parent.counters + draws.limit_bias) & COUNTER_TOPS, 7)
    frame.counters = (parent.counters + EACH_COUNTER - at_limit) & running
    expired = (frame.counters + draws.limit_bias) & COUNTER_TOPS & frame.applying
    if not expired:
        return False
    worker.met_draw_rule = 1
    if capturers(worker.rules, own, other, kings, side):
        return bool(expired & ~draws.immediate)
    # A win on the last allowed move stands.
    barred = rare(frame.barred)
    return can_step(worker.rules, own ^ barred, other | barred, kings, side)


@inline
def is_drawn_by_rule(worker: Record, ply: int, own: int, other: int, kings: int, side: int) -> bool:
    """Advance the counters to this ply, and say whether one has run out."""
    if (kings or count(own | other) <= worker.draws.most_pieces_without_kings) and not worker.waived:
        return _counters_run_out(worker, ply, own, other, kings, side)
    frame = worker.frames[ply]
    frame.applying = frame.counters = 0
    return False


@inline
def is_third_occurrence(worker: Record, key: int) -> bool:
    """Whether the game before the root has had this position twice."""
    if worker.waived != WAIVE_ALL:
        for index in range(worker.drawn_count):
            if worker.drawn_keys[index] == key:
                worker.met_draw_rule = 1
                return True
    return False


@inline
def is_repetition(worker: Record, ply: int, key: int) -> bool:
    """A position counts as drawn on its second time in the search, or its third in the game."""
    reversible = worker.frames[ply].reversible
    if not reversible:
        return False
    for back in range(4, min(reversible, ply) + 1, 2):
        if worker.frames[ply - back].key == key:
            return True
    return reversible > ply and is_third_occurrence(worker, key)


@inline
def key_with_counters(worker: Record, ply: int, key: int) -> int:
    """Near a draw limit, after a repetition or with draws waived, the same pieces have another key."""
    frame = worker.frames[ply]
    history: int = worker.history_key
    key ^= history
    if (frame.counters + worker.draws.near_bias) & COUNTER_TOPS & frame.applying:
        return key ^ mix(frame.counters + 1, _COUNTERS_SALT)
    waived: int = worker.waived
    return key ^ waived * _COUNTERS_SALT
