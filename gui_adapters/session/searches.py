"""The searches that a game asks of its engine. They run on the worker's thread."""

from collections.abc import Callable
from functools import partial

from crownhead.engine import Game, Limit, Move
from crownhead.engine.search import FULL, LEVELS
from crownhead.protocol import HubEngine

from .engine_thread import Job
from .pairing import Strength

HINT_SECONDS = 1.0


def warm_up(engine: HubEngine, job: Job) -> None:
    """The worker has loaded the engine by now, while the player looks at the board."""
    engine.new_game()
    job.finish()


def reply(
    game: Game, strength: Strength, deliver: Callable[[Move], None], engine: HubEngine, job: Job
) -> None:
    """An engine without our levels is held to the level's depth or time."""
    if strength.is_custom:
        level, limit = FULL, Limit(depth=strength.depth, move_time=strength.seconds)
    else:
        level = LEVELS[strength.level]
        limit = Limit(depth=level.depth, move_time=level.seconds)
    _set_level(engine, level.name)
    _finish_with(job.watch(engine.think(game, limit)).result(pv=False).move, deliver, job)


def hint(game: Game, deliver: Callable[[Move], None], engine: HubEngine, job: Job) -> None:
    _set_level(engine, FULL.name)
    search = job.watch(engine.analyse(game, Limit(move_time=HINT_SECONDS)))
    move = search.result(pv=False).move
    # A weak level must not find the hint's deep results in the table.
    engine.new_game()
    _finish_with(move, deliver, job)


def _set_level(engine: HubEngine, name: str) -> None:
    if "level" in engine.options and name in engine.options["level"].values:
        engine.configure({"level": name})


def _finish_with(move: Move | None, deliver: Callable[[Move], None], job: Job) -> None:
    assert move, "only a position with a move is searched, and the client refuses an answer without one"
    job.finish(partial(deliver, move))
