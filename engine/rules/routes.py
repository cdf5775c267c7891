"""The routes of captures, as a graph of jumps. A Turkish king's millions of routes share a few thousand."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from .pieces import Move, Spelling

Route = tuple[int, ...]
Trait = Callable[[Route], Hashable]
"""What a caller needs to know of the start of a route, or None if no route that starts so is wanted."""


@dataclass(slots=True, eq=False)
class Jump:
    """One piece taken, shared by all routes that take it in the same direction after the same pieces."""

    victim: int
    by_king: bool
    length: int
    """The most pieces that a route through it takes."""
    ways_on: list[tuple[int, Jump | None]]
    """Each landing square with each jump that may follow there, or with None where the move ends."""


@dataclass(slots=True, eq=False)
class Captures:
    """All that one piece can take. Where the most must be taken, only the best ways on from a jump stay."""

    origin: int
    crowned_on: frozenset[int]
    """The far row for a man, and no square for a king."""
    first_jumps: list[Jump]
    landings: set[int]
    """Of all its routes, the shorter ones too."""
    dead_ends: set[int]
    """Free squares behind a victim that are barred, because from another one the capture goes on."""
    overshoots: set[int]
    """Free squares that are barred, because the king must stop right behind the king that it took last."""

    def moves(self, trait: Trait, fewest: int, spelling: Spelling) -> Iterator[Move]:
        """The captures of `fewest` pieces or more. Of routes that meet with one `trait`, one goes on."""
        followed: set[tuple[Jump, Hashable]] = set()
        waiting: list[tuple[Route, Route, Jump | None, bool]]
        waiting = [
            ((self.origin,), (), jump, False) for jump in self.first_jumps[::-1] if jump.length >= fewest
        ]
        while waiting:
            route, jumped, jump, as_king = waiting.pop()
            if (kind := trait(route)) is None or (jump, kind) in followed:
                continue
            if jump is None:
                crowns = route[-1] in self.crowned_on or (as_king and bool(self.crowned_on))
                yield Move(self.origin, route[-1], frozenset(jumped), route, jumped, crowns, spelling)
            else:
                followed.add((jump, kind))
                jumped += (jump.victim,)
                for landing, onward in reversed(jump.ways_on):
                    waiting.append(((*route, landing), jumped, onward, jump.by_king))


def any_route(route: Route) -> Hashable:
    """Gives every move, with its first route first."""
    return True


def every_route(route: Route) -> Hashable:
    return route


def starting_with(start: Route) -> Trait:
    """Gives every move that can start so, for each square that it can land on next."""
    return lambda route: route[: len(start) + 1] if route[: len(start)] == start[: len(route)] else None


def passing(origin: int, squares: Route) -> Trait:
    """Gives every move from `origin`, by a route that lands on these squares in order if it has one."""
    return lambda route: count_passed(route[1:], squares) if route[0] == origin else None


def count_passed(landings: Route, squares: Route) -> int:
    """How many of `squares`, from the first, come in order among the landings."""
    passed = 0
    for landing in landings:
        if passed < len(squares) and landing == squares[passed]:
            passed += 1
    return passed
