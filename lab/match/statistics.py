"""Elo, its interval and the sequential test, from game pairs.

The two games of an opening are not independent, so the sample is the pair. `pairs` always counts the pairs
that scored 0, 1/2, 1, 3/2 and 2 points (the pentanomial model). The methods are those of Stockfish's
Fishtest, and come from two notes by Michel Van den Bergh:

- Normalised Elo: https://www.cantate.be/Fishtest/normalized_elo_practical.pdf
- The likelihood ratio: https://www.cantate.be/Fishtest/support_MLE_multinomial.pdf
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
"""Each kind of pair as a share of its two points."""
_Z_95 = NormalDist().inv_cdf(0.975)
_NORMALISED_ELO_A_SIGMA = 800 / math.log(10) / math.sqrt(2)
_EMPTY_CELL = 0.001
_NEWTON_STEPS = 20


@dataclass(frozen=True)
class Estimate:
    """An Elo difference with its 95% interval. An end that the games do not bound is infinite."""

    elo: float
    low: float
    high: float
    normalised: float
    normalised_margin: float
    superiority: float
    """The likelihood that the true difference is above 0."""

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def estimate(pairs: Sequence[float]) -> Estimate | None:
    """None before the first pair."""
    if not any(pairs):
        return None
    count = sum(pairs)
    mean, sigma = _bounded_mean_and_sigma(pairs)
    error = sigma / math.sqrt(count)
    return Estimate(
        elo=_elo(mean),
        low=_elo(mean - _Z_95 * error),
        high=_elo(mean + _Z_95 * error),
        normalised=(mean - 0.5) / sigma * _NORMALISED_ELO_A_SIGMA,
        normalised_margin=_Z_95 / math.sqrt(count) * _NORMALISED_ELO_A_SIGMA,
        superiority=NormalDist().cdf((mean - 0.5) / error),
    )


class Rating(NamedTuple):
    """Elo above the mean of all the engines, with its 95% interval."""

    elo: float
    low: float
    high: float


def ratings(engines: int, results: Mapping[tuple[int, int], Sequence[float]]) -> list[Rating] | None:
    """The one scale that fits all pairings best (Bradley-Terry). None until each pairing has a pair.

    `results` has the first engine's pairs in each pairing. The intervals come from the spread of those pairs,
    as for two engines, so draws narrow them.
    """
    import numpy as np  # Only here: a match of two engines starts sooner without it.

    if not all(map(any, results.values())):
        return None
    seats = np.eye(engines)
    design = np.array([seats[first] - seats[second] for first, second in results])
    counts = np.array([sum(pairs) for pairs in results.values()])
    scores, sigmas = np.array([_bounded_mean_and_sigma(pairs) for pairs in results.values()]).T
    logits = np.zeros(engines)
    for _ in range(_NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-design @ logits))
        # How each rating follows the points of each pairing. The pseudo-inverse keeps their mean at 0.
        influence = np.linalg.pinv(design.T * (counts * expected * (1 - expected)) @ design, 1e-12) @ design.T
        logits += influence @ (counts * (scores - expected))
    margins = _Z_95 * np.sqrt(influence**2 @ (counts * sigmas**2))
    scale = 400 / math.log(10)
    return [
        Rating(elo, elo - margin, elo + margin)
        for elo, margin in zip((scale * logits).tolist(), (scale * margins).tolist(), strict=True)
    ]


def _bounded_mean_and_sigma(pairs: Sequence[float]) -> tuple[float, float]:
    count = sum(pairs)
    mean, sigma = _mean_and_sigma([cell / count for cell in pairs])
    if not sigma:
        # Pairs that all ended alike show no spread, so half a lost pair and half a won one lend them some.
        padded = [pairs[0] + 0.5, *pairs[1:4], pairs[4] + 0.5]
        sigma = _mean_and_sigma([cell / (count + 1) for cell in padded])[1]
        # A perfect score has no finite Elo: it counts as a quarter of a point short, half of the least slip.
        slip = 0.25 / (2 * count)
        mean = min(max(mean, slip), 1 - slip)
    return mean, sigma


@dataclass(frozen=True)
class Sprt:
    """A sequential test of H0, that the difference is `elo0`, against H1, that it is `elo1`."""

    elo0: float = 0.0
    elo1: float = 5.0
    alpha: float = 0.05
    """The chance of accepting H1 when H0 is true."""
    beta: float = 0.05
    """The chance of accepting H0 when H1 is true."""
    normalised: bool = False

    def __post_init__(self) -> None:
        widest = 200 if self.normalised else 1000
        if not -widest <= self.elo0 < self.elo1 <= widest:
            raise ValueError(f"elo0 must be below elo1, and both between -{widest} and {widest}")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ValueError("alpha and beta must be between 0 and 0.5")

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def ratio(self, pairs: Sequence[float]) -> float:
        """The log-likelihood ratio of the likeliest distributions that fit H1 and H0."""
        if not any(pairs):
            return 0.0
        counts = [cell or _EMPTY_CELL for cell in pairs]
        seen = [cell / sum(counts) for cell in counts]
        fit = _likeliest_with_normalised_elo if self.normalised else _likeliest_with_elo
        under_h0, under_h1 = fit(seen, self.elo0), fit(seen, self.elo1)
        return sum(n * math.log(p1 / p0) for n, p0, p1 in zip(counts, under_h0, under_h1, strict=True))

    def verdict(self, pairs: Sequence[float]) -> str | None:
        """The hypothesis that is accepted, `H0` or `H1`, or None while the test goes on."""
        ratio, (lower, upper) = self.ratio(pairs), self.bounds
        return "H0" if ratio <= lower else "H1" if ratio >= upper else None


def _elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def _mean_and_sigma(shares: Sequence[float]) -> tuple[float, float]:
    cells = list(zip(shares, PAIR_SCORES, strict=True))
    mean = sum(share * score for share, score in cells)
    return mean, math.sqrt(sum(share * (score - mean) ** 2 for share, score in cells))


def _likeliest_with_elo(seen: Sequence[float], elo: float) -> list[float]:
    expected = 1 / (1 + 10 ** (-elo / 400))
    return _likeliest_with_zero_mean(seen, [score - expected for score in PAIR_SCORES])


def _likeliest_with_normalised_elo(seen: Sequence[float], elo: float) -> list[float]:
    """The condition is not linear, so it is linearised at the last answer until that stops moving."""
    sigmas = elo / _NORMALISED_ELO_A_SIGMA
    shares = [1 / len(seen)] * len(seen)
    for _ in range(20):
        mean, sigma = _mean_and_sigma(shares)
        values = [s - 0.5 - sigmas * sigma * (1 + ((s - mean) / sigma) ** 2) / 2 for s in PAIR_SCORES]
        before, shares = shares, _likeliest_with_zero_mean(seen, values)
        if math.dist(before, shares) < 1e-9:
            break
    return shares


def _likeliest_with_zero_mean(seen: Sequence[float], values: Sequence[float]) -> list[float]:
    """The answer is seen / (1 + x * value) for a Lagrange multiplier x, which is found by halving."""
    cells = list(zip(seen, values, strict=True))
    low, high = -1 / max(values), -1 / min(values)
    for _ in range(52):
        x = (low + high) / 2
        if sum(share * value / (1 + x * value) for share, value in cells) > 0:
            low = x
        else:
            high = x
    return [share / (1 + x * value) for share, value in cells]
