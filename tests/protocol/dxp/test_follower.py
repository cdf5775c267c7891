import re
import signal
import sys
import time

import psutil
import pytest

from crownhead.engine import VARIANTS, Game, Position, Side
from tests.support.dxp import move_text, read_move, request, setup
from tests.support.mock_engine import mock_command
from tests.support.waiting import wait_until

FIRST_MOVE = "M0000322800"


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_a_series_of_whole_games_is_played_and_saved(dxp, variant):
    program = dxp("--variant", variant.name, "--games", 2)
    games = [Game(variant), Game(variant)]
    with program.peer() as peer:
        for game, (follower, side) in zip(games, (("Z", Side.WHITE), ("W", Side.BLACK)), strict=True):
            peer.start(follower, moves="300")
            stop = int(game is games[-1])
            if theirs := peer.play(game, side):
                assert theirs == f"E{ {side.opponent: 3, None: 2, side: 1}[game.outcome().winner] }{stop}"
                peer.send("E00")
            else:
                peer.send("E00")
                assert peer.receive() == f"E0{stop}"
    assert program.exit_code() == 0
    saved = program.games()
    assert [record.to_game().moves for record in saved] == [game.moves for game in games]
    assert [(r.tags["White"], r.tags["Black"]) for r in saved] == [("Peer", "Mock 1.0"), ("Mock 1.0", "Peer")]
    assert all(record.tags["Result"] != "*" for record in saved)


def test_messages_may_be_split_and_joined(dxp):
    program = dxp()
    with program.peer() as peer:
        data = f"{request()}\0\r\nChello\x1b[2J\0{FIRST_MOVE}\0".encode()
        for piece in (data[:1], data[1:30], data[30:-5], data[-5:-1], data[-1:]):
            peer.link.sendall(piece)
            time.sleep(0.02)
        assert peer.receive().startswith("AMock")
        assert read_move(peer.receive()) in Position.start().play("32-28").legal_moves()
        assert program.said("Chat: (.*)")[1] == "hello [2J"


def test_a_bad_peer_is_dropped_with_a_reason_and_the_next_is_served(dxp):
    program = dxp("--timeout", 1)
    game = request() + "\0"
    cases = {
        "\xff\xfe\0": "malformed message",
        "x" * 5000: "longer than 127 characters",
        "C" + "x" * 127 + "\0": "'Cxxx.* is longer than 127",
        FIRST_MOVE + "\0": "out of place before a game",
        "": "sent no game request within 1 s",
        game + "M0000322300\0": "from 32 to 23 is illegal",
        game + "M0000990000\0": "leaves the board",
        game + "M000032280119\0": "not the pieces that it captures",
        game + f"A{'Peer':32}0\0": "out of place in a game",
        game + "M00003": "never ended with a NUL",
    }
    for data, reason in cases.items():
        with program.peer() as peer:
            peer.link.sendall(data.encode("latin-1"))
            if data.startswith(game):
                assert (peer.receive()[0], peer.receive()) == ("A", "E01")
                peer.send("E00")
            assert peer.receive() is None
        program.said(f"Disconnected: .*{reason}")
    with program.peer() as peer:
        peer.start("W")
        assert read_move(peer.receive()) in Position.start().legal_moves()
    program.said("Disconnected: the peer closed the connection")
    last = program.games()[-1]
    assert (len(last.moves), last.tags["Result"]) == (1, "*")


def test_chat_does_not_keep_the_port_for_a_peer_that_never_asks(dxp):
    program = dxp("--timeout", 0.3)

    def dropped():
        try:
            peer.send("Cstill here")
        except ConnectionError:
            return True

    with program.peer() as peer:
        wait_until(dropped)
    program.said("sent no game request")


def test_a_peer_may_think_past_its_clock_and_the_timeout(dxp):
    with dxp("--timeout", 1).peer() as peer:
        peer.start(minutes=".01")
        time.sleep(1.5)
        peer.send(FIRST_MOVE)
        assert peer.receive().startswith("M")


def test_a_refused_request_can_be_followed_by_a_good_one(dxp):
    program = dxp()
    with program.peer() as peer:
        for text, code in (
            ("R02 of some other layout", "1"),
            (request(start=setup(Position.start("russian"))), "2"),
            (request(start="BW" + "w" * 20 + "e" * 30), "2"),
            (request(), "0"),
        ):
            peer.send(text)
            assert peer.receive() == f"A{'Mock 1.0':32}{code}"
    program.said("Refused a game: the International board has 50 squares, not 32")


def test_the_clock_and_the_move_limit_reach_the_engine(dxp, tmp_path):
    log = tmp_path / "engine.log"
    program = dxp(engine=mock_command("slow", delay=0.1, log=log))
    with program.peer() as peer:
        peer.start("W", "0.5", "002")
        game = Game()
        assert peer.play(game, Side.BLACK) == "E00"
        assert game.ply == 4
        peer.send("E00")
        peer.start("W", "000")
        peer.receive()
    first, second = re.findall("level (.*)", log.read_text())
    assert first == "moves=2 time=29"
    assert 0 < float(second.removeprefix("moves=1 time=")) <= 28.9
    tags = program.games()[0].tags
    assert (tags["Result"], tags["TimeControl"]) == ("*", "2/30")


def test_take_backs(dxp):
    program = dxp()
    with program.peer() as peer:
        peer.send("B001W")
        assert peer.receive() == "K2"
        peer.start()
        peer.send(FIRST_MOVE)
        reply = read_move(peer.receive())
        for impossible in ("B000W", "B002Z"):
            peer.send(impossible)
            assert peer.receive() == "K2"
        peer.send("B001Z")
        assert (peer.receive(), read_move(peer.receive())) == ("K0", reply)
        peer.send("B001W")
        assert peer.receive() == "K0"
        peer.send("M0000312600")
        reply = read_move(peer.receive())
        peer.send("E01")
        assert peer.receive() == "E01"
    start = Position.start()
    assert program.games()[0].to_game().moves == (start.parse_move("31-26"), reply)


def test_a_search_gives_way_to_whatever_the_peer_sends(dxp):
    program = dxp("--option", "book=false", engine=None)  # A book move would not wait.
    with program.peer() as peer:
        peer.start("Z", "999", "001")
        peer.send(FIRST_MOVE, "B001W")
        assert peer.receive() == "K0"
        peer.send(FIRST_MOVE, "E00")
        assert peer.receive() == "E00"
        peer.start("W", "999", "001")
        peer.start("W", "999", "001")
        peer.send("M0000192300")
        assert peer.receive() == "E01"
    program.said("Disconnected: the peer moved out of turn")


def test_results_when_the_peer_ends_the_game(dxp):
    program = dxp()
    with program.peer() as peer:
        for claim in "0123":
            peer.start("Z")
            peer.send(f"E{claim}0")
            assert peer.receive() == "E00"
        peer.start("Z", start=setup(Position.from_fen("W:W:B1")))
        peer.send("E30")
        assert peer.receive() == "E00"
    assert [record.tags["Result"] for record in program.games()] == ["*", "0-2", "1-1", "*", "0-2"]
    program.said("^Disconnected$")


def test_it_ends_a_lost_or_drawn_game_on_its_own_turn(dxp):
    with dxp("--option", "draw-rules=casual").peer() as peer:
        for fen, end in (("B:W50:B", "E10"), ("B:WK50:BK1", "E20")):
            peer.start("Z", start=setup(Position.from_fen(fen)))
            assert peer.receive() == end
            peer.send("E00")


def test_it_ponders_on_the_move_that_it_expects(dxp, tmp_path):
    log, game = tmp_path / "engine.log", Game()
    with dxp("--option", "ponder=true", engine=mock_command(log=log)).peer() as peer:
        peer.start("W")
        for choice in (0, -1):
            game.play(read_move(peer.receive()))
            peer.send(move_text(game.play(game.legal_moves()[choice])))
        game.play(read_move(peer.receive()))
    sent = re.findall("^(go .*|stop|ponder-hit)", log.read_text(), re.MULTILINE)
    assert sent[:6] == ["go think", "go ponder", "ponder-hit", "go ponder", "stop", "go think"]


def test_a_dead_engine_ends_the_game_and_the_program(dxp):
    program = dxp(engine=mock_command("crash", after=1))
    with program.peer() as peer:
        peer.start("W")
        assert peer.play(Game(), Side.BLACK) == "E01"
    assert program.exit_code() == 1
    program.said("Error: Mock exited with code 3: out of cheese")
    assert len(program.games()[0].moves) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="only a console can send Ctrl-C there")
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_sigterm_tells_the_peer_and_saves_the_game(dxp, blow):
    program = dxp()
    with program.peer() as peer:
        peer.start("W")
        peer.receive()
        peer.send("Cthinking")
        program.said("Chat")
        program.process.send_signal(blow)
        assert peer.receive() == "E01"
    assert program.exit_code() == 130
    assert program.games()[0].tags["Termination"] == "interrupted"


@pytest.mark.skipif(sys.platform != "linux", reason="a limit on another process's files plays the full disk")
def test_a_game_that_does_not_fit_on_the_disk_is_printed_and_leaves_no_half(dxp):
    program, earlier = dxp(), b"1. 32-28 *\n\n"
    with program.peer() as peer:
        program.pdn.write_bytes(earlier)
        psutil.Process(program.process.pid).rlimit(psutil.RLIMIT_FSIZE, (60, 60))
        peer.start("W")
        peer.receive()
        peer.send("E01")
        assert program.exit_code() == 1
    assert program.pdn.read_bytes() == earlier
    assert program.said(r'\[Black "Peer"\]') and program.said("Error: .*games0.pdn: File too large")
