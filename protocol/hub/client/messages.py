"""What a Hub client writes and reads: games, limits, options, `info` and `done`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from crownhead.engine import Decision, Game, Info, Limit, Move, MoveError, Position, Score
from crownhead.engine.errors import excerpt
from crownhead.engine.rules import NO_SLIDES, after
from crownhead.engine.text import printable

from ...errors import EngineOptionError, EngineProtocolError
from ...process.line_pipe import MAX_SHOWN
from ..syntax import (
    HubSyntaxError,
    Pairs,
    format_line,
    format_move,
    format_position,
    format_wolf,
    parse_line,
    parse_move,
)


@dataclass(frozen=True, kw_only=True)
class EngineOption:
    """An option as the engine declared it."""

    name: str
    type: str
    default: str
    values: tuple[str, ...] = ()
    """The choices of an `enum`."""
    minimum: float | None = None
    maximum: float | None = None


def read_pairs(line: str) -> Pairs:
    """A line's pairs, or none if it is garbled."""
    try:
        return parse_line(line).pairs
    except HubSyntaxError:
        return {}


def read_option(pairs: Pairs) -> EngineOption:
    return EngineOption(
        name=printable(pairs.get("name") or "", MAX_SHOWN),
        type=pairs.get("type") or "string",
        default=pairs.get("value") or "",
        values=tuple((pairs.get("values") or "").split()),
        minimum=_number(pairs.get("min")),
        maximum=_number(pairs.get("max")),
    )


def option_text(option: EngineOption, value: object) -> str:
    """The value as it is sent. Hub has no answer to `set-param`, so the declaration is checked here."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if choices := ("true", "false") if option.type == "bool" else option.values:
        for choice in choices:
            if choice.lower() == text.lower():
                return choice
        raise EngineOptionError(f"{option.name} must be one of {', '.join(choices)}, not {excerpt(text)}")
    if option.type in ("int", "real"):
        number = _number(text)
        if number is None or (option.type == "int" and not text.lstrip("+-").isdecimal()):
            kind = "a whole number" if option.type == "int" else "a number"
            raise EngineOptionError(f"{option.name} must be {kind}, not {excerpt(text)}")
        if option.minimum is not None and number < option.minimum:
            raise EngineOptionError(f"{option.name} must be at least {option.minimum:.12g}, not {text}")
        if option.maximum is not None and number > option.maximum:
            raise EngineOptionError(f"{option.name} must be at most {option.maximum:.12g}, not {text}")
    return text


def position_line(game: Game) -> str:
    """The game since its last capture, which no repetition or draw counter reaches across.

    A count of one king's moves does, and Scan can only rebuild it from the moves, so they begin before it.
    """
    moves, positions = game.moves, game.positions
    first = len(moves)
    while first and (not moves[first - 1].captured or positions[first].slides != NO_SLIDES):
        first -= 1
    line = f"pos pos={format_position(positions[first])}"
    if wolf := format_wolf(positions[first].slides):
        line += f' wolf="{wolf}"'
    return f'{line} moves="{" ".join(map(format_move, moves[first:]))}"' if moves[first:] else line


def level_lines(limit: Limit) -> list[str]:
    """A line for each kind of limit, since some engines read only one kind from a line."""
    kinds: list[dict[str, object]] = []
    if limit.depth is not None:
        kinds.append({"depth": int(limit.depth)})
    if limit.nodes is not None:
        kinds.append({"nodes": int(limit.nodes)})
    if limit.move_time is not None:
        kinds.append({"move-time": _seconds(limit.move_time)})
    if limit.time is not None:
        clock: dict[str, object] = {"moves": int(limit.moves)} if limit.moves else {}
        clock["time"] = _seconds(limit.time)
        if limit.increment:
            clock["inc"] = _seconds(limit.increment)
        kinds.append(clock)
    if limit.infinite:
        kinds.append({"infinite": None})
    return [format_line("level", pairs) for pairs in kinds]


def read_info(pairs: Pairs, position: Position, *, pv: bool = True) -> Info:
    """Whatever can be read of an `info` line. The variation ends before its first illegal move."""
    return Info(
        depth=_whole(pairs.get("depth")),
        mean_depth=_number(pairs.get("mean-depth")),
        score=_read_score(pairs, position),
        nodes=_whole(pairs.get("nodes")),
        time=_number(pairs.get("time")),
        pv=_legal_part((pairs.get("pv") or "").split(), position) if pv else (),
        multipv=max(_whole(pairs.get("multipv")) or 1, 1),
    )


def read_decision(done: str, infos: Sequence[str], position: Position, *, pv: bool = True) -> Decision:
    """The `done` line, checked by the rules, with the last `info` line about its move."""
    pairs = read_pairs(done)
    text = pairs.get("move")
    if not text:
        if position.legal_moves():
            raise EngineProtocolError(f"gave no move in {position.fen()}")
        return Decision(move=None)
    try:
        move = parse_move(text, position)
    except MoveError as error:
        raise EngineProtocolError(f"made a bad move in {position.fen()}: {error}") from error
    reply = _legal_part([pairs.get("ponder") or ""], after(position, move)) if pv else ()
    info = read_info(_last_about(move, infos, position), position, pv=pv)
    return Decision(move=move, ponder=reply[0] if reply else None, info=info)


def _read_score(pairs: Pairs, position: Position) -> Score | None:
    if (men := _number(pairs.get("score"))) is None:
        return None
    is_draw, limit_may_draw = (pairs.get(key) == "1" for key in ("draw", "limit-may-draw"))
    return Score(men, side=position.turn, is_draw=is_draw, limit_may_draw=limit_may_draw)


def _last_about(move: Move, infos: Sequence[str], position: Position) -> Pairs:
    """The last scored line that starts with the move, or failing that the last line about no other move."""
    fallback: Pairs = {}
    for line in reversed(infos):
        pairs = read_pairs(line)
        first = _legal_part((pairs.get("pv") or "").split(maxsplit=1)[:1], position)
        if first in ((), (move,)):
            if "score" in pairs:
                return pairs
            fallback = fallback or pairs
    return fallback


def _legal_part(texts: list[str], position: Position) -> tuple[Move, ...]:
    moves: list[Move] = []
    for text in texts:
        if moves:
            position = after(position, moves[-1])
        try:
            moves.append(parse_move(text, position))
        except MoveError:
            break
    return tuple(moves)


def _seconds(seconds: float) -> str:
    return f"{seconds:.6f}".rstrip("0").rstrip(".")


def _number(text: str | None) -> float | None:
    try:
        number = float(text or "")
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _whole(text: str | None) -> int | None:
    number = _number(text)
    return None if number is None else int(number)
