"""Every constant that trades the search's depth against its width. The Hub option `tuning` changes them.

Scores and margins are in hundredths of a logit: 100 multiplies the odds of a win by e.
Reductions are in 256ths of a ply.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    aspiration_window: int = 8

    shared_depth: int = 3
    """Shallower results stay in the thread's own small table: they are not worth a wait for memory."""

    futility_depth: int = 7
    futility_margin: int = 30
    """For each ply left."""
    threat_margin: int = 50
    """Added to the futility margin while the opponent threatens to capture."""

    hopeless_depth: int = 1
    hopeless_base_margin: int = 40
    hopeless_margin: int = 60

    idle_depth: int = 4
    """With no more depth than this, a side that is well behind tries only moves that force or crown."""
    idle_base_margin: int = 20
    idle_margin: int = 40

    probe_depth: int = 4
    probe_base_margin: int = 10
    probe_margin: int = 8
    probe_share: int = 42
    """The percentage of the depth that the search against a raised beta gets."""

    unguided_depth: int = 5
    """From this depth, a position for which the table has no move gets a ply less."""

    singular_depth: int = 7
    singular_margin: int = 12
    """For each four plies left."""

    history_bonus: int = 400
    """For each ply left."""

    base_reduction: int = 128
    late_reduction: int = 136
    """Times the logarithms of the depth and of the number of moves tried."""
    history_reduction: int = 300
    cut_node_reduction: int = 128
    exact_node_reduction: int = 280
    offer_reduction: int = 220
    """Taken off for a move that offers a capture, since every combination begins with one."""

    winning_score: int = 200
    trade_bonus: int = 240
    """Added to a winning score, times the share of its pieces that the loser has lost. So trades help."""


def allowed_values(name: str) -> range:
    """Outside these a search might not end."""
    return {"aspiration_window": range(1, 1001), "probe_share": range(91)}.get(name, range(1001))
