"""Whatever is sent, in whatever order: one `done` a `go`, every move legal, and every `ping` answered."""

from collections import deque

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from crownhead.engine import VARIANTS, Game
from crownhead.protocol.hub.syntax import format_move, format_position, parse_move
from tests.support.hub_process import set_param

LIMITS = ["depth=3", "nodes=500", "move-time=0.005", "time=0", "moves=40 time=0,1", "time=-1 inc=1.02"]
HARMLESS = [
    *(set_param("threads", count) for count in (1, 2, 0)),
    *(set_param("multipv", count) for count in (1, 3, 200, "all")),
    *(set_param("tt-size", bits) for bits in (10, 16, 99)),
    *(set_param("draw-rules", rules) for rules in ("casual", "official")),
    *(f"level {level}" for level in ("beginner", "medium", "full", "depth=x")),
    *("hub", "init", "new-game", "nonsense", ""),
]
JUNK = st.binary(max_size=30).map(lambda junk: b"#" + junk.replace(b"\n", b""))


class Conversation(RuleBasedStateMachine):
    def __init__(self, engine):
        super().__init__()
        self.engine = engine
        self.game = Game()
        self.refused = set()
        self.searched = deque()
        """For each `go` with no `done` yet, its position, or None if it must be refused."""
        self.pings = 0
        self.may_be_endless = False
        engine.send(set_param("variant", "normal"), "pos start", set_param("tt-size", 16))

    @rule(variant=st.sampled_from(VARIANTS))
    def set_variant(self, variant):
        self.engine.send(set_param("variant", variant.name))
        if variant is not self.game.variant or "variant" in self.refused:
            self.game = Game(variant)
        self.refused.discard("variant")

    @rule(undone=st.integers(0, 4), choices=st.lists(st.integers(0, 99), max_size=60))
    def set_position(self, undone, choices):
        for _ in range(min(undone, self.game.ply)):
            self.game.undo()
        for choice in choices:
            if moves := self.game.legal_moves():
                self.game.play(moves[choice % len(moves)])
        moves = " ".join(map(format_move, self.game.moves))
        self.engine.send(f'pos pos={format_position(self.game.start)} moves="{moves}"')
        if "variant" not in self.refused:
            self.refused.discard("position")

    @precondition(lambda self: not self.refused)
    @rule(line=st.sampled_from(["pos pos=W", "pos start moves=1-1", set_param("variant", "chess")]))
    def be_refused(self, line):
        self.engine.send(line)
        self.refused.add("variant" if "variant" in line else "position")

    @rule(line=st.sampled_from(HARMLESS) | JUNK)
    def send_something_harmless(self, line):
        self.engine.send(line)

    @rule(mode=st.sampled_from(["think", "analyze", "ponder"]), limit=st.sampled_from([*LIMITS, "infinite"]))
    def go(self, mode, limit):
        self.engine.send(f"level {limit}", f"go {mode}")
        self.searched.append(None if self.refused else self.game.position)
        self.may_be_endless |= mode == "ponder" or limit == "infinite"

    @rule()
    def stop(self):
        self.engine.send("stop")
        self.may_be_endless = False

    @rule()
    def ponder_hit(self):
        self.engine.send("ponder-hit")

    @rule(wait=st.booleans())
    def ping(self, wait):
        self.engine.send("ping")
        self.pings += 1
        while wait and self.pings:
            self.read()

    @precondition(lambda self: not self.may_be_endless)
    @rule()
    def wait_for_every_answer(self):
        while self.searched or self.pings:
            self.read()

    def read(self):
        command, pairs = self.engine.read()
        if command == "pong":
            self.pings -= 1
            assert self.pings >= 0
        elif command == "error":
            assert "internal" not in pairs["message"]
        elif command == "info":
            play(self.searched[0], pairs["pv"].split())
        elif command == "done":
            position = self.searched.popleft()
            assert ("move" in pairs) == bool(position and position.legal_moves())
            play(position, pairs.values())
        return pairs

    def teardown(self):
        self.stop()
        self.wait_for_every_answer()
        self.engine.send("level depth=the-end")
        while "the-end" not in self.read().get("message", ""):
            pass


def play(position, words):
    for word in words:
        position = position.play(parse_move(word, position))


def test_any_conversation(engine):
    run_state_machine_as_test(
        lambda: Conversation(engine), settings=settings(max_examples=40, stateful_step_count=40)
    )
