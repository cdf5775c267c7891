"""How long a search may go on."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The first limit reached ends the search. Times are in seconds. With none, the engine decides."""

    depth: int | None = None
    nodes: int | None = None
    move_time: float | None = None
    time: float | None = None
    """The mover's clock, before this move's increment is added."""
    increment: float = 0.0
    moves: int | None = None
    """How many moves `time` must last for. Without it, the rest of the game."""
    infinite: bool = False
    """Search until stopped."""

    def __post_init__(self) -> None:
        for name, lowest in (("depth", 1), ("nodes", 1), ("moves", 1), ("move_time", 0), ("increment", 0)):
            value = getattr(self, name)
            if value is not None and not lowest <= value < math.inf:
                raise ValueError(f"{name} must be a finite number of at least {lowest}, not {value}")
        if self.time is not None and not math.isfinite(self.time):
            raise ValueError(f"time must be a finite number, not {self.time}")
