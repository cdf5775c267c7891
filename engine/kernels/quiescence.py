"""The search beyond the horizon: captures are played out before a position is evaluated."""

from ..compiler import Record, count, inline, kernel, rare, seldom
from ..constants import WIN
from .bookmarks import FIRST_TRY, leave_bookmark, take_bookmark
from .captures import add_captures
from .draws import is_dead_draw
from .endgames import MISSING, table_score
from .evaluation import NOWHERE, evaluate_network
from .moves import can_step, capturers, make_move, stuck_score, taken_by
from .slides import note_slides
from .state import FADING_PLIES, LOGIT, MAX_EVALUATION, MAX_PLY
from .wdl import probe_wdl, wdl_score

_FIRST_NODES = 4000
_JUMPS_PER_NODE = 4


@inline
def must_stop(worker: Record) -> bool:
    """Whether the nodes are used up. Python stops a search by setting the limit to 0."""
    if not seldom(worker.nodes >= worker.node_limit):
        return False
    # The first iteration gets a fraction of a millisecond, so that there is a move worth playing.
    work = worker.nodes + worker.long_walk_jumps // _JUMPS_PER_NODE
    worker.aborted = worker.completed_depth > 0 or work > _FIRST_NODES
    return bool(worker.aborted)


@inline
def _trade_bonus(worker: Record, lead: int, losers: int) -> int:
    """The network sees little between one sure win and another, but the simpler is the surer."""
    at_first = worker.rules.pieces_a_side
    sureness = min(lead - worker.tuning.winning_score, LOGIT)
    bonus: int = worker.tuning.trade_bonus * (at_first - count(losers)) * sureness // (at_first * LOGIT)
    return bonus


@inline
def evaluate(worker: Record, ply: int, kept: int, own: int, other: int, kings: int, side: int) -> int:
    """The evaluation, fading while pieces only shuffle, so that the side ahead looks for progress."""
    frame = worker.frames[ply]
    score = evaluate_network(worker.network, frame.summed_ply, kept, own, other, kings, side)
    if abs(score) > worker.tuning.winning_score and not rare(worker.rules.stuck_wins):
        score += _trade_bonus(worker, score, other) if score > 0 else -_trade_bonus(worker, -score, own)
        score = max(-MAX_EVALUATION, min(MAX_EVALUATION, score))
    if frame.reversible:
        score = score * (2 * FADING_PLIES - min(frame.reversible, FADING_PLIES)) // (2 * FADING_PLIES)
    return score


@kernel
def quiesce(
    worker: Record, ply: int, own: int, other: int, kings: int, side: int, alpha: int, beta: int
) -> int:
    worker.nodes += 1
    if must_stop(worker):
        return 0
    rules, frame, child = worker.rules, worker.frames[ply], worker.frames[ply + 1]
    if kings & rare(rules.crowning_wins):
        return ply - WIN
    movers = capturers(rules, own, other, kings, side)
    if not movers or ply >= MAX_PLY:  # At the last ply there is no room to play a capture out.
        barred = rare(frame.barred)
        if not (movers or can_step(rules, own ^ barred, other | barred, kings, side)):
            return stuck_score(rules, ply)
        if is_dead_draw(worker.draws, own, other, kings) and not worker.waived:
            worker.met_draw_rule = 1
            return 0
        worker.leaves += 1
        worker.leaf_plies += ply
        score = evaluate(worker, ply, NOWHERE, own, other, kings, side)
        result = MISSING if movers else probe_wdl(worker, own, other, kings, side)
        return score if result == MISSING else wdl_score(result, score, frame.reversible)

    start, best = frame.first_move, -WIN
    if take_bookmark(worker):
        mark = worker.bookmarks[worker.bookmarked]
        start, end, best = mark.index, child.first_move, mark.best
    else:
        end = add_captures(worker, start, movers, own, other, kings, side)
    child.first_move, child.reversible, child.summed_ply = end, 0, frame.summed_ply
    child.counters = 0
    for index in range(start, end):
        move = worker.moves[index]
        if rare(rules.most_slides):
            note_slides(worker, ply, own, other, kings, move, taken_by(worker, move))
        theirs, ours, next_kings = make_move(own, other, kings, move, taken_by(worker, move))
        score = MISSING
        if seldom(count(theirs | ours) <= worker.endgame_pieces):
            score = table_score(worker, ply + 1, theirs, ours, next_kings, side ^ 1)
        if score == MISSING:
            score = quiesce(worker, ply + 1, theirs, ours, next_kings, side ^ 1, -beta, -max(alpha, best))
        if seldom(worker.aborted):
            mark = worker.bookmarks[leave_bookmark(worker, FIRST_TRY)]
            mark.index, mark.best = index, best
            return 0
        best = max(best, -score)
        if best >= beta:
            break
    return best
