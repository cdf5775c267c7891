"""The saved file's three parts as JSON: settings, the game and the scores.

Readers raise `ValueError` for anything that they do not understand.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Any, TypeVar

from crownhead.engine import DrawRules, Game, Move, Side, get_variant

from .game_record import GameEnd, GameRecord
from .pairing import Pairing, SideChoice, Strength
from .scores import Result, Scores

VERSION = 1
Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Preferences:
    dark: bool = False
    numbers: bool = False
    animate: bool = True
    speech: bool = True
    always_draw_board: bool = False
    """In the terminal, after every move."""


def expect(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}, found {type(value).__name__}")
    return value


def write_settings(preferences: Preferences, pairing: Pairing) -> Json:
    return asdict(preferences) | write_pairing(pairing)


def write_pairing(pairing: Pairing) -> Json:
    """The choices for a game, as they are saved and as a view sends them."""
    return {
        "variant": pairing.variant.name,
        "two_players": pairing.two_players,
        "strength": asdict(pairing.strength),
        "side": pairing.side.value,
        "draw_rules": pairing.draw_rules.value,
    }


def read_settings(saved: Json) -> tuple[Preferences, Pairing]:
    """A setting that the file does not name has its default."""
    saved = asdict(Preferences()) | saved
    preferences = Preferences(
        **{field.name: expect(saved[field.name], bool) for field in fields(Preferences)}
    )
    return preferences, read_pairing(saved)


def read_pairing(saved: Json) -> Pairing:
    """The inverse of `write_pairing`. A choice that is not named has its default."""
    saved = write_pairing(Pairing()) | saved
    return Pairing(
        get_variant(expect(saved["variant"], str)),
        expect(saved["two_players"], bool),
        _read_strength(saved["strength"]),
        SideChoice(saved["side"]),
        DrawRules(saved["draw_rules"]),
    )


def _read_strength(saved: object) -> Strength:
    parts = expect(saved, dict)
    seconds = parts.get("seconds")
    if not isinstance(seconds, int | float | None):
        raise ValueError("the thinking time is not a number")
    return Strength(expect(parts.get("level"), str), parts.get("depth"), seconds)


def write_record(record: GameRecord) -> Json:
    game = record.game
    return {
        "variant": game.variant.name,
        "draw_rules": game.draw_rules.value,
        "start": game.start.fen(),
        "moves": write_routes(game.moves),
        "player": record.player,
        "strength": asdict(record.strength),
        "declared": record.declared._asdict() if record.declared else None,
        "counted": record.counted,
        "touched": record.touched,
        "tags": record.tags,
    }


def write_routes(moves: Iterable[Move]) -> str:
    """Every landing is given, so that a capture comes back by the route that it was played on."""
    return " ".join(("x" if move.captured else "-").join(map(str, move.route)) for move in moves)


def read_record(saved: Json) -> GameRecord:
    def text(name: str) -> str:
        return expect(saved.get(name), str)

    game = Game(text("variant"), text("start"), draw_rules=text("draw_rules"))
    for move in text("moves").split():
        game.play(move)
    declared = saved.get("declared")
    return GameRecord(
        game,
        _read_side(saved.get("player")),
        _read_strength(saved.get("strength")),
        None if declared is None else _read_ending(expect(declared, dict)),
        counted=expect(saved.get("counted"), bool),
        touched=expect(saved.get("touched"), bool),
        tags={name: expect(value, str) for name, value in expect(saved.get("tags"), dict).items()},
    )


def _read_side(saved: object) -> Side | None:
    return None if saved is None else Side(expect(saved, str))


def _read_ending(saved: Json) -> GameEnd:
    return GameEnd(_read_side(saved.get("winner")), expect(saved.get("reason"), str))


def write_scores(scores: Scores) -> Json:
    saved: Json = {}
    for (variant, level, verdict), count in sorted(scores.items()):
        saved.setdefault(variant, {}).setdefault(level, {})[verdict] = count
    return saved


def read_scores(saved: Json) -> Scores:
    scores = Counter(
        {
            Result(variant, level, verdict): expect(count, int)
            for variant, levels in saved.items()
            for level, verdicts in expect(levels, dict).items()
            for verdict, count in expect(verdicts, dict).items()
        }
    )
    if any(count < 0 for count in scores.values()):
        raise ValueError("a score is below zero")
    return scores
