import json
import random

import pytest

from crownhead.protocol import read_pdn
from tests.support.commands import run

GAME = '[White "{}"] [Black "{}"] [Date "{}"] [GameType "21"]\n{}\n\n'.format


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club.pdn").write_text(
        GAME("Hay", "Wyllie", 1841, "11-15 23-19 9-14 1-0")
        + GAME("Hay", "Wyllie", 1850, "9-14 23-19 11-15 22-17 1/2-1/2")
        + GAME("Wyllie", "\x1b[31mHay", 1860, "11-15 22-18 0-1")
    )
    return tmp_path / "club.pdn"


def test_a_players_moves_as_text_and_json(path):
    found = json.loads(
        run("explore", path, "--find", "black:WYLLIE", "--moves", "11-15 23-19 9-14", "--json").stdout
    )
    assert (found["games"], found["black_wins"], found["score"], found["players"]) == (2, 1, 0.75, ["Wyllie"])
    assert (found["moves"][0]["move"], found["moves"][0]["last_year"]) == ("22-17", 1850)
    assert [(game["number"], game["move"]) for game in found["latest"]] == [(2, "22-17"), (1, None)]
    text = run("explore", path).stdout
    assert (
        text.splitlines()[2].split()[:7] == ["11-15", "2", "1", "0", "1", "50%", "1860"]
        and "\x1b" not in text
    )


def test_found_games_are_listed_and_written_but_never_over_their_source(path):
    ran = run(
        "explore",
        path,
        "--find",
        "1845-",
        "--list",
        "--sort",
        "year",
        "--reverse",
        "-o",
        path.with_name("o.pdn"),
    )
    assert [line.split()[0] for line in ran.stdout.splitlines()] == ["3", "2"]
    assert [game.tags["Date"] for game in read_pdn(path.with_name("o.pdn"))] == ["1860", "1850"]
    assert run("explore", path, "-o", path, "--force").returncode == 2 and len(list(read_pdn(path))) == 3


def test_with_no_games_it_shows_the_tables():
    moves = json.loads(run("explore", "--variant", "american", "--fen", "W:WK18,K19:BK1", "--json").stdout)[
        "moves"
    ]
    assert len(moves) == 8 and moves[0]["tables"]["verdict"] == "win"


def test_a_file_that_is_not_pdn_is_refused_but_a_late_fault_or_a_bare_position_is_not(path):
    path.write_bytes(random.Random(1).randbytes(30_000))
    result = run("explore", path)
    assert (result.returncode, result.stdout) == (1, "") and "there is no game in it" in result.stderr
    path.write_text(GAME("Hay", "Wyllie", 1841, "11-15 23-19 oops"))
    assert json.loads(run("explore", path, "--json").stdout)["games"] == 1
    path.write_text('[FEN "W:W27,28:B16"]\n*\n')
    assert json.loads(run("explore", path, "--list", "--json").stdout)["games"] == 1
