"""Principal variation search."""

from ..compiler import Record, kernel, rare, seldom
from ..constants import DECISIVE, WIN
from .bookmarks import (
    FIRST_TRY,
    FULL_DEPTH,
    FULL_WINDOW,
    NULL_MOVE,
    PROBCUT,
    SINGULAR,
    leave_bookmark,
    leave_early_bookmark,
    take_bookmark,
)
from .captures import add_captures
from .claims import claim_move, divides, place_by_rank, release_move, released_score, task_of
from .draws import key_with_counters
from .endgames import MISSING
from .lines import descend, extend_line, frame_key, known_score, pass_turn, prefetch_children, recall_line
from .moves import can_step, capturers, stuck_score
from .ordering import add_ranked_quiet_moves, learn_from_cut, pick_move, rank_captures
from .pruning import (
    ALL_MOVES,
    best_guess,
    forces_or_crowns,
    late_move_reduction,
    may_be_singular,
    may_pass,
    may_probcut,
    plain_moves_to_try,
    probcut_beta,
    razoring_prunes,
    reverse_futility_prunes,
    table_settles,
    table_settles_line,
)
from .quiescence import evaluate, must_stop, quiesce
from .state import INFINITY, MAX_PLY, SQUARES_MASK
from .transpositions import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    pack,
    prefetch_entries,
    probe_local,
    probe_shared,
    store_local,
    store_shared,
    stored_score,
)
from .wdl import probe_wdl, wdl_score, wdl_settles


@kernel
def search(
    worker: Record,
    ply: int,
    own: int,
    other: int,
    kings: int,
    side: int,
    alpha: int,
    beta: int,
    depth: int,
    cut_node: int,
) -> int:
    """The position's score, or a bound outside the window. `cut_node` is 1 where one move should refute.

    The caller has found no `known_score`. It asks for that itself, since most children then need no call.
    """
    rules, tuning, frame = worker.rules, worker.tuning, worker.frames[ply]
    pv_node = beta - alpha > 1
    worker.line_length[ply] = 0

    # Step 1: at the horizon, play the tactics out.
    if seldom(depth <= 0 or ply >= MAX_PLY):
        return quiesce(worker, ply, own, other, kings, side, alpha, beta)
    worker.nodes += 1
    if must_stop(worker):
        return 0
    resumed = take_bookmark(worker)

    # Step 2: a win from here cannot beat a shorter one that is already known.
    if alpha >= WIN - ply - 1 + rare(rules.stuck_wins):
        return alpha

    # Step 3: a forced capture costs no depth, and needs no table. Any quiet position gets its evaluation, and
    # its result if the win-draw-loss tables have that.
    first = end = frame.first_move
    barred = rare(frame.barred)
    static_eval = 0
    movers = capturers(rules, own, other, kings, side)
    if movers:
        if not resumed:
            worker.frames[ply + 1].first_move = add_captures(worker, first, movers, own, other, kings, side)
        end = worker.frames[ply + 1].first_move
        if end == first + 1:
            theirs, ours, next_kings = descend(worker, ply, own, other, kings, worker.moves[first])
            expect_cut = 0 if pv_node else 1 - cut_node
            score = -known_score(worker, ply + 1, theirs, ours, next_kings, side ^ 1)
            if score == -MISSING:
                score = -search(
                    worker, ply + 1, theirs, ours, next_kings, side ^ 1, -beta, -alpha, depth, expect_cut
                )
            if seldom(worker.aborted):
                leave_bookmark(worker, FIRST_TRY)
            elif pv_node:
                extend_line(worker, ply, worker.moves[first])
            return score
    elif not can_step(rules, own ^ barred, other | barred, kings, side):
        return stuck_score(rules, ply)
    frame.key = frame_key(frame, own, other, kings, side)
    key = key_with_counters(worker, ply, frame.key)
    shared = depth >= tuning.shared_depth
    prefetch_entries(worker, key, shared)
    if not movers:
        # Evaluate while the prefetch completes.
        static_eval = evaluate(worker, ply, ply, own, other, kings, side)
        frame.summed_ply = ply
        result = probe_wdl(worker, own, other, kings, side)
        if result != MISSING:
            static_eval = wdl_score(result, static_eval, frame.reversible)
            if wdl_settles(result, alpha, beta):
                return static_eval

    # Step 4: reverse futility pruning. Trust an evaluation that is far above the window.
    excluded = frame.excluded
    threatened = int(not movers and capturers(rules, other, own, kings, side ^ 1) != 0)
    may_prune = not (movers or pv_node or excluded) and abs(beta) < DECISIVE
    if may_prune and reverse_futility_prunes(tuning, static_eval, beta, depth, threatened):
        return (static_eval + beta) // 2

    # Step 5: probe the transposition tables. Even an entry that gives no cutoff may correct the evaluation,
    # for reverse futility pruning and razoring. A cutoff on the best line must bring the rest of that line.
    data = table_move = 0
    if not resumed:
        data = 0 if excluded else (probe_shared(worker, key) if shared else 0) or probe_local(worker, key)
        if not pv_node and table_settles(data, ply, depth, beta):
            return stored_score(data, ply)
        if seldom(pv_node) and table_settles_line(data, ply, depth, frame.reversible):
            recall_line(worker, ply, own, other, kings, side, data)
            return stored_score(data, ply)
        table_move = data & SQUARES_MASK
    elif resumed < FIRST_TRY:
        mark = worker.bookmarks[worker.bookmarked]
        data, table_move = mark.data, mark.table_move
    if may_prune and resumed < FIRST_TRY:
        guess = best_guess(static_eval, data, ply)
        if reverse_futility_prunes(tuning, guess, beta, depth, threatened):
            return (guess + beta) // 2
        if razoring_prunes(tuning, guess, alpha, depth):
            return guess

        # Step 6: null move pruning. A lead that survives a pass will hold after the best move.
        if may_pass(worker, own & ~kings, guess, beta, depth) and not threatened and resumed <= NULL_MOVE:
            pass_turn(worker, ply)
            shallow = depth - 1 - tuning.null_move_reduction - depth // 4
            score = -search(
                worker, ply + 1, other, own, kings, side ^ 1, -beta, -alpha, shallow, 1 - cut_node
            )
            if worker.aborted:
                leave_early_bookmark(worker, NULL_MOVE, data, table_move)
                return 0
            if score >= beta:
                return min(score, guess)  # A win that follows a pass proves nothing.

        # Step 7: ProbCut. If a much shallower search clears a raised beta, the full one would clear beta.
        raised = probcut_beta(tuning, beta, depth)
        if guess >= beta and may_probcut(tuning, data, ply, depth, raised) and resumed <= PROBCUT:
            shallow = depth * tuning.probcut_share // 100
            score = search(worker, ply, own, other, kings, side, raised - 1, raised, shallow, cut_node)
            if worker.aborted:
                leave_early_bookmark(worker, PROBCUT, data, table_move)
                return 0
            if score >= raised:
                return score if score >= DECISIVE else score - (raised - beta)
            table_move = table_move or probe_local(worker, key) & SQUARES_MASK

        # Internal iterative reduction.
        depth -= depth >= tuning.internal_reduction_depth and not table_move

    # Step 8: singular extension. Look deeper at the table's move if every other is clearly worse, and less
    # deeply if another is about as good where any one refutation will do.
    extension = 0
    if not movers and resumed < FIRST_TRY and may_be_singular(tuning, data, ply, depth):
        bar: int = stored_score(data, ply) - tuning.singular_margin * depth // 4
        frame.excluded = table_move
        score = search(worker, ply, own, other, kings, side, bar - 1, bar, (depth - 1) // 2, cut_node)
        frame.excluded = 0
        if worker.aborted:
            leave_early_bookmark(worker, SINGULAR, data, table_move)
            return 0
        if score < bar:
            extension = 1
        elif bar >= beta:
            return bar
        elif cut_node or stored_score(data, ply) >= beta:
            extension = -1

    # Step 9: list and rank the moves. An only move costs no depth.
    forcing_from = ALL_MOVES
    if may_prune and not threatened:
        forcing_from = first + plain_moves_to_try(tuning, static_eval, alpha, depth)
    start, best, best_move = first, -INFINITY, 0
    if seldom(resumed >= FIRST_TRY):
        mark, end = worker.bookmarks[worker.bookmarked], worker.frames[ply + 1].first_move
        start, alpha, best, best_move = mark.index, mark.alpha, mark.best, mark.best_move
        depth, extension, worker.line_length[ply] = mark.depth, mark.extension, mark.line_length
        forcing_from = mark.forcing_from
    elif movers:
        rank_captures(worker, first, end, kings, side, table_move)
    else:
        end = add_ranked_quiet_moves(
            worker, first, own ^ barred, other | barred, kings, side, threatened, table_move
        )
        worker.frames[ply + 1].first_move = end
        if end == first + 1:
            extension = 1
        if seldom(depth > tuning.shared_depth):
            prefetch_children(worker, ply, own, other, kings, side)

    # Step 10: search the first move in full, and the others only to prove that they are no better,
    # with pruning of plain moves and late move reductions. Threads divide those others between them.
    divided = divides(worker, depth, excluded)
    for index in range(start, end):
        task = task_of(key, ply, depth, alpha)
        if divided:
            data = 0 if pv_node else probe_shared(worker, key)
            if table_settles(data, ply, depth, beta):
                return stored_score(data, ply)
            move = claim_move(worker, task, index, first + 1 if index == first else end)
        elif index == first:
            move = worker.moves[index]
        else:
            move = pick_move(worker, index, end)
        if excluded and (move & SQUARES_MASK) == excluded:
            continue
        if index >= forcing_from and best > -DECISIVE and not forces_or_crowns(move):
            continue
        theirs, ours, next_kings = descend(worker, ply, own, other, kings, move)
        full, call, score = depth - 1, FIRST_TRY, alpha + 1
        known = known_score(worker, ply + 1, theirs, ours, next_kings, side ^ 1)
        if divided and known == MISSING:
            known = released_score(worker, task, move)
        if seldom(known != MISSING):
            score = -known
        elif full + extension * (index == first) <= 0:
            score = -quiesce(worker, ply + 1, theirs, ours, next_kings, side ^ 1, -beta, -alpha)
        elif index == first:
            expect_cut = 0 if pv_node else 1 - cut_node
            score = -search(
                worker,
                ply + 1,
                theirs,
                ours,
                next_kings,
                side ^ 1,
                -beta,
                -alpha,
                full + extension,
                expect_cut,
            )
        else:
            place = place_by_rank(worker, first, end, move) if divided and not movers else index - first
            reduction = 0 if movers else late_move_reduction(tuning, move, place, depth, pv_node, cut_node)
            if resumed <= FIRST_TRY:
                score = -search(
                    worker,
                    ply + 1,
                    theirs,
                    ours,
                    next_kings,
                    side ^ 1,
                    -alpha - 1,
                    -alpha,
                    full - reduction,
                    1,
                )
            if score > alpha and reduction and resumed <= FULL_DEPTH and not worker.aborted:
                call = FULL_DEPTH
                score = -search(
                    worker,
                    ply + 1,
                    theirs,
                    ours,
                    next_kings,
                    side ^ 1,
                    -alpha - 1,
                    -alpha,
                    full,
                    1 - cut_node,
                )
            if alpha < score < beta and not worker.aborted:
                call = FULL_WINDOW
                score = -search(worker, ply + 1, theirs, ours, next_kings, side ^ 1, -beta, -alpha, full, 0)
        if divided:
            release_move(worker, task, move, score, alpha)
        if seldom(worker.aborted):
            mark = worker.bookmarks[leave_bookmark(worker, call)]
            mark.index, mark.alpha, mark.best, mark.best_move = index, alpha, best, best_move
            mark.depth, mark.extension, mark.line_length = depth, extension, worker.line_length[ply]
            mark.forcing_from = forcing_from
            return 0
        best, resumed = max(best, score), 0
        if score > alpha:
            alpha, best_move = score, move
            if pv_node:
                extend_line(worker, ply, move)
            if score >= beta:
                learn_from_cut(worker, first, index, side, threatened, depth)
                break

    # Step 11: remember the result.
    if not excluded:
        bound = LOWER_BOUND if best >= beta else EXACT if best_move else UPPER_BOUND
        data = pack(worker, best_move, best, bound, depth, ply)
        store_local(worker, key, data)
        if shared:
            store_shared(worker, key, data)
    return best
