"""The engine under examination, with the steps that the checks share."""

from typing import NamedTuple

from crownhead.engine import Game, Move, MoveError, Position, Variant
from crownhead.engine.errors import excerpt
from crownhead.engine.rules import DEFAULT_VARIANT

from ..client.engine import variant_names
from ..client.messages import EngineOption, Pairs, read_pairs
from ..syntax import format_line, format_move, format_position, parse_move
from .probe import Answer, BreachError, Probe, Trial, word

_SETTLE_SECONDS = 0.1
"""How long a line that should not come is waited for."""


class Found(NamedTuple):
    """A search that ended as it should."""

    position: Position
    move: Move
    answer: Answer

    @property
    def infos(self) -> list[Pairs]:
        return [read_pairs(line) for line in self.answer.before if word(line) == "info"]


class Examination:
    """Starts the engine, and starts it again when a check has left it in an unknown state."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.probe = Probe(trial)
        self.declarations: list[str] = []
        self.options: dict[str, EngineOption] = {}
        self.searches: list[Found] = []
        self.stderr = ""

    @property
    def variants(self) -> dict[Variant, str]:
        """The variants that the engine declares, with its names for them."""
        return variant_names(self.options.get("variant"))

    def close(self) -> None:
        self.stderr = self.probe.pipe.last_complaint or self.stderr
        self.probe.pipe.close()

    def restart(self, variant: Variant) -> None:
        self.close()
        self.probe = Probe(self.trial)
        self.greet()
        self.load(variant)

    def greet(self) -> Answer:
        self.probe.send("hub")
        return self.probe.expect("wait", self.trial.timeout)

    def load(self, variant: Variant) -> Answer:
        if variant in self.variants:
            self.probe.send(format_line("set-param", {"name": "variant", "value": self.variants[variant]}))
        elif variant is not DEFAULT_VARIANT:
            raise BreachError(f"it does not declare the variant {variant.name}")
        if "book" in self.options:  # A book move would end the searches that the checks must watch.
            self.probe.send("set-param name=book value=false")
        self.probe.send("init")
        answer = self.probe.expect("ready", self.trial.start_timeout)
        forbid(answer.before, "error", when="for `init`")
        return answer

    def go(self, game: Game, level: str, mode: str = "think") -> None:
        pairs: dict[str, object] = {"pos": format_position(game.start)}
        if game.moves:
            pairs["moves"] = " ".join(map(format_move, game.moves))
        self.probe.send(format_line("pos", pairs), f"level {level}", f"go {mode}")

    def search(self, game: Game, level: str, seconds: float | None = None) -> Found:
        """A whole search, which may take `seconds` and the margin."""
        self.go(game, level)
        return self.finish(game.position, seconds)

    def finish(self, position: Position, seconds: float | None = None) -> Found:
        found = self.judge(position, self.probe.expect("done", self.trial.timeout + (seconds or 0)))
        if seconds is not None and found.answer.seconds > seconds + self.trial.time_margin:
            raise BreachError(f"it took {found.answer.seconds:.2f} s with {seconds:g} s allowed")
        self.expect_silence("after its `done`")
        return found

    def judge(self, position: Position, answer: Answer) -> Found:
        forbid(answer.before, "error", when="in a search")
        text = read_pairs(answer.line).get("move")
        if not text:
            raise BreachError(f"{excerpt(answer.line)} has no move, in {position.fen()}")
        self.searches.append(Found(position, exact_move(text, position), answer))
        return self.searches[-1]

    def expect_silence(self, when: str) -> None:
        forbid(self.probe.listen(_SETTLE_SECONDS), "done", "error", when=when)


def exact_move(text: str, position: Position) -> Move:
    try:
        move = parse_move(text, position)
    except MoveError as error:
        raise BreachError(f"{error}, in {position.fen()}") from error
    if text.count("x") != format_move(move).count("x"):
        raise BreachError(f"it wrote {text} for {format_move(move)}")
    return move


def forbid(lines: list[str], *words: str, when: str) -> None:
    for line in lines:
        if word(line) in words:
            raise BreachError(f"it sent {excerpt(line, 100)} {when}")
