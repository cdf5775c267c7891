"""The rules for pruning, reductions and extensions. Their constants are in `Tuning`."""

from ..compiler import Record, inline
from ..constants import DECISIVE
from .moves import men_step_sideways
from .ordering import HISTORY_CEILING, offers_capture
from .state import CROWNS_SHIFT, MAX_EVALUATION, RANK_SHIFT, REDUCTION_DEPTHS, REDUCTION_MOVES
from .transpositions import EXACT, LOWER_BOUND, UPPER_BOUND, stored_bound, stored_depth, stored_score

REDUCTION_ONE = 256
"""Reductions are added up in fractions of a ply."""
ALL_MOVES = 1 << 30
"""More than any position has."""
_NEARLY_AS_DEEP = 3
"""An entry with so many plies less still says how a position stands."""


@inline
def table_settles(data: int, ply: int, depth: int, beta: int) -> bool:
    """Whether a table entry answers a null-window search."""
    needed = LOWER_BOUND if stored_score(data, ply) >= beta else UPPER_BOUND
    return stored_depth(data) >= depth and (stored_bound(data) & needed) != 0


@inline
def table_settles_line(data: int, ply: int, depth: int, reversible: int) -> bool:
    """Whether a table entry answers a search with an open window.

    Shuffling fades a score, so one from another path will not do. A win or a draw needs its whole line.
    """
    is_evaluation = 0 < abs(stored_score(data, ply)) <= MAX_EVALUATION
    return stored_depth(data) >= depth and stored_bound(data) == EXACT and is_evaluation and not reversible


@inline
def best_guess(static_eval: int, data: int, ply: int) -> int:
    """The evaluation, corrected by an earlier search where its bound says more."""
    score = stored_score(data, ply)
    needed = LOWER_BOUND if score > static_eval else UPPER_BOUND
    return score if stored_bound(data) & needed and abs(score) < DECISIVE else static_eval


@inline
def reverse_futility_prunes(tuning: Record, guess: int, beta: int, depth: int, threatened: int) -> bool:
    """Whether so little depth is left that the lead will surely hold."""
    margin = tuning.reverse_futility_margin * depth + tuning.threat_margin * threatened
    return bool(depth <= tuning.reverse_futility_depth and guess - margin >= beta)


@inline
def razoring_prunes(tuning: Record, guess: int, alpha: int, depth: int) -> bool:
    """Whether so little depth is left that only tactics could make up the deficit."""
    return bool(
        depth <= tuning.razoring_depth
        and guess + tuning.razoring_base_margin + tuning.razoring_margin * depth <= alpha
    )


@inline
def may_pass(worker: Record, men: int, guess: int, beta: int, depth: int) -> bool:
    """Whether a null move stands for a real one. Zugzwang is everywhere, unless men can wait sideways."""
    waits = men_step_sideways(worker.rules) and men != 0
    return bool(waits and depth >= worker.tuning.null_move_depth and guess >= beta)


@inline
def plain_moves_to_try(tuning: Record, static_eval: int, alpha: int, depth: int) -> int:
    """After so many moves, only those that force or crown: quiet futility pruning, and late move pruning."""
    margin = tuning.quiet_futility_base_margin + tuning.quiet_futility_margin * depth
    if depth <= tuning.quiet_futility_depth and static_eval + margin <= alpha:
        return 0
    late: int = tuning.late_pruning_moves * depth
    return late if depth <= tuning.late_pruning_depth else ALL_MOVES


@inline
def forces_or_crowns(move: int) -> bool:
    return (offers_capture(move) | move >> CROWNS_SHIFT & 1) != 0


@inline
def probcut_beta(tuning: Record, beta: int, depth: int) -> int:
    raised: int = beta + tuning.probcut_base_margin + tuning.probcut_margin * depth
    return raised


@inline
def may_probcut(tuning: Record, data: int, ply: int, depth: int, raised: int) -> bool:
    """Whether to try for the raised beta. It is a waste where a recent search scored less."""
    fell_short = stored_depth(data) >= depth - _NEARLY_AS_DEEP and stored_score(data, ply) < raised
    return bool(depth >= tuning.probcut_depth and not fell_short)


@inline
def may_be_singular(tuning: Record, data: int, ply: int, depth: int) -> bool:
    """Whether the table's move is known well enough to ask if it is the only good one."""
    return bool(
        depth >= tuning.singular_depth
        and stored_depth(data) >= depth - _NEARLY_AS_DEEP
        and stored_bound(data) & LOWER_BOUND
        and abs(stored_score(data, ply)) < DECISIVE
    )


@inline
def late_move_reduction(
    tuning: Record, move: int, tried: int, depth: int, pv_node: bool, cut_node: int
) -> int:
    """How many plies less a quiet move gets, for coming late in the order and having a poor history."""
    amount: int = tuning.reductions[min(depth, REDUCTION_DEPTHS - 1), min(tried, REDUCTION_MOVES - 1)]
    amount += tuning.cut_node_reduction * cut_node - tuning.pv_node_reduction * pv_node
    amount -= tuning.offer_reduction * offers_capture(move)
    amount -= (move >> RANK_SHIFT) * tuning.history_reduction // HISTORY_CEILING
    return max(0, min(amount // REDUCTION_ONE, depth - 2))
