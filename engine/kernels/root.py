"""Iterations at the root. The root's moves stay in the list from index 1, best first."""

from ..compiler import Record, entry, inline, kernel, plain_entry
from ..constants import DECISIVE
from .bookmarks import FIRST_TRY, FULL_WINDOW, leave_bookmark, take_bookmark
from .captures import add_legal_moves
from .endgames import MISSING
from .evaluation import evaluate_network
from .lines import descend, extend_line, frame_key, known_score
from .moves import taken_by
from .ordering import add_ranked_quiet_moves, pick_move, rank_captures
from .pruning import late_move_reduction
from .search import search
from .slides import set_slides
from .state import INFINITY, MOVE_MASK, worker_at

_FIRST_ASPIRING_DEPTH = 4


@entry
def list_root_moves(address: int) -> int:
    """Get a worker ready to search its position, and return the position's key."""
    worker = worker_at(address)
    own, other, kings, side = worker.own, worker.other, worker.kings, worker.side
    worker.overflowed = 0
    root = worker.frames[0]
    set_slides(worker, 0, own, root.counted, root.slides)
    end = add_legal_moves(worker, 0, 1, own, other, kings, side)
    worker.long_walk_jumps = 0
    if end > 1 and taken_by(worker, worker.moves[1]):
        rank_captures(worker, 1, end, kings, side, 0)
    elif end > 1:
        add_ranked_quiet_moves(worker, 1, own ^ root.barred, other | root.barred, kings, side, 0, 0)
    for index in range(1, end):
        worker.moves[index] = pick_move(worker, index, end) & MOVE_MASK
    worker.root_move_count, worker.frames[1].first_move = end - 1, end
    worker.nodes = worker.leaves = worker.leaf_plies = 0
    worker.aborted = worker.resumes = worker.line = worker.best_length = worker.met_draw_rule = 0
    key = frame_key(root, own, other, kings, side)
    root.key = key
    return key


@inline
def _promote(worker: Record, index: int) -> None:
    """Make the move at `index` the best of this line, keeping the order of the rest."""
    move = worker.moves[index]
    for place in range(index, 1 + worker.line, -1):
        worker.moves[place] = worker.moves[place - 1]
    worker.moves[1 + worker.line] = move
    extend_line(worker, 0, move)
    worker.best_length = worker.line_length[0]


@kernel
def _iterate(worker: Record, depth: int, expected: int) -> int:
    """Search the root's moves from `worker.line` on, in a window around `expected` that widens as needed.

    The score is 0 if the search is stopped.
    """
    own, other, kings, reply_side = worker.own, worker.other, worker.kings, worker.side ^ 1
    first, end = 1 + worker.line, 1 + worker.root_move_count
    window = worker.tuning.aspiration_window + abs(expected) // 16
    if depth < _FIRST_ASPIRING_DEPTH or abs(expected) >= DECISIVE:
        window = 2 * INFINITY
    floor, beta = max(expected - window, -INFINITY), min(expected + window, INFINITY)
    start, alpha, best = first, floor, -INFINITY
    worker.bookmarked *= worker.resumes
    worker.nodes -= worker.bookmarked  # The way back in counts them again.
    resumed = take_bookmark(worker)
    if resumed:
        mark = worker.bookmarks[worker.bookmarked]
        start, alpha, best = mark.index, mark.alpha, mark.best
        floor, beta, window = mark.floor, mark.beta, mark.window
    else:
        worker.completed_depth = depth - 1
    evaluate_network(worker.network, 0, 0, own, other, kings, worker.side)
    while True:
        for index in range(start, end):
            move = worker.moves[index]
            theirs, ours, next_kings = descend(worker, 0, own, other, kings, move)
            call, score = FIRST_TRY, INFINITY
            known = known_score(worker, 1, theirs, ours, next_kings, reply_side)
            if known != MISSING:
                score = -known
            elif index > first and resumed <= FIRST_TRY:
                reduction = late_move_reduction(worker.tuning, move, index - first, depth, True, 0)
                score = -search(
                    worker,
                    1,
                    theirs,
                    ours,
                    next_kings,
                    reply_side,
                    -alpha - 1,
                    -alpha,
                    depth - 1 - reduction,
                    1,
                )
            if score > alpha and known == MISSING and not worker.aborted:
                call = FULL_WINDOW
                score = -search(worker, 1, theirs, ours, next_kings, reply_side, -beta, -alpha, depth - 1, 0)
            if worker.aborted:
                mark = worker.bookmarks[leave_bookmark(worker, call)]
                mark.index, mark.alpha, mark.best = index, alpha, best
                mark.floor, mark.beta, mark.window = floor, beta, window
                return 0
            best, resumed = max(best, score), 0
            if score > alpha:
                alpha = worker.best_score = score
                worker.best_depth = depth
                # A move that fails high comes with no line, so the best one keeps the line that it had.
                if score < beta or index > first or not worker.best_length:
                    _promote(worker, index)
                if score >= beta:
                    break
        if floor < best < beta:
            return best
        window *= 2
        if best <= floor:
            floor = max(best - window, -INFINITY)
        else:
            beta = min(best + window, INFINITY)
        start, alpha, best = first, floor, -INFINITY


@entry
def deepen(address: int, depth: int, expected: int, last_depth: int, enough_nodes: int) -> int:
    """One iteration, and more until `last_depth`, `enough_nodes`, or a score that is 0 or decisive.

    The best line so far is in `lines[0]`, even if the search is stopped. `best_length` is 0 until a move
    is finished. With `worker.resumes`, the call that was stopped in its first iteration goes on.
    """
    worker = worker_at(address)
    while True:
        expected = _iterate(worker, depth, expected)
        if depth >= last_depth or worker.nodes >= enough_nodes or not 0 < abs(expected) < DECISIVE:
            return expected
        depth += 1


@plain_entry
def deepen_plain(address: int, depth: int, expected: int, last_depth: int, enough_nodes: int) -> int:
    """As `deepen`, for one thread, a network of one bank and none of the rarer rules, which is faster."""
    return deepen(address, depth, expected, last_depth, enough_nodes)
