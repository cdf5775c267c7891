"""Going down a line ply by ply, and keeping the best line from each."""

from ..compiler import Record, count, inline, kernel, prefetch, rare, seldom
from ..constants import WIN
from .captures import add_legal_moves
from .draws import is_drawn_by_rule, is_repetition, key_with_counters, note_move
from .endgames import MISSING, table_score
from .moves import make_move, taken_by
from .slides import note_slides
from .state import MAX_PLY, SQUARES_MASK
from .transpositions import EXACT, bucket_of, position_key, probe_local, probe_shared, stored_bound


@kernel
def extend_line(worker: Record, ply: int, move: int) -> None:
    """The best line from this ply is now `move`, then the best line from the next."""
    length = worker.line_length[ply + 1]
    worker.lines[ply, 0, 0], worker.lines[ply, 0, 1] = move, taken_by(worker, move)
    for step in range(length):
        worker.lines[ply, step + 1, 0] = worker.lines[ply + 1, step, 0]
        worker.lines[ply, step + 1, 1] = worker.lines[ply + 1, step, 1]
    worker.line_length[ply] = length + 1


@inline
def descend(worker: Record, ply: int, own: int, other: int, kings: int, move: int) -> tuple[int, int, int]:
    taken = taken_by(worker, move)
    note_move(worker, ply, kings, move, taken)
    if rare(worker.rules.most_slides):
        note_slides(worker, ply, own, other, kings, move, taken)
    worker.frames[ply + 1].summed_ply = worker.frames[ply].summed_ply
    return make_move(own, other, kings, move, taken)


@inline
def pass_turn(worker: Record, ply: int) -> None:
    """As `descend`, for a null move. No repetition counts across it."""
    frame, child = worker.frames[ply], worker.frames[ply + 1]
    child.first_move, child.summed_ply, child.reversible = frame.first_move, frame.summed_ply, 0
    child.applying, child.counters = frame.applying, frame.counters


@inline
def frame_key(frame: Record, own: int, other: int, kings: int, side: int) -> int:
    return position_key(own, other, kings, side) ^ rare(frame.slides_key)


@kernel
def prefetch_children(worker: Record, ply: int, own: int, other: int, kings: int, side: int) -> None:
    """Fetch the shared entries after all the listed steps at once, so that the waits overlap."""
    for index in range(worker.frames[ply].first_move, worker.frames[ply + 1].first_move):
        theirs, ours, next_kings = make_move(own, other, kings, worker.moves[index], 0)
        key = key_with_counters(worker, ply, position_key(theirs, ours, next_kings, side ^ 1))
        prefetch(bucket_of(worker, key))


@inline
def known_score(worker: Record, ply: int, own: int, other: int, kings: int, side: int) -> int:
    """A winning crowning, draws by rule and by repetition, and what the tables know. Or else MISSING."""
    frame, score = worker.frames[ply], MISSING
    worker.line_length[ply] = 0
    if kings & rare(worker.rules.crowning_wins):
        score = ply - WIN
    elif is_drawn_by_rule(worker, ply, own, other, kings, side) or (
        frame.reversible and is_repetition(worker, ply, frame_key(frame, own, other, kings, side))
    ):
        score = 0
    elif seldom(count(own | other) <= worker.endgame_pieces):
        score = table_score(worker, ply, own, other, kings, side)
    worker.nodes += score != MISSING
    return score


@kernel
def recall_line(worker: Record, ply: int, own: int, other: int, kings: int, side: int, data: int) -> int:
    """Read the best line back from the transposition tables, from this entry on, and return its length."""
    first = worker.frames[ply].first_move
    end = worker.frames[ply + 1].first_move = add_legal_moves(worker, ply, first, own, other, kings, side)
    move = matches = 0
    for index in range(first, end):
        if end == first + 1 or (
            stored_bound(data) == EXACT and not (worker.moves[index] ^ data) & SQUARES_MASK
        ):
            move, matches = worker.moves[index], matches + 1
    if matches != 1:  # An entry cannot tell two captures with the same ends apart.
        return 0
    own, other, kings = descend(worker, ply, own, other, kings, move)
    if known_score(worker, ply + 1, own, other, kings, side ^ 1) == MISSING and ply + 1 < MAX_PLY:
        child = worker.frames[ply + 1]
        child.key = frame_key(child, own, other, kings, side ^ 1)
        key = key_with_counters(worker, ply + 1, child.key)
        data = probe_shared(worker, key) or probe_local(worker, key)
        recall_line(worker, ply + 1, own, other, kings, side ^ 1, data)
    extend_line(worker, ply, move)
    return int(worker.line_length[ply])  # A kernel that calls itself must return an integer.
