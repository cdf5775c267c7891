"""The search limits that `level` lines describe."""

from dataclasses import replace
from typing import Any

from crownhead.engine import Limit

from ..syntax import LIMIT_FIELDS, Pairs
from ..values import Integer, Seconds, ValueType

_LONGEST = 10**6
"""Seconds. Any longer is the same as for ever, and would overflow a timer."""
_SHORTEST_AFTER_LOADING = 0.1
"""Seconds that a search keeps of its move time, however long the start took."""

_RANGES: dict[str, tuple[ValueType, float]] = {
    "depth": (Integer(1), 1000),
    "nodes": (Integer(1), 2**60),
    "move-time": (Seconds(0), _LONGEST),
    "time": (Seconds(), _LONGEST),
    "inc": (Seconds(0), _LONGEST),
    "moves": (Integer(0), 10**6),
}
LIMIT_NAMES = frozenset({*_RANGES, "infinite"})


def with_limits(limit: Limit, pairs: Pairs) -> Limit:
    """The limit with a `level` line added to it."""
    changes: dict[str, Any] = {
        LIMIT_FIELDS[name]: min(value_type.read(name, pairs[name] or ""), ceiling)
        for name, (value_type, ceiling) in _RANGES.items()
        if name in pairs
    }
    if changes.get("moves") == 0:
        changes["moves"] = None
    return replace(limit, infinite=limit.infinite or "infinite" in pairs, **changes)


def after_loading(limit: Limit, seconds: float) -> Limit:
    """What is left for a client that started its clock while the engine was still loading."""
    if limit.time is not None:
        limit = replace(limit, time=limit.time - seconds)
    if limit.move_time is not None:
        left = max(limit.move_time - seconds, min(limit.move_time, _SHORTEST_AFTER_LOADING))
        limit = replace(limit, move_time=left)
    return limit
