"""Measures the figures in docs/protocol.md. It is a benchmark, so pytest does not run it.

python -m tests.protocol.hub_server.measure times|first-start|memory [COMMAND OF ANOTHER ENGINE]
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import psutil

from crownhead.engine import VARIANTS, Game
from crownhead.protocol.hub.syntax import format_move, format_position, parse_move
from tests.support.commands import CROWNHEAD
from tests.support.hub_process import HubProcess, set_param

POS = f"pos pos={format_position(Game().position)}"
STARTS, STOPS, GAMES = 15, 200, 1000


def show(name, samples):
    middle, worst = statistics.median(samples) * 1000, max(samples) * 1000
    print(f"{name}: median {middle:.1f} ms, worst {worst:.1f} ms, of {len(samples)}", flush=True)


def start(command, **options):
    """Seconds from launch to `wait` and to `ready`."""
    launched = time.perf_counter()
    with HubProcess("hub", command=command, **options) as engine:
        engine.send("hub")
        engine.until("wait")
        waiting = time.perf_counter()
        engine.answers()
        return waiting - launched, time.perf_counter() - launched


def help_time(command):
    launched = time.perf_counter()
    subprocess.run([*command, "--help"], capture_output=True, check=True)
    return time.perf_counter() - launched


def stop_time(engine):
    engine.send(POS, "level infinite", "go analyze")
    time.sleep(random.uniform(0.01, 0.1))
    stopped = time.perf_counter()
    engine.search(go="stop")
    return time.perf_counter() - stopped


def times(command):
    start(command)
    waits, readies = zip(*(start(command) for _ in range(STARTS)), strict=True)
    show("launch to wait", waits)
    show("launch to ready", readies)
    show("--help", [help_time(command) for _ in range(STARTS)])
    with HubProcess("hub", command=command) as engine:
        engine.answers("hub")
        show("stop to done", [stop_time(engine) for _ in range(STOPS)])


def first_start(command):
    with tempfile.TemporaryDirectory() as empty:
        show("first launch to ready", start(command, env={**os.environ, "CROWNHEAD_CACHE": empty})[1:])


def play(engine, variant, chance):
    """The engine plays one side against random moves, and is sent the whole game each time."""
    game, words = Game(variant), []
    engine.send(set_param("variant", variant.name), "new-game")
    while not game.outcome() and game.ply < 200:
        if game.ply % 2:
            word = engine.move(f'pos start moves="{" ".join(words)}"', "level nodes=300")
        else:
            word = format_move(chance.choice(game.legal_moves()))
        game.play(parse_move(word, game.position))
        words.append(word)


def memory(command):
    chance = random.Random(1)
    with HubProcess("hub", command=command) as engine:
        engine.search("level move-time=3", go="go analyze")  # Touches all of the table.
        for number in range(1, GAMES + 1):
            play(engine, VARIANTS[number % len(VARIANTS)], chance)
            if number in (10, 100, GAMES // 2, GAMES):
                resident = psutil.Process(engine.process.pid).memory_info().rss
                print(f"after {number} games: {resident / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    {"times": times, "first-start": first_start, "memory": memory}[sys.argv[1]](sys.argv[2:] or CROWNHEAD)
