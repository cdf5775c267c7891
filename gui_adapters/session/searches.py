"""The searches that a game asks of its engine. They run on the engine's thread."""

from collections.abc import Callable
from functools import partial

from crownhead.engine import Game, Limit, Move
from crownhead.engine.search import FULL, LEVELS
from crownhead.protocol import HubEngine

from ..saving.pairing import Strength
from .engine_thread import EngineTask

HINT_SECONDS = 1.0


def warm_up(engine: HubEngine, task: EngineTask) -> None:
    """The engine is loaded by now, while the player looks at the board."""
    engine.new_game()
    task.finish()


def reply(
    game: Game, strength: Strength, deliver: Callable[[Move], None], engine: HubEngine, task: EngineTask
) -> None:
    """An engine without our levels is held to the level's depth or time."""
    if strength.is_custom:
        level, limit = FULL, Limit(depth=strength.depth, move_time=strength.seconds)
    else:
        level = LEVELS[strength.level]
        limit = Limit(depth=level.depth, move_time=level.seconds)
    _set_level(engine, level.name)
    _finish_with(task.watch(engine.think(game, limit)).result(pv=False).move, deliver, task)


def hint(game: Game, deliver: Callable[[Move], None], engine: HubEngine, task: EngineTask) -> None:
    _set_level(engine, FULL.name)
    search = task.watch(engine.analyse(game, Limit(move_time=HINT_SECONDS)))
    move = search.result(pv=False).move
    # A weak level must not find the hint's deep results in the table.
    engine.new_game()
    _finish_with(move, deliver, task)


def _set_level(engine: HubEngine, name: str) -> None:
    if "level" in engine.options and name in engine.options["level"].values:
        engine.configure({"level": name})


def _finish_with(move: Move | None, deliver: Callable[[Move], None], task: EngineTask) -> None:
    assert move, "only a position with a move is searched, and the client refuses an answer without one"
    task.finish(partial(deliver, move))
