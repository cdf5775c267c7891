"""Every constant that trades the search's depth against its width. The Hub option `tuning` changes them.

Scores and margins are in hundredths of a logit: 100 multiplies the odds of a win by e.
Reductions are in 256ths of a ply.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Or an edit to the plain rules would compile every kernel again.
    from ..rules.variant import Variant


@dataclass(frozen=True)
class Tuning:
    """The values that most variants use. Each field is also a field of the kernels' `worker.tuning`."""

    aspiration_window: int = 5

    shared_depth: int = 4
    """Shallower results stay in the thread's own small table: they are not worth a wait for memory."""

    reverse_futility_depth: int = 7
    reverse_futility_margin: int = 23
    """For each ply left."""
    threat_margin: int = 100
    """Added to the reverse futility margin while the opponent threatens to capture."""

    razoring_depth: int = 3
    razoring_base_margin: int = 108
    razoring_margin: int = 62

    quiet_futility_depth: int = 3
    """With no more depth than this, a side that is well behind tries only moves that force or crown."""
    quiet_futility_base_margin: int = 24
    quiet_futility_margin: int = 40

    late_pruning_depth: int = 0
    late_pruning_moves: int = 6
    """For each ply left. After so many, only moves that force or crown are tried."""

    null_move_depth: int = 2
    """A null move is tried only where men step sideways."""
    null_move_reduction: int = 1
    """In whole plies, besides the pass itself and a quarter of the depth."""

    probcut_depth: int = 6
    probcut_base_margin: int = 10
    probcut_margin: int = 11
    probcut_share: int = 45
    """The percentage of the depth that the search against a raised beta gets."""

    internal_reduction_depth: int = 7
    """From this depth, a position for which the table has no move gets a ply less."""

    singular_depth: int = 6
    singular_margin: int = 4
    """For each four plies left."""

    history_bonus: int = 750
    """For each ply left."""

    base_reduction: int = 140
    late_reduction: int = 162
    """Times the logarithms of the depth and of the number of moves tried."""
    history_reduction: int = 325
    cut_node_reduction: int = 70
    pv_node_reduction: int = 150
    offer_reduction: int = 225
    """Taken off for a move that offers a capture, since every combination begins with one."""

    winning_score: int = 200
    trade_bonus: int = 240
    """Added to a winning score, times the share of its pieces that the loser has lost. So trades help."""


def usual_tuning(variant: Variant) -> Tuning:
    if variant.men_step_sideways:
        # Most moves only wait, and combinations take long runs of sacrifices.
        return Tuning(late_pruning_depth=2, offer_reduction=545)
    return Tuning()


def allowed_values(name: str) -> range:
    """The values that a field may take. Outside them a search might not end."""
    return {"aspiration_window": range(1, 1001), "probcut_share": range(91)}.get(name, range(1001))
