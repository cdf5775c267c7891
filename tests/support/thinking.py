"""The search in this process, on the seeded networks."""

from concurrent.futures import ThreadPoolExecutor

from crownhead.engine import Limit
from crownhead.engine.search.control import SearchControl
from crownhead.engine.search.driver.thinker import Thinker
from crownhead.engine.search.levels import LEVELS
from crownhead.engine.search.settings import Settings
from tests.support.networks import network_file

INSTALLED = {"network": None, "endgame_pieces": 8, "table_bits": 18}
"""Options for the shipped network, with the endgame tables."""


class Mind:
    """A `Thinker` with short calls. `infos` holds what the latest search has reported."""

    def __init__(self, folder):
        self.folder, self.thinker, self.infos = folder, Thinker(), []

    def think(self, game, limit=None, *, control=None, analysis=False, level="full", **options):
        usual = {
            "table_bits": 16,
            "book": False,
            "endgame_pieces": 0,
            "network": options["network"]
            if "network" in options
            else network_file(game.variant, self.folder),
        }
        settings = Settings(level=LEVELS[level], **usual | options)
        self.infos = []
        return self.thinker.think(
            game, limit or Limit(), settings, control or SearchControl(), self.infos.append, analysis=analysis
        )

    def begin(self, game, limit=None, **options):
        """Think in the background, and give the future of the decision."""
        self.infos, executor = [], ThreadPoolExecutor(1)
        future = executor.submit(self.think, game, limit, **options)
        executor.shutdown(wait=False)
        return future


def installed(mind, level, limit=None):
    """A function from a game to the move that a level plays in it."""
    return lambda game: mind.think(game, limit, level=level, **INSTALLED).move


def without_time(info):
    return info.depth, info.score, info.nodes, info.pv, info.multipv
