"""The course of a game as SVG. Places are in percent, so that it fits any width with its text unscaled."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from crownhead.engine import Score
from crownhead.protocol.pdn import numbered

from .diagram import coordinates
from .grading import ReviewedMove, expected_result
from .wording import evaluation

_MOST_LABELS = 10
_REACH = 92
"""How much of the height lies between a sure win and a sure loss."""


def chart(moves: Sequence[ReviewedMove], first_ply: int, links: Mapping[int, str]) -> str:
    """`links` gives, by ply, where a marked move leads."""
    step = 100 / len(moves)
    scores = [moves[0].before, *(move.after for move in moves)]
    curve = coordinates([(n * step, _height(score)) for n, score in enumerate(scores)])
    parts = [
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
        '<rect class="black" width="100" height="100"/>'
        f'<polygon class="white" points="0,100 {curve} 100,100"/>'
        f'<polyline class="curve" points="{curve}"/></svg>',
        *_axes(len(moves), first_ply),
    ]
    for n, move in enumerate(moves, 1):
        left = (n - 0.5) * step
        strip = f'x="{left:.2f}%" width="{min(step, 100 - left):.2f}%" height="100%"'
        parts.append(f'<rect class="hover" {strip}>{_tip(move, first_ply)}</rect>')
    for n, move in enumerate(moves, 1):
        if move.grade:
            place = f'x="{n * step:.2f}%" y="{_height(move.after):.1f}%"'
            marker = (
                f'<svg class="marker {move.grade}" {place}>{_tip(move, first_ply)}<circle r="10"/>'
                f'<text y="4">{move.grade.mark}</text></svg>'
            )
            parts.append(f'<a href="#{links[move.ply]}">{marker}</a>')
    return (
        f'<svg class="chart" role="group" aria-label="The evaluation after each move">{"".join(parts)}</svg>'
    )


def _height(score: Score) -> float:
    return 50 - _REACH * (expected_result(score) - 0.5)


def _tip(move: ReviewedMove, first_ply: int) -> str:
    name = numbered(move.position, [move.move], first_ply + move.ply)
    return f"<title>{escape(name)}{move.grade.mark if move.grade else ''} ({evaluation(move.after)})</title>"


def _axes(plies: int, first_ply: int) -> Iterator[str]:
    for men in (1, 0, -1):
        y = f"{_height(Score(men)):.1f}%"
        yield f'<line class="{"rule" if men else "level"}" x2="100%" y1="{y}" y2="{y}"/>'
        yield f'<text class="scale" x="-8" y="{y}" dy="4">{f"{men:+d}" if men else 0}</text>'
    wanted = plies / 2 / _MOST_LABELS
    every = next((n for n in (1, 2, 5, 10, 20, 50) if n >= wanted), 100 * round(wanted / 100 + 0.5))
    for played in range(1, plies + 1):
        number, second_half = divmod(first_ply + played + 1, 2)
        if not second_half and number % every == 0:
            yield f'<text class="tick" x="{100 * played / plies:.2f}%" y="100%" dy="20">{number}</text>'
