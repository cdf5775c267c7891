"""An engine that speaks DamExchange, as a player in a match. The referee asks for each game."""

from crownhead.engine import Game, Limit, Side
from crownhead.protocol import EngineOptionError
from crownhead.protocol.dxp import MAX_MOVES, PORT_MARK, DxpEngine, EngineAddress, minutes_text

from .players import Player, Reply, ResignationError
from .settings import MatchSettings
from .spec import EngineSpec


class DxpPlayer(Player):
    ends_with_its_clock = True

    def __init__(self, spec: EngineSpec, settings: MatchSettings) -> None:
        self.identity = spec.name
        self._engine = DxpEngine(_address(spec), settings.variant, "Crownhead match")

    @classmethod
    def check(cls, spec: EngineSpec, settings: MatchSettings, concurrency: int) -> None:
        limit = settings.limit
        only_a_clock = limit == Limit(time=limit.time, moves=limit.moves)
        if limit.time is None or not only_a_clock or any(engine.odds for engine in settings.engines):
            raise EngineOptionError(
                "DamExchange has only minutes for a number of moves: "
                "give --time, with or without --moves, and no other limit or odds"
            )
        minutes_text(limit.time / 60)
        if (limit.moves or 0) > MAX_MOVES:
            raise EngineOptionError(f"DamExchange has at most {MAX_MOVES} moves for --moves")
        if not _address(spec).takes_any_port and concurrency > 1:
            raise EngineOptionError(
                f"games at once need a port each: start the engine with a cmd that has {PORT_MARK} in it"
            )

    @property
    def alive(self) -> bool:
        return self._engine.alive

    def begin(self, game: Game, side: Side, limit: Limit) -> None:
        self.identity = (
            self._engine.begin(game, side, (limit.time or 0) / 60, limit.moves or 0) or self.identity
        )

    def observe(self, game: Game, seconds: float) -> None:
        self._engine.opponent_moved(seconds)

    def move(self, game: Game, limit: Limit, patience: float) -> Reply:
        answer = self._engine.move(game, patience)
        if answer is None:
            raise ResignationError
        return Reply(*answer)

    def end(self, game: Game, winner: Side | None) -> None:
        self._engine.end(game, winner)

    def close(self) -> None:
        self._engine.close()


def _address(spec: EngineSpec) -> EngineAddress:
    return EngineAddress.from_options(spec.command, spec.folder, spec.options)
