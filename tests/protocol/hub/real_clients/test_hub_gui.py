"""What the Java Hub GUI 2.1 really sent, in a German locale, with the answers that came in between."""

from collections import deque
from pathlib import Path

import pytest

from crownhead.engine import get_variant
from crownhead.protocol.hub.syntax import parse_line, parse_move, parse_position
from tests.support.hub_process import HubProcess, errors

RECORDINGS = Path(__file__).with_name("recordings")


def play(position, words):
    for word in words:
        position = position.play(parse_move(word, position))
    return position


@pytest.mark.parametrize(("recording", "searches"), [("hub_gui_game.txt", 61), ("hub_gui_analysis.txt", 4)])
def test_every_search_gets_one_legal_answer(recording, searches):
    asked, answered = deque(), 0
    with HubProcess("hub", "--level", "hard") as engine:
        for entry in (RECORDINGS / recording).read_text().splitlines():
            command, pairs = parse_line(entry[2:])
            if entry.startswith(">"):
                engine.send(entry[2:])
                if command == "pos":
                    start = parse_position(pairs["pos"], get_variant("normal"))
                    asked.append(play(start, pairs.get("moves", "").split()))
                continue
            answer = engine.until(command)
            assert not errors(answer)
            if command == "done":
                assert "move" in answer[-1].pairs
                play(asked.popleft(), answer[-1].pairs.values())
                answered += 1
        assert engine.answers() == []
    assert answered == searches
