"""The report's line charts, as inline SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence

from .statistics import Sprt, estimate

MAX_POINTS = 160
_HEIGHT = 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 22, 14, 44
_Point = tuple[float, float]


def elo_chart(history: Sequence[int], width: int) -> str:
    """The estimate and its interval after each pair."""
    estimates = [(games, found) for games, pairs in _running(history) if (found := estimate(pairs))]
    # The first intervals are vast, and would flatten everything that follows.
    settled = [found for _, found in estimates[len(estimates) // 6 :]]
    seen = [0.0, *(y for found in settled for y in (found.elo, found.low, found.high) if math.isfinite(y))]
    plot = _Plot(width, 2 * len(history), min(*seen, -5), max(*seen, 5))
    plot.band([(x, found.low) for x, found in estimates], [(x, found.high) for x, found in estimates])
    plot.curve([(x, found.elo) for x, found in estimates])
    return plot.svg("Elo")


def ratio_chart(history: Sequence[int], sprt: Sprt, width: int) -> str:
    """The log-likelihood ratio on its way to a bound."""
    points = [(0, 0.0), *((games, sprt.ratio(pairs)) for games, pairs in _running(history))]
    seen = [*sprt.bounds, *(ratio for _, ratio in points)]
    plot = _Plot(width, 2 * len(history), 1.15 * min(seen), 1.15 * max(seen))
    plot.bounds(dict(zip(("accept H0", "accept H1"), sprt.bounds, strict=True)))
    plot.curve(points)
    return plot.svg("Log-likelihood ratio")


def _running(history: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
    """The games played and the counts of pairs, at evenly spaced moments up to the last."""
    pairs, stride = [0] * 5, math.ceil(len(history) / MAX_POINTS)
    for played, half_points in enumerate(history, 1):
        pairs[half_points] += 1
        if (len(history) - played) % stride == 0:
            yield 2 * played, pairs.copy()


def _step(span: float) -> float:
    """A round distance between ticks."""
    power = 10.0 ** math.floor(math.log10(span / 6))
    return next(step for step in (power, 2 * power, 5 * power, 10 * power) if span / step <= 7)


class _Plot:
    def __init__(self, width: int, games: int, lowest: float, highest: float) -> None:
        self._width, self._games = width, games
        self._y_step = step = _step(highest - lowest)
        self._rows = range(math.floor(lowest / step), math.ceil(highest / step) + 1)
        self._lowest, self._highest = self._rows[0] * step, self._rows[-1] * step
        self._marks: list[str] = []

    def band(self, lower: Sequence[_Point], upper: Sequence[_Point]) -> None:
        self._marks.append(f'<polygon class="band" points="{self._points([*lower, *reversed(upper)])}"/>')

    def curve(self, points: Sequence[_Point]) -> None:
        x, y = points[-1]
        self._marks.append(f'<polyline class="curve" points="{self._points(points)}"/>')
        self._marks.append(f'<circle class="latest" cx="{self._x(x)}" cy="{self._y(y)}" r="4"/>')

    def bounds(self, named: Mapping[str, float]) -> None:
        for name, y in named.items():
            self._marks.append(self._rule("bound", y))
            self._marks.append(
                f'<text x="{_LEFT + 6}" y="{self._y(y)}" dy="{-6 if y > 0 else 15}">{name}</text>'
            )

    def svg(self, quantity: str) -> str:
        axes = []
        for row in self._rows:
            y = row * self._y_step
            axes.append(self._rule("grid" if row else "zero", y))
            label = f"{y:+g}" if row else "0"
            axes.append(f'<text x="{_LEFT - 8}" y="{self._y(y)}" dy="4" text-anchor="end">{label}</text>')
        below = _HEIGHT - _BOTTOM
        for games in range(0, self._games + 1, max(int(_step(self._games)), 2)):
            axes.append(f'<text x="{self._x(games)}" y="{below + 18}" text-anchor="middle">{games:,}</text>')
        axes.append(
            f'<text x="{self._x(self._games / 2)}" y="{below + 38}" text-anchor="middle">games</text>'
        )
        return (
            f'<svg viewBox="0 0 {self._width} {_HEIGHT}" role="img" '
            f'aria-label="{quantity} by games played">{"".join(axes + self._marks)}</svg>'
        )

    def _rule(self, kind: str, y: float) -> str:
        return f'<path class="{kind}" d="M{_LEFT} {self._y(y)}H{self._width - _RIGHT}"/>'

    def _points(self, points: Sequence[_Point]) -> str:
        return " ".join(f"{self._x(x)},{self._y(y)}" for x, y in points)

    def _x(self, games: float) -> float:
        return round(_LEFT + games / self._games * (self._width - _LEFT - _RIGHT), 1)

    def _y(self, value: float) -> float:
        share = (self._highest - value) / (self._highest - self._lowest)
        return round(_TOP + min(max(share, 0), 1) * (_HEIGHT - _TOP - _BOTTOM), 1)
