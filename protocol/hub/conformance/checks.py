"""The checks. Each returns what it saw, or raises `ViolationError`, or `QuirkError` for a lesser fault."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crownhead.engine import Game
from crownhead.engine.errors import excerpt

from ...errors import EngineOptionError
from ..client.messages import option_text, read_info, read_option, read_pairs
from ..syntax import HubSyntaxError, Pairs, format_move, parse_line
from . import sample_games
from .engine_under_test import EngineUnderTest, SearchOutput, exact_move, forbid
from .raw_link import Answer, ViolationError, first_word

_DEPTH, _NODES = 3, 20_000
_NODE_SLACK = 4
"""Engines look at their node count only now and then."""
_QUICK = "move-time=0.1"
_WATCH_SECONDS = 0.4
"""How long a search that should go on is left running."""
_TYPES = ("bool", "int", "real", "string", "enum")
_WHOLE_FIELDS, _REAL_FIELDS = ("depth", "nodes"), ("mean-depth", "score", "time", "nps")


class QuirkError(Exception):
    """The protocol allows it, but some clients suffer, or it kept the check from seeing anything."""


def _handshake(engine: EngineUnderTest) -> str:
    lines = engine.greet().before
    declared = [read_option(read_pairs(line)) for line in lines if first_word(line) == "param"]
    engine.options = {option.name: option for option in declared}
    engine.declarations = lines
    return f"{len(declared)} options"


def _declarations(engine: EngineUnderTest) -> str:
    identity: Pairs = {}
    for line in engine.declarations:
        if first_word(line) == "id":
            identity |= _pairs(line)
        elif first_word(line) == "param":
            _check_option(line)
    if not identity.get("name"):
        raise QuirkError("no `id` line gives its name")
    return " ".join(filter(None, (identity["name"], identity.get("version"))))


def _check_option(line: str) -> None:
    pairs = _pairs(line)
    option = read_option(pairs)
    if not option.name or "value" not in pairs or option.type not in _TYPES:
        raise ViolationError(f"{excerpt(line, 100)} needs a name, a value and a known type")
    try:
        option_text(option, option.default)
    except EngineOptionError as error:
        raise ViolationError(f"a default does not fit its own declaration: {error}") from error


def _init(engine: EngineUnderTest) -> str:
    return _took(engine.load(engine.settings.variant))


def _ping(engine: EngineUnderTest) -> str:
    engine.link.send("ping")
    return _took(engine.link.expect("pong", engine.settings.timeout))


def _search(engine: EngineUnderTest) -> str:
    return format_move(engine.search(Game(engine.settings.variant), _QUICK).move)


def _history(engine: EngineUnderTest) -> str:
    game = sample_games.with_history(engine.settings.variant)
    return f"{format_move(engine.search(game, _QUICK).move)} after {game.ply} plies"


def _counted(field: str, asked: int, allowed: int, engine: EngineUnderTest) -> str:
    found = engine.search(sample_games.opening(engine.settings.variant), f"{field}={asked}")
    counts = [getattr(read_info(pairs, found.position), field) for pairs in found.infos]
    most = max((count for count in counts if count is not None), default=None)
    if most is None:
        raise QuirkError(f"it answered, but no `info` line gives its {field}")
    if most > allowed:
        raise ViolationError(f"it reported {field}={most} when asked for {asked}")
    return f"{most} of {asked}"


def _timed(level: str, seconds: float, engine: EngineUnderTest) -> str:
    found = engine.search(sample_games.opening(engine.settings.variant), level, seconds)
    return f"{_took(found.answer)} for {level}"


def _start_endless(engine: EngineUnderTest, game: Game, level: str, mode: str) -> None:
    """Start a search that only the client should end."""
    engine.go(game, level, mode)
    lines = engine.link.listen(_WATCH_SECONDS)
    forbid(lines, "error", when="in a search")
    if any(first_word(line) == "done" for line in lines):
        raise QuirkError(f"it ended `go {mode}` unasked, so its client must hold the move back")


def _stop(level: str, mode: str, engine: EngineUnderTest) -> str:
    game = sample_games.opening(engine.settings.variant)
    _start_endless(engine, game, level, mode)
    engine.link.send("stop")
    return _took(engine.finish(game.position).answer)


def _ping_in_search(engine: EngineUnderTest) -> str:
    game = sample_games.opening(engine.settings.variant)
    _start_endless(engine, game, "infinite", "analyze")
    engine.link.send("ping")
    pong = engine.link.expect("pong", engine.settings.timeout)
    forbid(pong.before, "done", when="for a `ping`")
    engine.expect_silence("for a `ping`")
    engine.link.send("stop")
    engine.finish(game.position)
    return _took(pong)


def _ponder_hit(engine: EngineUnderTest) -> str:
    game = sample_games.opening(engine.settings.variant)
    _start_endless(engine, game, "time=1", "ponder")
    engine.link.send("ponder-hit")
    return _took(engine.finish(game.position, 1).answer)


def _ponder_miss(engine: EngineUnderTest) -> str:
    guess, game = sample_games.opening(engine.settings.variant), Game(engine.settings.variant)
    _start_endless(engine, guess, "time=600", "ponder")
    engine.link.send("stop")
    engine.go(game, _QUICK)
    engine.check_done(guess.position, engine.link.expect("done", engine.settings.timeout))
    engine.finish(game.position)
    return "one `done` for each search"


def _ignored(lines: tuple[str, ...], engine: EngineUnderTest) -> str:
    engine.link.send(*lines)
    engine.expect_silence("where it should have said nothing")
    engine.search(Game(engine.settings.variant), _QUICK)
    return "no answer, and it plays on"


def _unknown_words(engine: EngineUnderTest) -> str:
    try:
        return _ignored(("no-such-command", "set-param name=no-such-option value=1"), engine)
    except ViolationError as error:
        if engine.link.exit_reason:
            raise
        raise QuirkError(f"{error}: py-draughts gives up on any `error`") from error


def _forced(engine: EngineUnderTest) -> str:
    found = engine.search(sample_games.forced(engine.settings.variant), _QUICK)
    if not any("score" in pairs for pairs in found.infos):
        raise QuirkError("its move has no score, which lidraughts-bot reads as a win")
    return format_move(found.move)


def _finished(engine: EngineUnderTest) -> str:
    engine.go(sample_games.finished(engine.settings.variant), _QUICK)
    answer = engine.link.expect("done", engine.settings.timeout)
    if read_pairs(answer.line).get("move"):
        raise ViolationError(f"it sent {excerpt(answer.line)} where there is no move")
    engine.expect_silence("after its `done`")
    return "a bare `done`"


def _reports(engine: EngineUnderTest) -> str:
    for found in engine.searches:
        for line in found.answer.before:
            if first_word(line) == "info":
                _check_info(line, found)
        if reply := _pairs(found.answer.line).get("ponder"):
            exact_move(reply, found.position.play(found.move))
    return f"{sum(len(found.infos) for found in engine.searches)} lines of {len(engine.searches)} searches"


def _check_info(line: str, found: SearchOutput) -> None:
    pairs, position = _pairs(line), found.position
    for fields, read, kind in ((_WHOLE_FIELDS, int, "a whole number"), (_REAL_FIELDS, float, "a number")):
        for field in fields:
            try:
                sound = math.isfinite(read(pairs.get(field, "0") or ""))
            except (ValueError, OverflowError):
                sound = False
            if not sound:
                raise ViolationError(f"{field} is not {kind} in {excerpt(line, 100)}")
    for text in (pairs.get("pv") or "").split():
        position = position.play(exact_move(text, position))


def _variants(engine: EngineUnderTest) -> str:
    others = [variant for variant in engine.variants if variant is not engine.settings.variant]
    for variant in others:
        # Hub promises an engine that its options are set before `init` and never after.
        engine.restart(variant)
        try:
            engine.search(sample_games.with_history(variant), _QUICK)
        except ViolationError as error:
            raise ViolationError(f"{variant.name}: {error}") from error
    return ", ".join(variant.name for variant in others) or "none declared that Crownhead knows"


def _quit(engine: EngineUnderTest) -> str:
    engine.link.send("quit")
    return _exit(engine)


def _end_of_input(engine: EngineUnderTest) -> str:
    engine.link.pipe.end_input()
    return _exit(engine)


def _exit(engine: EngineUnderTest) -> str:
    if not engine.link.exits_within(engine.settings.timeout):
        raise ViolationError(f"it still runs after {engine.settings.timeout:g} s")
    return f"it {engine.link.exit_reason}"


def _stderr(engine: EngineUnderTest) -> str:
    if said := engine.link.pipe.last_stderr or engine.stderr:
        raise QuirkError(f"it wrote {excerpt(said)}: some clients read that as protocol, some never read it")
    return "nothing"


def _pairs(line: str) -> Pairs:
    try:
        return parse_line(line).pairs
    except HubSyntaxError as error:
        raise ViolationError(f"{excerpt(line, 100)}: {error}") from error


def _took(answer: Answer) -> str:
    return f"{1000 * answer.seconds:.0f} ms"


class Check(NamedTuple):
    name: str
    run: Callable[[EngineUnderTest], str]
    needs: str | None = "search"
    """The check without which this one says nothing new."""
    live: bool = True
    """Whether it talks to the engine, or only reads what was said before."""


CHECKS = (
    Check("handshake", _handshake, needs=None),
    Check("declarations", _declarations, needs="handshake", live=False),
    Check("init", _init, needs="handshake"),
    Check("ping", _ping, needs="init"),
    Check("search", _search, needs="init"),
    Check("position with moves", _history),
    Check("depth", partial(_counted, "depth", _DEPTH, _DEPTH)),
    Check("nodes", partial(_counted, "nodes", _NODES, _NODES * _NODE_SLACK)),
    Check("move time", partial(_timed, "move-time=0.2", 0.2)),
    Check("clock", partial(_timed, "time=0.5", 0.5)),
    Check("clock with increment", partial(_timed, "time=0.1 inc=0.3", 0.4)),
    Check("clock for one move", partial(_timed, "moves=1 time=0.4", 0.4)),
    Check("stop", partial(_stop, "move-time=600", "think")),
    Check("stop in analysis", partial(_stop, "infinite", "analyze")),
    Check("ping in a search", _ping_in_search, needs="stop in analysis"),
    Check("ponder hit", _ponder_hit),
    Check("ponder miss", _ponder_miss),
    Check("stop while idle", partial(_ignored, ("stop", "ponder-hit"))),
    Check("new game", partial(_ignored, ("new-game",))),
    Check("unknown words", _unknown_words),
    Check("forced move", _forced),
    Check("finished position", _finished),
    Check("other variants", _variants),
    Check("info and ponder moves", _reports, live=False),
    Check("quit", _quit, needs="init"),
    Check("end of input", _end_of_input, needs="init"),
    Check("stderr", _stderr, needs="init", live=False),
)
