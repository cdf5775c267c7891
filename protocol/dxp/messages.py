"""The seven messages, and their fixed-width text. Nothing here knows the rules."""

import re
from dataclasses import dataclass
from enum import IntEnum

from crownhead.engine import Side
from crownhead.engine.errors import excerpt
from crownhead.engine.text import printable

from .errors import DxpError

PROTOCOL_VERSION = 1
MAX_LENGTH = 127
MAX_MOVES = 999
_MAX_SECONDS = 9999
_NAME_WIDTH = 32
_SIDES = {"W": Side.WHITE, "Z": Side.BLACK}
_LETTERS = {side: letter for letter, side in _SIDES.items()}
_WHOLE = re.compile(r" *\d+ *", re.ASCII)
_DECIMAL = re.compile(r" *(?:\d+\.?\d*|\.\d+) *", re.ASCII)
# The wire has the Dutch `z` for Black.
_TO_WIRE, _FROM_WIRE = str.maketrans("bB", "zZ"), str.maketrans("zZ", "bB")


class Acceptance(IntEnum):
    ACCEPTED = 0
    VERSION_REFUSED = 1
    GAME_REFUSED = 2
    ALL_GAMES_REFUSED = 3
    OTHERWISE_REFUSED = 9


class Claim(IntEnum):
    """A game's result, as its sender sees it."""

    UNKNOWN = 0
    I_LOSE = 1
    DRAW = 2
    I_WIN = 3


class BackCode(IntEnum):
    ACCEPTED = 0
    UNSUPPORTED = 1
    DECLINED = 2


@dataclass(frozen=True)
class GameRequest:
    name: str
    follower: Side
    minutes: float
    moves: int
    """The moves a side that the minutes are for, after which the game ends. 0 is no limit."""
    setup: tuple[Side, str] | None = None
    """The side to move and the cells, unless the game has the usual start."""


@dataclass(frozen=True)
class ForeignRequest:
    """A game request of another version, whose layout is unknown."""

    version: int


@dataclass(frozen=True)
class GameAnswer:
    name: str
    code: Acceptance


@dataclass(frozen=True)
class MoveMade:
    seconds: float
    origin: int
    target: int
    captured: tuple[int, ...] = ()


@dataclass(frozen=True)
class GameEnd:
    claim: Claim
    stop: bool
    """The sender wants no further game."""


@dataclass(frozen=True)
class Chat:
    text: str


@dataclass(frozen=True)
class BackRequest:
    move_number: int
    turn: Side


@dataclass(frozen=True)
class BackAnswer:
    code: BackCode


Message = GameRequest | ForeignRequest | GameAnswer | MoveMade | GameEnd | Chat | BackRequest | BackAnswer


def minutes_text(minutes: float) -> str:
    """The three characters for a clock: `005`, or a fraction such as `0.5` or `.05`."""
    for text in (f"{minutes:03.0f}", f"{minutes:.1f}", f"{minutes:.2f}".removeprefix("0")):
        if len(text) == 3 and _DECIMAL.fullmatch(text) and abs(float(text) - minutes) < 1e-9:
            return text
    raise DxpError(
        f"DamExchange cannot send a clock of {minutes:.6g} minutes: "
        "it has whole minutes up to 999, tenths up to 9.9 and hundredths up to 0.99"
    )


def encode(message: Message) -> str:
    """A message's text, without the NUL that ends it."""
    match message:
        case GameRequest(name, follower, minutes, moves, setup):
            start = f"B{_LETTERS[setup[0]]}{setup[1].translate(_TO_WIRE)}" if setup else "A"
            terms = f"{_LETTERS[follower]}{minutes_text(minutes)}{moves:03}"
            return f"R{PROTOCOL_VERSION:02}{_padded(name)}{terms}{start}"
        case ForeignRequest(version):
            return f"R{version:02}"
        case GameAnswer(name, code):
            return f"A{_padded(name)}{code:d}"
        case MoveMade(seconds, origin, target, captured):
            numbers = "".join(f"{number:02}" for number in (origin, target, len(captured), *captured))
            return f"M{min(round(seconds), _MAX_SECONDS):04}{numbers}"
        case GameEnd(claim, stop):
            return f"E{claim:d}{stop:d}"
        case Chat(text):
            return f"C{_ascii(text)}"[:MAX_LENGTH]
        case BackRequest(move_number, turn):
            return f"B{move_number:03}{_LETTERS[turn]}"
        case BackAnswer(code):
            return f"K{code:d}"


def decode(text: str) -> Message:
    fields = _Fields(text)
    message = _read(fields)
    if extra := fields.rest().strip():
        raise fields.fault(f"{excerpt(extra)} follows its end")
    return message


class _Fields:
    """Reads a message from left to right, and names the field that is wrong."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def fault(self, problem: str) -> DxpError:
        return DxpError(f"malformed message {excerpt(self._text)}: {problem}")

    def take(self, width: int, what: str) -> str:
        field = self._text[self._at : self._at + width]
        if len(field) < width:
            raise self.fault(f"it ends before its {what}")
        self._at += width
        return field

    def rest(self) -> str:
        return self.take(len(self._text) - self._at, "end")

    def name(self) -> str:
        return printable(self.take(_NAME_WIDTH, "name")).strip()

    def letter(self, choices: str, what: str) -> str:
        letter = self.take(1, what)
        if letter not in choices:
            raise self.fault(f"its {what} is {excerpt(letter)}, not one of {' '.join(choices)}")
        return letter

    def side(self, what: str) -> Side:
        return _SIDES[self.letter("WZ", what)]

    def whole(self, width: int, what: str) -> int:
        return int(self._number(_WHOLE, width, what))

    def decimal(self, width: int, what: str) -> float:
        return float(self._number(_DECIMAL, width, what))

    def _number(self, pattern: re.Pattern[str], width: int, what: str) -> str:
        field = self.take(width, what)
        if not pattern.fullmatch(field):
            raise self.fault(f"its {what} is {excerpt(field)}, not a number")
        return field


def _read(fields: _Fields) -> Message:
    match fields.letter("RAMECBK", "type"):
        case "R":
            return _read_request(fields)
        case "A":
            return GameAnswer(fields.name(), Acceptance(int(fields.letter("01239", "code"))))
        case "M":
            seconds, origin, target = (
                fields.decimal(4, "time"),
                fields.whole(2, "start square"),
                fields.whole(2, "end square"),
            )
            count = fields.whole(2, "count of captures")
            captured = tuple(fields.whole(2, "captured square") for _ in range(count))
            return MoveMade(seconds, origin, target, captured)
        case "E":
            return GameEnd(
                Claim(int(fields.letter("0123", "reason"))), fields.letter("01", "stop code") == "1"
            )
        case "C":
            return Chat(printable(fields.rest()))
        case "B":
            return BackRequest(fields.whole(3, "move number"), fields.side("side to move"))
        case _:
            return BackAnswer(BackCode(int(fields.letter("012", "code"))))


def _read_request(fields: _Fields) -> GameRequest | ForeignRequest:
    version = fields.whole(2, "version")
    if version != PROTOCOL_VERSION:
        fields.rest()
        return ForeignRequest(version)
    terms = fields.name(), fields.side("colour"), fields.decimal(3, "minutes"), fields.whole(3, "moves")
    if fields.letter("AB", "kind of start") == "A":
        return GameRequest(*terms)
    turn, cells = fields.side("side to move"), fields.rest().rstrip()
    if strays := set(cells) - set("ewzWZ"):
        raise fields.fault(f"its position has {excerpt(min(strays))}, not one of e w z W Z")
    return GameRequest(*terms, (turn, cells.translate(_FROM_WIRE)))


def _ascii(text: str) -> str:
    return printable(text).encode("ascii", "replace").decode()


def _padded(name: str) -> str:
    return _ascii(name)[:_NAME_WIDTH].ljust(_NAME_WIDTH)
