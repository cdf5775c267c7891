"""Everything that decides which games a match has and how they are judged."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path

from crownhead.engine import DrawRules, Limit, Variant
from crownhead.protocol.hub import LIMIT_FIELDS

from .errors import MatchError
from .spec import EngineSpec
from .statistics import Sprt


@dataclass(frozen=True, kw_only=True)
class MatchSettings:
    """Each field is the flag of the same name: see `crownhead match --help`."""

    variant: Variant
    engines: tuple[EngineSpec, ...]
    games: int
    """For each pairing."""
    limit: Limit
    gauntlet: bool = False
    draw_rules: DrawRules = DrawRules.OFFICIAL
    seed: int = 1
    imbalance: float = 0.0
    time_margin: float | None = None
    timeout: float = 60.0
    max_moves: int = 200
    adjudicate_win: float | None = None
    adjudicate_draw: float | None = None
    sprt: Sprt | None = None
    log: Path | None = None
    """It changes no game, so it is not stored."""

    def __post_init__(self) -> None:
        names = [engine.name for engine in self.engines]
        if len(names) < 2:
            raise MatchError(
                "a match needs --engine at least twice, as in --engine level=easy --engine level=hard"
            )
        if twin := next((name for name in names if names.count(name) > 1), None):
            raise MatchError(f"two engines are called {twin}: give each a name of its own")
        if self.games < 2 or self.games % 2:
            raise MatchError(
                f"--games must be even, not {self.games}: each opening is played with both colours"
            )
        if self.sprt and len(names) > 2:
            raise MatchError(f"--sprt compares two engines, not {len(names)}")
        for engine in self.engines:
            limit = engine.limit(self.limit)
            if limit.time is None and (limit.increment or limit.moves):
                raise MatchError(f"{engine.name} has inc or moves but no clock: give it a time too")

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        """Who meets whom, by their places in `engines`."""
        everyone = combinations(range(len(self.engines)), 2)
        return [pairing for pairing in everyone if pairing[0] == 0 or not self.gauntlet]

    @property
    def is_round_robin(self) -> bool:
        return len(self.engines) > 2 and not self.gauntlet

    @property
    def total_games(self) -> int:
        """The games of all pairings together."""
        return self.games * len(self.pairings)

    def flags(self) -> dict[str, object]:
        """The settings as they are stored and compared. What is unset is left out, so more can be added."""
        sprt = self.sprt
        flags = {
            "variant": self.variant.name,
            "engine": [str(engine) for engine in self.engines],
            "games": self.games,
            **{flag: getattr(self.limit, field) for flag, field in LIMIT_FIELDS.items()},
            "inc": self.limit.increment or None,
            "gauntlet": self.gauntlet or None,
            "draw-rules": str(self.draw_rules),
            "seed": self.seed,
            "imbalance": self.imbalance or None,
            "time-margin": self.time_margin,
            "timeout": self.timeout,
            "max-moves": self.max_moves,
            "adjudicate-win": self.adjudicate_win,
            "adjudicate-draw": self.adjudicate_draw,
            "sprt": sprt
            and f"elo0={sprt.elo0:g} elo1={sprt.elo1:g} alpha={sprt.alpha:g} beta={sprt.beta:g} "
            f"model={'normalised' if sprt.normalised else 'logistic'}",
        }
        return {flag: value for flag, value in flags.items() if value is not None}
