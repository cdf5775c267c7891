"""The best lines in one position."""

from dataclasses import replace

from crownhead.engine import Game, Info, Limit, Move
from crownhead.protocol import HubEngine


def best_lines(game: Game, engine: HubEngine, limit: Limit, count: int) -> list[Info]:
    """Up to `count` lines, the best first. An engine without the `multipv` option gives one."""
    if "multipv" in engine.options:
        engine.configure({"multipv": count})
    by_rank: dict[int, Info] = {}
    with engine.analyse(game, limit) as search:
        for info in search:
            if info.pv:
                by_rank[info.multipv] = info
        decision = search.result()
    # A search that is cut short can leave the same move at two ranks, from two depths.
    by_move: dict[Move, Info] = {}
    if decision.move:
        agrees = decision.info.pv[:1] == (decision.move,)
        by_move[decision.move] = decision.info if agrees else replace(decision.info, pv=(decision.move,))
    for _, info in sorted(by_rank.items()):
        by_move.setdefault(info.pv[0], info)
    return list(by_move.values())[:count]
