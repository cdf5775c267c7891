"""Whole games against pydraughts 0.6.7, which is the referee."""

import contextlib
import random
import socket

import draughts
import pytest
from draughts.engine import DXPEngine
from draughts.engines.dxp_communication import dxp_classes

from crownhead.engine import Position


@pytest.fixture(autouse=True)
def quick_goodbye(monkeypatch):
    """pydraughts sleeps for seven seconds in closing a socket."""

    def close(self):
        if self.sock and not self.closed:
            self.closed = True
            with contextlib.suppress(OSError):
                self.sock.shutdown(socket.SHUT_RDWR)
            self.sock.close()

    monkeypatch.setattr(dxp_classes.MySocket, "close", close)


@pytest.fixture
def client():
    clients = []

    def connect(program, **options):
        clients.append(DXPEngine(options={"port": program.port}, **options))
        return clients[-1]

    yield connect
    # Its thread would otherwise spin for ever after a failure.
    for each in clients:
        each.sender.disconnect()


def any_sound_move(board, chance):
    """pydraughts lets a Turkish king slide over a row of men, so its moves are checked first."""
    position, moves = Position.from_fen(board.fen, board.variant), board.legal_moves()
    sound = {position.play(move) for move in position.legal_moves()}
    for move in chance.sample(moves, len(moves)):
        trial = draughts.Board(board.variant, board.fen)
        trial.push(move)
        if Position.from_fen(trial.fen, board.variant) in sound:
            return move
    pytest.fail(f"pydraughts has no legal move in {board.fen}")


def play_whole_game(program, engine, variant, side):
    """Returns the winner by pydraughts' account, once it is seen to agree with the saved game."""
    board, chance = draughts.Board(variant), random.Random(1)
    while not board.is_over():
        board.push(engine.play(board).move if board.turn == side else any_sound_move(board, chance))
    engine.quit()
    assert program.exit_code() == 0
    winner = board.winner()
    if board.turn == side:
        board.pop()  # It sends its own move only when it asks for the reply.
    assert same_pieces(board, program.games()[0].to_game())
    return winner


def same_pieces(board, game):
    return Position.from_fen(board.fen, game.variant) == game.position


@pytest.mark.parametrize("side", [draughts.WHITE, draughts.BLACK])
def test_our_engine_beats_a_random_mover(dxp, client, side):
    program = dxp("--level", "hard", "--games", 1, engine=None)
    assert play_whole_game(program, client(program), "standard", side) == side


@pytest.mark.parametrize("variant", ["english", "russian", "brazilian", "turkish"])
def test_a_whole_game_on_a_small_board(dxp, client, variant):
    options = ["--option", "numbering=pydraughts", "--option", "style=careful"]
    program = dxp("--variant", variant, "--games", 1, *options)
    assert play_whole_game(program, client(program), variant, draughts.BLACK) == draughts.BLACK


@pytest.mark.parametrize("variant", ["frysk", "antidraughts", "italian"])
def test_a_whole_game_in_its_other_variants(dxp, client, variant):
    program = dxp("--variant", variant, "--level", "hard", "--option", "seed=1", "--games", 1, engine=None)
    assert play_whole_game(program, client(program), variant, draughts.BLACK) == draughts.BLACK


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("standard", "W:W31,32,33,38,45,K50:B6,7,12,13,19"),
        ("english", "B:W21,22,26,27,K30:B1,2,5,6,10"),
        ("russian", "W:Wa1,c1,e3,g3,Kh2:Bb8,d8,a7,g7,h6"),
    ],
)
def test_a_start_position_and_a_take_back(dxp, client, variant, fen):
    program = dxp("--variant", variant, "--option", "numbering=pydraughts", "--games", 1)
    board, engine = draughts.Board(variant, fen), client(program, initial_time=60)
    board.push(engine.play(board).move)
    for _ in range(2):
        board.push(board.legal_moves()[0])
        board.push(engine.play(board).move)
    accepted, *_ = engine.takeback(2, draughts.WHITE)
    engine.quit()
    assert accepted
    assert program.exit_code() == 0
    game = program.games()[0].to_game()
    assert (game.start, game.ply) == (Position.from_fen(fen, variant), 3)
    assert same_pieces(engine.sender.current.pos, game)


def test_the_wrong_numbering_is_named_and_does_not_leave_it_waiting(dxp, client):
    program = dxp("--variant", "russian")
    board = draughts.Board("russian")
    board.push(board.legal_moves()[0])
    assert client(program).play(board).move is None
    program.said("it is legal with the option numbering=pydraughts")
