"""A small Hub engine that misbehaves on request. `mock_command("crash", after=3)` gives its command line."""

import argparse
import os
import random
import shlex
import subprocess
import sys
import time
from pathlib import Path

from crownhead.engine import VARIANTS, Position, get_variant
from crownhead.protocol.hub.syntax import format_move, parse_line, parse_move, parse_position

FAULTS = {
    "mute": "never answers `hub`",
    "never-ready": "never answers `init`",
    "refuses": "answers `init` with an error",
    "slow-start": "takes `--delay` seconds over `init`",
    "crash": "exits in a search, with a word on stderr",
    "stall": "stops reading and writing in a search",
    "endless": "answers `ping` in a search, but never `done`, even after `stop`",
    "flood": "writes `info` for ever in a search",
    "slow": "takes `--delay` seconds over a move",
    "illegal": "plays a move that the rules forbid",
    "garbled": "plays something that is not a move",
    "no-move": "answers a bare `done` though it has a move",
    "twice": "answers `done` twice",
    "bad-lines": "gives an illegal ponder move and variation, and numbers that are not numbers",
    "noisy": "writes binary junk, unknown commands and megabytes of stderr",
    "no-pong": "never answers `ping`",
    "impatient": "ends a ponder or infinite search without being told to",
    "immortal": "ignores `quit` and the end of input, and starts a child that does too",
    "international-only": "declares no variant",
}
FOR_EVER = 3600


def mock_command(*faults, after=0, delay=0.0, log=None):
    """Faults in a search begin once it has made `after` good moves. `log` records the lines that it reads."""
    assert set(faults) <= set(FAULTS)
    options = ["--after", str(after), "--delay", str(delay), *(["--log", str(log)] if log else [])]
    return [sys.executable, "-P", __file__, *faults, *options]


def mock_spec(name, *faults, pairs="", **options):
    """The same as the text of an `--engine` argument."""
    words = " ".join(
        f"'{word}'" if shlex.quote(word) != word else word for word in mock_command(*faults, **options)
    )
    return f'name="{name}" cmd="{words}" {pairs}'


def say(line):
    print(line, flush=True)


def material(position):
    own = "w" if position.turn == "white" else "b"
    return sum(1 if cell.lower() == own else -1 for cell in position.cells if cell != "e")


class MockEngine:
    """Its move depends on the position alone. With `style=careful` it avoids giving pieces away."""

    def __init__(self, faults, after, delay):
        self.faults, self.good_moves, self.delay = set(faults), after, delay
        self.settings = {"variant": "normal", "style": "random"}
        self.position = None
        self.infinite = False
        self.pending = None

    def hub(self, pairs):
        if "mute" in self.faults:
            return
        say('id name=Mock version=1.0 author="The tests"')
        if "international-only" not in self.faults:
            names = " ".join(["normal", *(v.name for v in VARIANTS if "normal" not in v.aliases)])
            say(f'param name=variant value=normal type=enum values="{names}"')
        say('param name=style value=random type=enum values="random careful"')
        say("param name=tt-size value=20 type=int min=16 max=30")
        say("param name=ponder value=false type=bool")
        if "immortal" in self.faults:
            child = subprocess.Popen([sys.executable, "-c", f"import time; time.sleep({FOR_EVER})"])
            say(f"param name=child value={child.pid} type=int")
        say("wait")

    def init(self, pairs):
        if "refuses" in self.faults:
            say('error message="no weights"')
        if "slow-start" in self.faults:
            time.sleep(self.delay)
        if "never-ready" not in self.faults:
            say("ready")

    def set_param(self, pairs):
        self.settings[pairs["name"]] = pairs["value"]

    def pos(self, pairs):
        variant = get_variant(self.settings["variant"])
        self.position = parse_position(pairs["pos"], variant) if "pos" in pairs else Position.start(variant)
        for text in (pairs.get("moves") or "").split():
            self.position = self.position.play(parse_move(text, self.position))

    def level(self, pairs):
        self.infinite = "infinite" in pairs

    def ping(self, pairs):
        if "no-pong" not in self.faults:
            say("pong")

    def go(self, pairs):
        faults = self.faults if self.good_moves <= 0 else set()
        self.good_moves -= 1
        self.misbehave(faults)
        self.pending = None if "endless" in faults else self.search(faults)
        if "impatient" in faults or not (self.infinite or "ponder" in pairs):
            self.stop({})
        self.infinite = False

    def stop(self, pairs):
        if self.pending:
            say(self.pending)
        self.pending = None

    ponder_hit = stop

    def quit(self, pairs):
        if "immortal" in self.faults:
            time.sleep(FOR_EVER)
        sys.exit()

    def misbehave(self, faults):
        if "crash" in faults:
            print("out of cheese", file=sys.stderr, flush=True)
            os._exit(3)
        if "stall" in faults:
            time.sleep(FOR_EVER)
        while "flood" in faults:
            say("info depth=1")
            time.sleep(0.001)
        if "slow" in faults:
            time.sleep(self.delay)
        if "noisy" in faults:
            print("x" * 2_000_000, file=sys.stderr, flush=True)
            sys.stdout.buffer.write(
                b'\xff\xfe\x00\r\n\nhello there\ninfo pv="unclosed\n' + b"y" * 200_000 + b"\n"
            )

    def search(self, faults):
        """Report the search, and return its `done` line."""
        position = self.position
        if not position.legal_moves() or "no-move" in faults:
            return "done"
        move = self.choose(position)
        text = "1-1" if "illegal" in faults else "e2e4" if "garbled" in faults else format_move(move)
        if "bad-lines" in faults:
            say(f'info depth=deep score=nan nodes=1e999 time="" pv="{text} 1-1 {text}"')
            return f"done move={text} ponder=1-1"
        replies = [format_move(reply) for reply in position.play(move).legal_moves()[:1]]
        score = material(position) + len(move.captured)
        say(f"info depth=1 score={score} nodes=10 time=0.001 pv={format_move(move)}")
        say(f'info depth=2 score={score} nodes=20 time=0.002 pv="{" ".join([format_move(move), *replies])}"')
        done = f"done move={text}" + "".join(f" ponder={reply}" for reply in replies)
        return f"{done}\n{done}" if "twice" in faults else done

    def choose(self, position):
        moves = list(position.legal_moves())
        random.Random(position.cells).shuffle(moves)
        if self.settings["style"] == "random":
            return moves[0]
        return min(
            moves, key=lambda m: max((len(r.captured) for r in position.play(m).legal_moves()), default=-1)
        )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("faults", nargs="*")
    parser.add_argument("--after", type=int, default=0)
    parser.add_argument("--delay", type=float, default=0.0)
    parser.add_argument("--log", type=Path)
    arguments = parser.parse_args()
    engine = MockEngine(arguments.faults, arguments.after, arguments.delay)
    for text in sys.stdin:
        if arguments.log:
            with arguments.log.open("a", encoding="utf-8") as log:
                log.write(text)
        command, pairs = parse_line(text)
        if command in (
            "hub",
            "init",
            "set-param",
            "pos",
            "level",
            "ping",
            "go",
            "stop",
            "ponder-hit",
            "quit",
        ):
            getattr(engine, command.replace("-", "_"))(pairs)
    engine.quit({})


if __name__ == "__main__":
    main()
