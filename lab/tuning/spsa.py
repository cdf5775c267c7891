"""Simultaneous perturbation stochastic approximation (Spall), with the gains that Stockfish's Fishtest uses.

Each pair of games sets every constant a step above its present value for one engine, and a step below for the
other, with the directions chosen by chance. The values then move a little towards the winner's.
"""

import random
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import NamedTuple

from crownhead.engine import Variant
from crownhead.engine.errors import excerpt
from crownhead.engine.search import allowed_values, usual_tuning

from ..match import MatchError

LAST_RATE = 0.002
"""At the end of a run, a game won moves each value by this share of its step."""
_RATE_DECAY, _STEP_DECAY = 0.602, 0.101
_STABILITY = 0.1
"""As a share of the run. It keeps the first results from counting for too much."""
_USUAL_STEP = 0.15


class Perturbation(NamedTuple):
    """The two sets of constants for one pair of games."""

    directions: dict[str, int]
    plus: dict[str, int]
    minus: dict[str, int]


@dataclass
class Spsa:
    steps: dict[str, float]
    """How far each constant is moved either way at the end of the run. Earlier steps are larger."""
    values: dict[str, float]
    pairs: int
    rate: float = LAST_RATE
    played: int = 0

    def perturb(self, chance: random.Random) -> Perturbation:
        directions = {name: chance.choice((-1, 1)) for name in self.values}

        def shifted(sign: int) -> dict[str, int]:
            # Rounding by chance lets a whole-number constant feel a change of less than 1.
            return {
                name: int(
                    _allowed(name, value + sign * directions[name] * self._step(name)) + chance.random()
                )
                for name, value in self.values.items()
            }

        return Perturbation(directions, shifted(1), shifted(-1))

    def learn(self, perturbation: Perturbation, lead: int) -> None:
        """`lead` is the wins less the losses of the engine that had `plus`."""
        settling = _STABILITY * self.pairs
        gain = self.rate * ((settling + self.pairs) / (settling + self.played + 1)) ** _RATE_DECAY
        for name, direction in perturbation.directions.items():
            change = gain * self.steps[name] ** 2 / self._step(name) * lead * direction
            self.values[name] = _allowed(name, self.values[name] + change)
        self.played += 1

    def _step(self, name: str) -> float:
        return float(self.steps[name] * (self.pairs / (self.played + 1)) ** _STEP_DECAY)


def _allowed(name: str, value: float) -> float:
    allowed = allowed_values(name)
    return min(max(value, allowed[0]), allowed[-1])


def parse_constants(texts: Iterable[str], variant: Variant, pairs: int, rate: float) -> Spsa:
    """A new run from `NAME`, `NAME:START` or `NAME:START:STEP` for each constant."""
    usual, spsa = asdict(usual_tuning(variant)), Spsa({}, {}, pairs, rate)
    for text in texts:
        given, start, step = (*text.split(":", 2), "", "")[:3]
        if (name := given.strip()) not in usual:
            raise MatchError(f"{excerpt(given)} is not a constant of the search: they are {', '.join(usual)}")
        if name in spsa.values:
            raise MatchError(f"{name} is given twice")
        allowed = allowed_values(name)
        try:
            spsa.values[name] = value = int(start or usual[name])
            spsa.steps[name] = float(step or max(_USUAL_STEP * value, 1))
            if value not in allowed or not 0 < spsa.steps[name] <= len(allowed):
                raise ValueError
        except ValueError:
            raise MatchError(
                f"{excerpt(text)}: write NAME:START:STEP, with a start from {allowed[0]} to {allowed[-1]} "
                "and a step above 0 within that range"
            ) from None
    return spsa


def as_option(values: Mapping[str, float]) -> str:
    """The value of the Hub option `tuning`."""
    return ",".join(f"{name}:{round(value)}" for name, value in values.items())
