import json
import shlex
import socket
import sys
import threading

import pytest

from crownhead.engine import Limit
from crownhead.lab.match.engine_pool import check_players
from crownhead.lab.match.errors import MatchError
from crownhead.protocol import read_pdn
from tests.support.commands import run
from tests.support.dxp import PATIENCE, DxpProgram, Peer
from tests.support.matches import settings
from tests.support.mock_engine import mock_command, mock_spec

ACCEPT = f"A{'Peer':32}0"


@pytest.fixture
def match(tmp_path):
    """Plays the engine against a Hub mock, and returns the summary and the games."""
    openings = tmp_path / "openings.pdn"
    openings.write_text('[GameType "20"] 1. 32-28 19-23 *\n[GameType "20"] 1. 31-27 *\n')

    def play(engine, *arguments):
        engines = ["--engine", f"name=Remote protocol=dxp {engine}", "--engine", mock_spec("Hub")]
        result = run(
            "match", *engines, "--openings", openings, "--out", tmp_path / "run", "--json", *arguments
        )
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout), list(read_pdn(tmp_path / "run" / "games.pdn"))

    return play


def our_command(tmp_path, *arguments):
    """`crownhead dxp` on a mock engine. A script holds what would need a third kind of quote."""
    script = tmp_path / "launch.py"
    words = ["dxp", "--pdn", str(tmp_path / "own.pdn"), "--engine", shlex.join(mock_command())]
    script.write_text(f"import sys\nfrom crownhead.cli import main\nmain({words!r} + sys.argv[1:])\n")
    return f"cmd=\"'{sys.executable}' '{script}' {' '.join(arguments)}\""


def test_a_running_engine_plays_whole_games(match, tmp_path):
    program = DxpProgram(tmp_path / "own.pdn", engine=mock_command())
    try:
        summary, games = match(f"port={program.port}", "--time", 60, "--games", 2)
        program.said("^Disconnected$")
    finally:
        program.kill()
    assert (summary["wins"] + summary["draws"] + summary["losses"], summary["forfeits"]) == (2, 0)
    for refereed, own in zip(games, program.games(), strict=True):
        assert refereed.to_game().position == own.to_game().position
        assert refereed.tags["Result"] == own.tags["Result"]
        assert own.tags["TimeControl"] == "60"


@pytest.mark.parametrize(
    ("arguments", "pairs"), [(["--port", "{port}"], ""), (["--connect", "{port}"], "listen=true")]
)
def test_a_launched_engine_plays_to_the_move_limit(match, tmp_path, arguments, pairs):
    engine = f"{our_command(tmp_path, *arguments)} {pairs}"
    summary, games = match(engine, "--time", 120, "--moves", 5, "--games", 2, "--concurrency", 2)
    assert (summary["draws"], summary["forfeits"]) == (2, 0)
    assert [len(game.moves) for game in games] == [2 + 10] * 2


@pytest.mark.parametrize(
    ("answer", "forfeits", "ending"),
    [
        ("E10", 0, "resigned"),
        ("E20", 2, "illegal move: it ended the game"),
        ("M0000010100", 2, "illegal move: the move from 1 to 1"),
        ("nonsense", 2, "illegal move: malformed message"),
        ("Cthinking", 2, "stall: the peer sent no move"),
        (None, 2, "crash: the peer closed the connection"),
    ],
)
def test_an_engine_that_does_not_move_loses_and_the_match_goes_on(match, answer, forfeits, ending):
    def serve(server):
        games = 0
        while games < 2:
            with Peer(server.accept()[0]) as peer:
                while text := peer.receive():
                    if text.startswith("R"):
                        games += 1
                        peer.send(ACCEPT)
                        if answer is None:
                            break
                        peer.send(answer)

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        thread = threading.Thread(target=serve, args=[server], daemon=True)
        thread.start()
        time = 0.6 if "stall" in ending else 60
        summary, games = match(f"port={server.getsockname()[1]}", "--time", time, "--games", 2)
        thread.join(PATIENCE)
    assert (summary["losses"], summary["forfeits"]) == (2, forfeits)
    assert ending in games[0].tags["Termination"]


def test_a_launched_engine_that_dies_is_explained_and_started_again(match, tmp_path):
    script = tmp_path / "dies.py"
    script.write_text(
        "import os, socket, sys, time\n"
        "os.close(1)\n"  # As Moby Dam does, which is no reason to end it.
        "time.sleep(1.2)\n"
        "link = socket.create_connection(('127.0.0.1', int(sys.argv[1])))\n"
        "link.recv(200)\n"
        "os._exit(7)\n"
    )
    summary, games = match(
        f"cmd=\"'{sys.executable}' '{script}' {{port}}\" listen=true", "--time", 60, "--games", 2
    )
    assert summary["forfeits"] == 2
    assert "crash: the engine exited with code 7" in games[1].tags["Termination"]


def test_an_engine_that_exits_at_the_start_is_named(tmp_path):
    engine = f"protocol=dxp {our_command(tmp_path, '--port', '{port}', '--no-such-flag')}"
    result = run("match", "--engine", engine, "--engine", "protocol=random", "--time", 60)
    assert result.returncode == 1
    assert "did not listen on 127.0.0.1:" in result.stderr
    assert "--no-such-flag" in result.stderr


@pytest.mark.parametrize(
    ("pairs", "limit", "concurrency", "reason"),
    [
        ("", Limit(), 1, "only minutes for a number of moves"),
        ("", Limit(move_time=1), 1, "only minutes"),
        ("", Limit(time=60, increment=1), 1, "only minutes"),
        ("", Limit(time=60, depth=3), 1, "only minutes"),
        ("time=120", Limit(time=60), 1, "no other limit or odds"),
        ("", Limit(time=10), 1, "cannot send a clock of 0.166667 minutes"),
        ("", Limit(time=60, moves=1000), 1, "at most 999 moves"),
        ("level=easy", Limit(time=60), 1, "no options such as 'level'"),
        ("port=none", Limit(time=60), 1, "port"),
        ("port=5", Limit(time=60), 2, "need a port each"),
    ],
)
def test_what_the_protocol_cannot_carry_is_refused(pairs, limit, concurrency, reason):
    with pytest.raises(MatchError, match=reason):
        check_players(settings(f"protocol=dxp {pairs}", "protocol=random", limit=limit), concurrency)
