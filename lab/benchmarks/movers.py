"""The search in this process, as a function from a game to a move."""

from collections.abc import Callable

from crownhead.engine import Game, Limit, Move
from crownhead.engine.search import SearchControl, Settings
from crownhead.engine.search.driver import Thinker

Mover = Callable[[Game], Move]


def mover(thinker: Thinker, settings: Settings, limit: Limit) -> Mover:
    """Plays in any game that has a legal move."""

    def choose(game: Game) -> Move:
        move = thinker.think(game, limit, settings, SearchControl(), lambda _: None).move
        assert move is not None
        return move

    return choose
