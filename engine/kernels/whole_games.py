"""Taking a worker through a game move by move, for compiled callers that cannot use `Worker.set_root`."""

from ..compiler import Record, inline, kernel
from ..constants import DECISIVE, MAX_DEPTH
from .draws import is_drawn_by_rule, note_move
from .moves import make_move
from .root import deepen
from .slides import note_slides
from .state import MAX_DRAWN_KEYS, worker_at
from .transpositions import AGES


@inline
def start_game(worker: Record, own: int, other: int, kings: int, side: int) -> None:
    """Make this position the root, with no history and no draw counter running."""
    worker.own, worker.other, worker.kings, worker.side = own, other, kings, side
    root = worker.frames[0]
    root.reversible = root.applying = root.counters = root.counted = root.slides = worker.drawn_count = 0


@inline
def reversible_at_root(worker: Record) -> int:
    """How many plies in a row before the root could be undone."""
    plies: int = worker.frames[0].reversible
    return plies


@inline
def search_root(address: int, enough_nodes: int, most_nodes: int) -> int:
    """The root's score, after `list_root_moves`. No iteration begins after `enough_nodes`."""
    worker = worker_at(address)
    worker.node_limit, worker.age = most_nodes, (worker.age + 1) % AGES
    score = 0
    for depth in range(1, MAX_DEPTH + 1):
        deepen(address, depth, score, depth, 0)
        score = worker.best_score if worker.best_length else score
        if worker.aborted or worker.nodes >= enough_nodes or abs(score) >= DECISIVE:
            break
    return score


@inline
def note_occurrence(worker: Record, key: int, times: int) -> None:
    """Say how often the root has occurred in the game, so that later searches know which repetitions draw."""
    if not reversible_at_root(worker):
        worker.drawn_count = 0
    if times == 2 and worker.drawn_count < MAX_DRAWN_KEYS:
        worker.drawn_keys[worker.drawn_count] = key
        worker.drawn_count += 1


@kernel
def advance_root(address: int, move: int, taken: int) -> bool:
    """Move a worker's root on by one move, and say whether a draw rule ends the game there."""
    worker = worker_at(address)
    note_move(worker, 0, worker.kings, move, taken)
    if worker.rules.most_slides:
        note_slides(worker, 0, worker.own, worker.other, worker.kings, move, taken)
    own, other, kings = make_move(worker.own, worker.other, worker.kings, move, taken)
    worker.own, worker.other, worker.kings, worker.side = own, other, kings, worker.side ^ 1
    drawn = is_drawn_by_rule(worker, 1, own, other, kings, worker.side)
    root, reached = worker.frames[0], worker.frames[1]
    root.reversible, root.applying, root.counters = reached.reversible, reached.applying, reached.counters
    root.counted, root.slides = reached.counted, reached.slides
    return drawn
