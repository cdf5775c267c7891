"""What Scan 2.0 and Moby Dam really sent, read by read: `<` is theirs, and `>` what they took from us."""

import json
import re
import sys
from pathlib import Path

import pytest

from crownhead.protocol.hub.syntax import format_move
from tests.support.dxp import read_move

HERE = Path(__file__).parent
ENDGAME = "B:W27,28,32,33,38,K46:B12,13,14,18,19,K1"


def without_seconds(text):
    return re.sub(r"^M\d{4}", "M", text)


@pytest.mark.parametrize(
    ("name", "arguments", "results"),
    [
        ("scan-asks", [], ["2-0", "0-2"]),
        ("scan-move-limit", [], ["*", "*"]),
        ("scan-follows", ["--ask", "--minutes", 0.1], ["0-2", "2-0"]),
        ("moby-dam", ["--ask", "--minutes", 0.1, "--moves", 100], ["2-0", "1-1"]),
        ("moby-dam-move-limit", ["--ask", "--minutes", 0.01, "--moves", 4, "--fen", ENDGAME], ["*", "*"]),
    ],
)
def test_a_recorded_series_replays(dxp, name, arguments, results):
    lines = (HERE / "transcripts" / f"{name}.txt").read_text().splitlines()
    wire = [(line[0] == ">", json.loads(line[2:])) for line in lines]
    moves = [format_move(read_move(text[:-1])) for ours, text in wire if ours and text[0] == "M"]
    program = dxp("--games", 2, *arguments, engine=[sys.executable, str(HERE / "scripted_engine.py"), *moves])
    with program.peer() as peer:
        for ours, text in wire:
            if ours:
                assert without_seconds(peer.receive()) == without_seconds(text[:-1])
            else:
                peer.link.sendall(text.encode("latin-1"))
    assert program.exit_code() == 0
    assert [game.tags["Result"] for game in program.games()] == results
