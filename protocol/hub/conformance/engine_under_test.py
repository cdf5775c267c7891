"""The engine that is being checked, with the steps that the checks share."""

from typing import NamedTuple

from crownhead.engine import Game, Move, MoveError, Position, Variant
from crownhead.engine.errors import excerpt
from crownhead.engine.rules import DEFAULT_VARIANT

from ..client.engine import variant_names
from ..client.messages import EngineOption, read_pairs
from ..syntax import Pairs, format_line, format_move, format_position, parse_move
from .raw_link import Answer, CheckSettings, RawLink, ViolationError, first_word

_SETTLE_SECONDS = 0.1
"""How long a line that should not come is waited for."""


class SearchOutput(NamedTuple):
    """A search that ended as it should."""

    position: Position
    move: Move
    answer: Answer

    @property
    def infos(self) -> list[Pairs]:
        return [read_pairs(line) for line in self.answer.before if first_word(line) == "info"]


class EngineUnderTest:
    """Starts the engine, and starts it again when a check has left it in an unknown state."""

    def __init__(self, settings: CheckSettings) -> None:
        self.settings = settings
        self.link = RawLink(settings)
        self.declarations: list[str] = []
        self.options: dict[str, EngineOption] = {}
        self.searches: list[SearchOutput] = []
        self.stderr = ""

    @property
    def variants(self) -> dict[Variant, str]:
        """The variants that the engine declares, with its names for them."""
        return variant_names(self.options.get("variant"))

    def close(self) -> None:
        self.stderr = self.link.pipe.last_stderr or self.stderr
        self.link.pipe.close()

    def restart(self, variant: Variant) -> None:
        self.close()
        self.link = RawLink(self.settings)
        self.greet()
        self.load(variant)

    def greet(self) -> Answer:
        self.link.send("hub")
        return self.link.expect("wait", self.settings.timeout)

    def load(self, variant: Variant) -> Answer:
        if variant in self.variants:
            self.link.send(format_line("set-param", {"name": "variant", "value": self.variants[variant]}))
        elif variant is not DEFAULT_VARIANT:
            raise ViolationError(f"it does not declare the variant {variant.name}")
        if "book" in self.options:  # A book move would end the searches that the checks must watch.
            self.link.send("set-param name=book value=false")
        self.link.send("init")
        answer = self.link.expect("ready", self.settings.start_timeout)
        forbid(answer.before, "error", when="for `init`")
        return answer

    def go(self, game: Game, level: str, mode: str = "think") -> None:
        pairs: dict[str, object] = {"pos": format_position(game.start)}
        if game.moves:
            pairs["moves"] = " ".join(map(format_move, game.moves))
        self.link.send(format_line("pos", pairs), f"level {level}", f"go {mode}")

    def search(self, game: Game, level: str, seconds: float | None = None) -> SearchOutput:
        """A whole search, which may take `seconds` and the margin."""
        self.go(game, level)
        return self.finish(game.position, seconds)

    def finish(self, position: Position, seconds: float | None = None) -> SearchOutput:
        found = self.check_done(position, self.link.expect("done", self.settings.timeout + (seconds or 0)))
        if seconds is not None and found.answer.seconds > seconds + self.settings.time_margin:
            raise ViolationError(f"it took {found.answer.seconds:.2f} s with {seconds:g} s allowed")
        self.expect_silence("after its `done`")
        return found

    def check_done(self, position: Position, answer: Answer) -> SearchOutput:
        forbid(answer.before, "error", when="in a search")
        text = read_pairs(answer.line).get("move")
        if not text:
            raise ViolationError(f"{excerpt(answer.line)} has no move, in {position.fen()}")
        self.searches.append(SearchOutput(position, exact_move(text, position), answer))
        return self.searches[-1]

    def expect_silence(self, when: str) -> None:
        forbid(self.link.listen(_SETTLE_SECONDS), "done", "error", when=when)


def exact_move(text: str, position: Position) -> Move:
    try:
        move = parse_move(text, position)
    except MoveError as error:
        raise ViolationError(f"{error}, in {position.fen()}") from error
    if text.count("x") != format_move(move).count("x"):
        raise ViolationError(f"it wrote {text} for {format_move(move)}")
    return move


def forbid(lines: list[str], *words: str, when: str) -> None:
    for line in lines:
        if first_word(line) in words:
            raise ViolationError(f"it sent {excerpt(line, 100)} {when}")
