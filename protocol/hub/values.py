"""Hub's value types: how each is declared, read and shown."""

import math
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Protocol

from crownhead.engine.errors import CrownheadError, excerpt
from crownhead.engine.search import (
    LEVELS,
    PLAYING_LEVELS,
    SKILLS,
    Level,
    Tuning,
    allowed_values,
)

_WHOLE = re.compile(r"[+-]?\d{1,30}(?:\.0*)?(?:[eE]\+?\d{1,2})?", re.ASCII)
_REAL = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_TRUTHS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


class HubValueError(CrownheadError, ValueError):
    """A value is missing, or is not one that its name takes."""


class ValueType(Protocol):
    """How a value is declared, read from text (or refused with `HubValueError`) and shown."""

    def declaration(self) -> dict[str, object]:
        """The end of a `param` line."""

    def read(self, name: str, text: str) -> Any: ...

    def show(self, value: Any) -> object: ...


def _refuse(name: str, wanted: str, text: str) -> HubValueError:
    return HubValueError(f"{name} must be {wanted}, not {excerpt(text)}")


def _bounds(lowest: float, highest: float) -> str:
    if highest < math.inf:
        return f" from {lowest} to {highest}"
    return f" of at least {lowest}" if lowest > -math.inf else ""


@dataclass(frozen=True)
class Integer:
    lowest: int
    highest: float = math.inf

    def declaration(self) -> dict[str, object]:
        return {"type": "int", "min": self.lowest, "max": self.highest}

    def read(self, name: str, text: str) -> int:
        if not (_WHOLE.fullmatch(text) and self.lowest <= float(text) <= self.highest):
            raise _refuse(name, f"a whole number{_bounds(self.lowest, self.highest)}", text)
        return int(float(text))

    def show(self, value: int) -> object:
        return value


@dataclass(frozen=True)
class Seconds:
    lowest: float = -math.inf
    highest: float = math.inf

    def declaration(self) -> dict[str, object]:
        return {"type": "real", "min": self.lowest, "max": self.highest}

    def read(self, name: str, text: str) -> float:
        # The Hub GUI writes numbers in its user's locale, so a comma is a decimal point.
        seconds = float(text.replace(",", ".")) if _REAL.fullmatch(text) else math.nan
        if not (math.isfinite(seconds) and self.lowest <= seconds <= self.highest):
            raise _refuse(name, f"a number of seconds{_bounds(self.lowest, self.highest)}", text)
        return seconds

    def show(self, value: float) -> object:
        return value


class Boolean:
    def declaration(self) -> dict[str, object]:
        return {"type": "bool"}

    def read(self, name: str, text: str) -> bool:
        if text.lower() not in _TRUTHS:
            raise _refuse(name, "true or false", text)
        return _TRUTHS[text.lower()]

    def show(self, value: bool) -> object:
        return value


@dataclass(frozen=True)
class Choice:
    values: Mapping[str, object]
    """A value with several names is shown by its first."""

    def declaration(self) -> dict[str, object]:
        return {"type": "enum", "values": " ".join(self.values)}

    def read(self, name: str, text: str) -> object:
        if text.lower() not in self.values:
            raise _refuse(name, f"one of {', '.join(self.values)}", text)
        return self.values[text.lower()]

    def show(self, value: object) -> object:
        return next(name for name, known in self.values.items() if known == value)


class LevelName(Choice):
    """A step between two named levels is shown as the lower."""

    def __init__(self) -> None:
        super().__init__(LEVELS)

    def show(self, value: Any) -> object:
        below = (level.name for level in reversed(PLAYING_LEVELS) if level.skill <= value.skill)
        return value.name if value.name in LEVELS else next(below)


class Skill:
    """A level by its place on the ladder."""

    _NUMBER = Integer(1, len(SKILLS))

    def declaration(self) -> dict[str, object]:
        return self._NUMBER.declaration()

    def read(self, name: str, text: str) -> Level:
        return SKILLS[self._NUMBER.read(name, text) - 1]

    def show(self, value: Level) -> object:
        return value.skill


class File:
    """The path of a file that exists, or nothing."""

    def declaration(self) -> dict[str, object]:
        return {"type": "string"}

    def read(self, name: str, text: str) -> Path | None:
        if not text:
            return None
        try:
            path = Path(text).expanduser()
            if path.is_file():
                return path
        except (OSError, RuntimeError):
            pass  # Too long a name, a closed folder, or `~` with an unknown user.
        raise HubValueError(f"{name}: there is no file {excerpt(text, 300)}")

    def show(self, value: Path | None) -> object:
        return value or ""


class TuningValues:
    """The search's constants to change from the variant's usual values, as `name:value,name:value`."""

    def declaration(self) -> dict[str, object]:
        return {"type": "string"}

    def read(self, name: str, text: str) -> dict[str, int]:
        known, changes = asdict(Tuning()), {}
        for pair in filter(str.strip, text.split(",")):
            constant, _, value = (part.strip() for part in pair.partition(":"))
            if constant not in known:
                named = f"{name}, which has no {excerpt(constant)},"
                raise _refuse(named, f"a list of name:value, with names from {', '.join(known)}", pair)
            allowed = allowed_values(constant)
            changes[constant] = Integer(allowed[0], allowed[-1]).read(constant, value)
        return {constant: changes[constant] for constant in known if constant in changes}

    def show(self, value: dict[str, int]) -> object:
        return ",".join(f"{name}:{number}" for name, number in value.items())
