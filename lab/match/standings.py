"""The results so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from crownhead.engine import Side

from .record import Effort, GameRecord
from .schedule import fixture
from .settings import MatchSettings
from .statistics import Estimate, Rating, estimate, ratings


@dataclass
class Tally:
    """One engine's results, against one opponent or all."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    pairs: list[int] = field(default_factory=lambda: [0] * 5)
    """How many finished pairs scored 0, 1/2, 1, 3/2 and 2."""
    history: list[int] = field(default_factory=list)
    """Each pair's half points, in the order in which they finished."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float | None:
        """Its share of the points."""
        return (self.wins + self.draws / 2) / self.games if self.games else None

    @property
    def estimate(self) -> Estimate | None:
        return estimate(self.pairs)

    def add(self, half_points: int, other_game: int | None) -> None:
        self.wins += half_points == 2
        self.draws += half_points == 1
        self.losses += half_points == 0
        if other_game is not None:
            self.pairs[half_points + other_game] += 1
            self.history.append(half_points + other_game)


@dataclass
class Entrant:
    name: str
    overall: Tally = field(default_factory=Tally)
    against: dict[int, Tally] = field(default_factory=dict)
    effort: Effort = field(default_factory=Effort)
    identities: list[str] = field(default_factory=list)
    """More than one means that the program changed in the course of the match."""
    forfeits: int = 0


class Forfeit(NamedTuple):
    game: int
    engine: str
    opponent: str
    ending: str
    reason: str


class Standings:
    """Add each game once, in any order. `entrants` are in the order of the settings' engines."""

    def __init__(self, settings: MatchSettings) -> None:
        self.settings = settings
        self.entrants = [Entrant(engine.name) for engine in settings.engines]
        for one, other in settings.pairings:
            self.entrants[one].against[other] = Tally()
            self.entrants[other].against[one] = Tally()
        self.played: set[int] = set()
        self.endings: Counter[str] = Counter()
        self.forfeits: list[Forfeit] = []
        self._half_played: dict[tuple[int, int], int] = {}
        """An engine's half points from the one finished game of a pair."""

    @property
    def first(self) -> Tally:
        """The first engine's results, against all its opponents."""
        return self.entrants[0].overall

    @property
    def verdict(self) -> str | None:
        return self.settings.sprt.verdict(self.first.pairs) if self.settings.sprt else None

    @property
    def finished(self) -> bool:
        """Whether all the games are played, or the sequential test has decided."""
        return len(self.played) == self.settings.total_games or self.verdict is not None

    def ratings(self) -> dict[str, Rating]:
        """A round robin's engines on one scale, by name, once every pairing has finished a pair."""
        if not self.settings.is_round_robin:
            return {}
        results = {(a, b): self.entrants[a].against[b].pairs for a, b in self.settings.pairings}
        rated = zip(self.entrants, ratings(len(self.entrants), results) or (), strict=False)
        return {entrant.name: rating for entrant, rating in rated}

    def ranking(self) -> list[Entrant]:
        """Two engines stay in the order given; more are ranked by score."""
        if len(self.entrants) == 2:
            return self.entrants
        return sorted(self.entrants, key=lambda entrant: -(entrant.overall.score or 0))

    def add(self, record: GameRecord) -> None:
        game = fixture(self.settings, record.number)
        self.played.add(record.number)
        self.endings[record.ending] += 1
        seats = ((Side.WHITE, game.white, game.black), (Side.BLACK, game.black, game.white))
        for (side, own, other), identity, effort in zip(
            seats, record.identities, record.efforts, strict=True
        ):
            entrant = self.entrants[own]
            half_points = 1 if record.winner is None else 2 if record.winner is side else 0
            other_game = self._half_played.pop((game.pair, own), None)
            if other_game is None:
                self._half_played[game.pair, own] = half_points
            entrant.overall.add(half_points, other_game)
            entrant.against[other].add(half_points, other_game)
            entrant.effort += effort
            if identity not in entrant.identities:
                entrant.identities.append(identity)
            if record.is_forfeit and not half_points:
                entrant.forfeits += 1
                opponent = self.entrants[other].name
                self.forfeits.append(
                    Forfeit(record.number, entrant.name, opponent, record.ending, record.reason)
                )
