"""Reading `--engine` and `--sprt`, and putting a limit into words."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from crownhead.engine import Limit
from crownhead.engine.errors import excerpt
from crownhead.engine.text import printable
from crownhead.protocol.hub import LIMIT_FIELDS, OPTIONS, format_line, parse_pairs
from crownhead.protocol.process import split_command

from .errors import MatchError
from .statistics import Sprt

MAX_NAME_LENGTH = 100
_WHOLE_LIMITS = ("moves", "nodes", "depth")
_SPRT_MODELS = ("logistic", "normalised", "normalized")
# Beside Hub's double quotes a value may have single ones, which Windows shells pass on untouched.
_WORD = re.compile(r"""([^\s="']+)='([^']*)'(?=\s|$)|(?:"[^"]*"|\S)+""")
_MATCH_OPTIONS = ("variant", "draw-rules")


@dataclass(frozen=True, kw_only=True)
class EngineSpec:
    name: str
    protocol: str = "hub"
    command: str | None = None
    """None is our own engine."""
    folder: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    odds: Mapping[str, float] = field(default_factory=dict)
    """Limits of its own, by their Hub names. Each replaces the match's limit of that name."""

    def __str__(self) -> str:
        """The pairs that would give it, in one fixed order."""
        protocol = None if self.protocol == "hub" else self.protocol
        own = {"name": self.name, "protocol": protocol, "cmd": self.command, "dir": self.folder}
        pairs: dict[str, object] = {key: value for key, value in own.items() if value is not None}
        pairs |= sorted(self.options.items())
        pairs |= {key: f"{value:.12g}" for key, value in sorted(self.odds.items())}
        return format_line("", pairs).strip()

    @property
    def ponders(self) -> bool:
        """Whether it thinks on its opponent's time."""
        return bool(OPTIONS["ponder"].value_type.read("ponder", self.options.get("ponder", "false")))

    def limit(self, shared: Limit) -> Limit:
        changes: dict[str, object] = {LIMIT_FIELDS[key]: value for key, value in self.odds.items()}
        return replace(shared, **changes)  # type: ignore[arg-type]


def parse_engines(texts: Iterable[str], each: str = "") -> tuple[EngineSpec, ...]:
    """Engines from their own pairs and those for `each`. One with no name is named for what sets it apart."""
    described, shared = [_read_pairs(text, "--engine") for text in texts], _read_pairs(each, "--each")
    if "name" in shared:
        raise MatchError("--each cannot give a name: every engine needs its own")
    taken = {pairs["name"] for pairs in described if "name" in pairs}
    specs = []
    for own in described:
        takes_nothing = own.get("protocol", "").lower() == "random"
        # An engine's own pairs go last, since of `level` and `skill` the one set last holds.
        pairs = {key: shared[key] for key in shared if key not in own and not takes_nothing} | own
        if "name" not in pairs:
            plain = _default_name(pairs, set(own))[: MAX_NAME_LENGTH - 5]
            numbered = (f"{plain} {number}" for number in range(2, len(described) + 2))
            pairs["name"] = next(name for name in (plain, *numbered) if name not in taken)
            taken.add(pairs["name"])
        specs.append(_make_spec(pairs))
    return tuple(specs)


def parse_sprt(text: str) -> Sprt:
    """A test from `ELO0,ELO1`, from the pairs `elo0 elo1 alpha beta model`, or from both in that order."""
    bounds = re.match(r"\s*([-+.\d]+)\s*,\s*([-+.\d]+)(?:\s|$)", text)
    try:
        pairs = parse_pairs(f"elo0={bounds[1]} elo1={bounds[2]} {text[bounds.end() :]}" if bounds else text)
        model = pairs.pop("model", "logistic")
        if model not in _SPRT_MODELS or not set(pairs) <= {"elo0", "elo1", "alpha", "beta"}:
            raise ValueError("write it as 0,5 or as 'elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalised'")
        return Sprt(
            **{key: float(value or "") for key, value in pairs.items()}, normalised=model != "logistic"
        )
    except ValueError as error:
        raise MatchError(f"--sprt {excerpt(text)}: {error}") from error


def describe_limit(limit: Limit) -> str:
    parts = []
    if limit.time is not None:
        increment = f" + {limit.increment:g} s a move" if limit.increment else ""
        parts.append(f"{limit.time:g} s{f' for {limit.moves} moves' if limit.moves else ''}{increment}")
    if limit.move_time is not None:
        parts.append(f"{limit.move_time:g} s a move")
    if limit.nodes:
        parts.append(f"{limit.nodes:,} nodes")
    if limit.depth:
        parts.append(f"depth {limit.depth}")
    return ", ".join(parts) or "no limit"


def _read_pairs(text: str, flag: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    try:
        for word in _WORD.finditer(text):
            for key, value in ({word[1]: word[2]} if word[1] else parse_pairs(word[0])).items():
                if value is None:
                    raise ValueError(
                        f"{excerpt(key)} is not a name=value pair. "
                        'A value with spaces needs quotes, as in cmd="dame hub"'
                    )
                if key in pairs:
                    raise ValueError(f"{excerpt(key)} is given twice")
                if key in _MATCH_OPTIONS:
                    raise ValueError(f"the engines share one {key}, so give it as --{key}")
                pairs[key] = value
    except ValueError as error:
        raise MatchError(f"{flag} {excerpt(text)}: {error}") from error
    return pairs


def _default_name(pairs: dict[str, str], own: set[str]) -> str:
    if "cmd" in pairs:
        # A Windows path may part its folders with either slash.
        program = PureWindowsPath(split_command(pairs["cmd"], pairs.get("dir"))[0]).stem
    else:
        program = "Crownhead" if pairs.get("protocol", "hub") == "hub" else pairs["protocol"]
    shown = {key: value for key, value in pairs.items() if key in own - {"cmd", "dir", "protocol"}}
    settings = (value if key == "level" else f"{key}={value}" for key, value in shown.items())
    return printable(" ".join([program, *settings]))


def _make_spec(pairs: dict[str, str]) -> EngineSpec:
    name = pairs.pop("name").strip()
    if not name or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise MatchError(
            f"{excerpt(name)} cannot name an engine: use 1 to {MAX_NAME_LENGTH} printable letters"
        )
    return EngineSpec(
        name=name,
        protocol=pairs.pop("protocol", "hub").lower(),
        command=pairs.pop("cmd", None),
        folder=pairs.pop("dir", None),
        odds={key: _read_limit(name, key, pairs.pop(key)) for key in LIMIT_FIELDS if key in pairs},
        options=pairs,
    )


def _read_limit(name: str, key: str, text: str) -> float:
    whole = key in _WHOLE_LIMITS
    try:
        number = int(text) if whole else float(text)
    except ValueError:
        number = math.nan
    if not (0 < number < 1e18 or (key == "inc" and number == 0)):
        kind = "a whole number" if whole else "a number of seconds"
        raise MatchError(f"{name}: {key} must be {kind} above 0, not {excerpt(text)}")
    return number
