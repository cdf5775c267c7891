"""The checks. Each returns what it saw, or raises `BreachError`, or `QuirkError` for a lesser fault."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crownhead.engine import Game
from crownhead.engine.errors import excerpt

from ...errors import EngineOptionError
from ..client.messages import Pairs, option_text, read_info, read_option, read_pairs
from ..syntax import HubSyntaxError, format_move, parse_line
from . import positions
from .examination import Examination, Found, exact_move, forbid
from .probe import Answer, BreachError, word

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


def _handshake(engine: Examination) -> str:
    lines = engine.greet().before
    declared = [read_option(read_pairs(line)) for line in lines if word(line) == "param"]
    engine.options = {option.name: option for option in declared}
    engine.declarations = lines
    return f"{len(declared)} options"


def _declarations(engine: Examination) -> str:
    identity: Pairs = {}
    for line in engine.declarations:
        if word(line) == "id":
            identity |= _pairs(line)
        elif word(line) == "param":
            _check_option(line)
    if not identity.get("name"):
        raise QuirkError("no `id` line gives its name")
    return " ".join(filter(None, (identity["name"], identity.get("version"))))


def _check_option(line: str) -> None:
    pairs = _pairs(line)
    option = read_option(pairs)
    if not option.name or "value" not in pairs or option.type not in _TYPES:
        raise BreachError(f"{excerpt(line, 100)} needs a name, a value and a known type")
    try:
        option_text(option, option.default)
    except EngineOptionError as error:
        raise BreachError(f"a default does not fit its own declaration: {error}") from error


def _init(engine: Examination) -> str:
    return _took(engine.load(engine.trial.variant))


def _ping(engine: Examination) -> str:
    engine.probe.send("ping")
    return _took(engine.probe.expect("pong", engine.trial.timeout))


def _search(engine: Examination) -> str:
    return format_move(engine.search(Game(engine.trial.variant), _QUICK).move)


def _history(engine: Examination) -> str:
    game = positions.with_history(engine.trial.variant)
    return f"{format_move(engine.search(game, _QUICK).move)} after {game.ply} plies"


def _counted(field: str, asked: int, allowed: int, engine: Examination) -> str:
    found = engine.search(positions.opening(engine.trial.variant), f"{field}={asked}")
    counts = [getattr(read_info(pairs, found.position), field) for pairs in found.infos]
    most = max((count for count in counts if count is not None), default=None)
    if most is None:
        raise QuirkError(f"it answered, but no `info` line gives its {field}")
    if most > allowed:
        raise BreachError(f"it reported {field}={most} when asked for {asked}")
    return f"{most} of {asked}"


def _timed(level: str, seconds: float, engine: Examination) -> str:
    found = engine.search(positions.opening(engine.trial.variant), level, seconds)
    return f"{_took(found.answer)} for {level}"


def _watch(engine: Examination, game: Game, level: str, mode: str) -> None:
    """Start a search that only the client should end."""
    engine.go(game, level, mode)
    lines = engine.probe.listen(_WATCH_SECONDS)
    forbid(lines, "error", when="in a search")
    if any(word(line) == "done" for line in lines):
        raise QuirkError(f"it ended `go {mode}` unasked, so its client must hold the move back")


def _stop(level: str, mode: str, engine: Examination) -> str:
    game = positions.opening(engine.trial.variant)
    _watch(engine, game, level, mode)
    engine.probe.send("stop")
    return _took(engine.finish(game.position).answer)


def _ping_in_search(engine: Examination) -> str:
    game = positions.opening(engine.trial.variant)
    _watch(engine, game, "infinite", "analyze")
    engine.probe.send("ping")
    pong = engine.probe.expect("pong", engine.trial.timeout)
    forbid(pong.before, "done", when="for a `ping`")
    engine.expect_silence("for a `ping`")
    engine.probe.send("stop")
    engine.finish(game.position)
    return _took(pong)


def _ponder_hit(engine: Examination) -> str:
    game = positions.opening(engine.trial.variant)
    _watch(engine, game, "time=1", "ponder")
    engine.probe.send("ponder-hit")
    return _took(engine.finish(game.position, 1).answer)


def _ponder_miss(engine: Examination) -> str:
    guess, game = positions.opening(engine.trial.variant), Game(engine.trial.variant)
    _watch(engine, guess, "time=600", "ponder")
    engine.probe.send("stop")
    engine.go(game, _QUICK)
    engine.judge(guess.position, engine.probe.expect("done", engine.trial.timeout))
    engine.finish(game.position)
    return "one `done` for each search"


def _ignored(lines: tuple[str, ...], engine: Examination) -> str:
    engine.probe.send(*lines)
    engine.expect_silence("where it should have said nothing")
    engine.search(Game(engine.trial.variant), _QUICK)
    return "no answer, and it plays on"


def _unknown_words(engine: Examination) -> str:
    try:
        return _ignored(("no-such-command", "set-param name=no-such-option value=1"), engine)
    except BreachError as error:
        if engine.probe.ending:
            raise
        raise QuirkError(f"{error}: py-draughts gives up on any `error`") from error


def _forced(engine: Examination) -> str:
    found = engine.search(positions.forced(engine.trial.variant), _QUICK)
    if not any("score" in pairs for pairs in found.infos):
        raise QuirkError("its move has no score, which lidraughts-bot reads as a win")
    return format_move(found.move)


def _finished(engine: Examination) -> str:
    engine.go(positions.finished(engine.trial.variant), _QUICK)
    answer = engine.probe.expect("done", engine.trial.timeout)
    if read_pairs(answer.line).get("move"):
        raise BreachError(f"it sent {excerpt(answer.line)} where there is no move")
    engine.expect_silence("after its `done`")
    return "a bare `done`"


def _reports(engine: Examination) -> str:
    for found in engine.searches:
        for line in found.answer.before:
            if word(line) == "info":
                _check_info(line, found)
        if reply := _pairs(found.answer.line).get("ponder"):
            exact_move(reply, found.position.play(found.move))
    return f"{sum(len(found.infos) for found in engine.searches)} lines of {len(engine.searches)} searches"


def _check_info(line: str, found: Found) -> None:
    pairs, position = _pairs(line), found.position
    for fields, read, kind in ((_WHOLE_FIELDS, int, "a whole number"), (_REAL_FIELDS, float, "a number")):
        for field in fields:
            try:
                sound = math.isfinite(read(pairs.get(field, "0") or ""))
            except (ValueError, OverflowError):
                sound = False
            if not sound:
                raise BreachError(f"{field} is not {kind} in {excerpt(line, 100)}")
    for text in (pairs.get("pv") or "").split():
        position = position.play(exact_move(text, position))


def _variants(engine: Examination) -> str:
    others = [variant for variant in engine.variants if variant is not engine.trial.variant]
    for variant in others:
        # Hub promises an engine that its options are set before `init` and never after.
        engine.restart(variant)
        try:
            engine.search(positions.with_history(variant), _QUICK)
        except BreachError as error:
            raise BreachError(f"{variant.name}: {error}") from error
    return ", ".join(variant.name for variant in others) or "none declared that Crownhead knows"


def _quit(engine: Examination) -> str:
    engine.probe.send("quit")
    return _exit(engine)


def _end_of_input(engine: Examination) -> str:
    engine.probe.pipe.end_input()
    return _exit(engine)


def _exit(engine: Examination) -> str:
    if not engine.probe.exits_within(engine.trial.timeout):
        raise BreachError(f"it still runs after {engine.trial.timeout:g} s")
    return f"it {engine.probe.ending}"


def _stderr(engine: Examination) -> str:
    if said := engine.probe.pipe.last_complaint or engine.stderr:
        raise QuirkError(f"it wrote {excerpt(said)}: some clients read that as protocol, some never read it")
    return "nothing"


def _pairs(line: str) -> Pairs:
    try:
        return parse_line(line).pairs
    except HubSyntaxError as error:
        raise BreachError(f"{excerpt(line, 100)}: {error}") from error


def _took(answer: Answer) -> str:
    return f"{1000 * answer.seconds:.0f} ms"


class Check(NamedTuple):
    name: str
    run: Callable[[Examination], str]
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
