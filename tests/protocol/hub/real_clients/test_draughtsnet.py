"""What draughtsnet 1.0.0 really sent to each of its four processes, for the jobs of a mock server."""

import re
import subprocess
from itertools import cycle, takewhile
from pathlib import Path

import pytest

from crownhead.engine import Game, Side, get_variant
from crownhead.protocol.hub.syntax import format_move, parse_line, parse_move, parse_position
from tests.support.commands import CROWNHEAD, run
from tests.support.hub_process import HubProcess, errors, infos

RECORDINGS = Path(__file__).with_name("recordings")
VARIANTS = ("normal", "bt", "frisian", "losing")


def test_its_trial_start_finds_the_variants_that_it_needs():
    said = run(stdin="hub\n").stdout.splitlines()
    (line,) = (line for line in said if line.startswith("param name=variant") and "type=enum" in line)
    assert set(VARIANTS) <= set(line.split("=")[-1].replace('"', "").split())


def test_no_value_of_one_word_is_quoted():
    """Its reader would take the fields that follow for part of that value."""
    with subprocess.Popen(CROWNHEAD, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        print("hub\npos fen=W:W28:B23\ngo analyze", file=engine.stdin, flush=True)
        said = "".join(takewhile(lambda line: not line.startswith("done"), engine.stdout))
    assert " pv=28x19x23\n" in said
    assert not re.search(r'^(id|info) .*="\S*"', said, re.MULTILINE)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_search_gets_the_answer_that_it_needs(variant):
    searches = finished = 0
    with HubProcess("hub") as engine:
        for entry in (RECORDINGS / f"draughtsnet_{variant}.txt").read_text().splitlines():
            command, pairs = parse_line(entry[2:])
            if entry.startswith(">"):
                engine.send(entry[2:])
                if command == "pos":
                    position, limits = parse_position(pairs["pos"], get_variant(variant)), {}
                    for word in pairs.get("moves", "").split():
                        position = position.play(parse_move(word, position))
                elif command == "level":
                    limits |= pairs
                continue
            answer = engine.until(command)
            assert not errors(answer)
            if command != "done":
                continue
            if not position.legal_moves():
                assert not answer[-1].pairs
                finished += 1
                continue
            (name, move), *_ = answer[-1].pairs.items()
            last = infos(answer)[-1]
            assert name == "move" and move == format_move(parse_move(move, position))
            assert abs(float(last["score"])) <= 100
            assert int(last["depth"]) <= int(limits.get("depth", 99))
            searches += 1
        assert engine.answers() == []
    assert searches >= 6 and (finished or variant == "bt")


def test_its_weakest_level_loses_to_a_higher_one():
    levels = {"weak": ("level handicap=3", "level nodes=50"), "strong": ("level depth=6",)}
    winners = []
    with HubProcess("hub") as engine:
        engine.answers("set-param name=variant value=bt", "set-param name=book value=false")
        for opening, weak in zip(("32-28", "33-29", "31-27", "34-30", "33-28", "35-30"), cycle(Side)):
            game = Game("bt")
            game.play(opening)
            while not game.outcome():
                position = f'pos start moves="{" ".join(map(format_move, game.moves))}"'
                move = engine.move(position, *levels["weak" if game.turn is weak else "strong"])
                game.play(parse_move(move, game.position))
            winners.append("weak" if game.outcome().winner is weak else "strong")
    assert winners.count("strong") >= 4
