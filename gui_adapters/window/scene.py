"""What the board should show, worked out with no toolkit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from crownhead.engine import Piece, Side, Variant

from ..session.controller import Controller
from .sprites import Mark

BEST = "#1f7a58"
HINT = "#1f62b0"
ROUTE = "#4b4f58"
MAX_ROUTES_DRAWN = 6


class Arrow(NamedTuple):
    route: tuple[int, ...]
    colour: str
    weight: float = 1.0


@dataclass
class Scene:
    variant: Variant
    bottom: Side
    pieces: dict[int, Piece]
    numbers: bool = False
    under: list[tuple[Mark, int]] = field(default_factory=list)
    """Marks that lie beneath the pieces."""
    over: list[tuple[Mark, int]] = field(default_factory=list)
    jumped: tuple[int, ...] = ()
    held: int | None = None
    arrows: list[Arrow] = field(default_factory=list)
    badge: tuple[int, str] | None = None
    """A review's mark, such as `??`, on the square where the move ended."""


def game_scene(controller: Controller, bottom: Side) -> Scene:
    position, entry = controller.line.position, controller.entry
    scene = Scene(position.variant, bottom, position.pieces(), controller.preferences.numbers)
    if last := controller.line.last_move:
        scene.under += [(Mark.TRAIL, square) for square in dict.fromkeys(last.route)]
        scene.under += [(Mark.TAKEN, square) for square in last.jumped]
        if last.crowns:
            scene.under.append((Mark.CROWNED, last.target))
    if entry.path:
        scene.held, scene.jumped = entry.path[-1], entry.jumped
        scene.pieces[scene.held] = scene.pieces.pop(entry.path[0])
        scene.jumped = tuple(square for square in scene.jumped if square != scene.held)
        scene.under += [(Mark.HELD, square) for square in dict.fromkeys(entry.path)]
        onward = Mark.RING if position.must_capture() else Mark.DOT
        scene.over += [(onward, square) for square in sorted(entry.next_squares)]
        scene.over += [(Mark.FAR_RING, square) for square in sorted(entry.last_squares - entry.next_squares)]
        if entry.choosing:
            rest = (move.route[len(entry.path) - 1 :] for move in entry.routes[:MAX_ROUTES_DRAWN])
            scene.arrows += [Arrow(route, ROUTE, 0.55) for route in rest]
    elif position.must_capture() and not controller.why_not_now():
        scene.under += [(Mark.GLOW, square) for square in sorted({m.origin for m in position.legal_moves()})]
    _add_advice(scene, controller)
    return scene


def _add_advice(scene: Scene, controller: Controller) -> None:
    study, last = controller.study, controller.line.last_move
    fault = study.fault_before(controller.line)
    if fault and last:
        scene.badge = (last.target, study.mark_at(fault.ply))
    if controller.hint:
        scene.arrows.append(Arrow(controller.hint.route, HINT))
    elif study.lines:
        scene.arrows.append(Arrow(study.lines[0].pv[0].route, BEST))
    elif fault and not study.analysing:
        scene.arrows.append(Arrow(fault.best.route, BEST))
