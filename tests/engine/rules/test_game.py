import pickle
import subprocess
import sys

import pytest
from hypothesis import given

from crownhead.engine import (
    Game,
    IllegalMoveError,
    InvalidPositionError,
    Position,
    Side,
    Termination,
    UnknownVariantError,
    get_variant,
)
from crownhead.engine.rules.game import draw_counters
from tests.support.strategies import games


@pytest.mark.parametrize(
    ("variant", "fen", "winner", "termination", "words"),
    [
        (
            "international",
            "B:W50:B",
            Side.WHITE,
            Termination.NO_PIECES,
            "White wins: Black has no pieces left",
        ),
        (
            "international",
            "B:W:B1",
            Side.BLACK,
            Termination.NO_PIECES,
            "Black wins: White has no pieces left",
        ),
        ("international", "W:W6:B1", Side.BLACK, Termination.NO_MOVES, "Black wins: White cannot move"),
        ("american", "B:W32:B28", Side.WHITE, Termination.NO_MOVES, "White wins: Black cannot move"),
        (
            "turkish",
            "W:WKa1:Ba2,a3,Kb1,Kc1",
            Side.BLACK,
            Termination.NO_MOVES,
            "Black wins: White cannot move",
        ),
    ],
)
def test_wins(variant, fen, winner, termination, words):
    outcome = Game(variant, fen).outcome()
    assert (outcome.winner, outcome.termination, str(outcome)) == (winner, termination, words)


def test_play_goes_on_after_a_draw_by_rule():
    game = Game("turkish", "W:Wa2:Bh7")
    assert str(game.outcome()) == "Draw: one piece each"
    game.play("a2-a3")
    assert game.fen() == "B:Wa3:Bh7"


def test_a_refused_move_changes_nothing():
    game = Game()
    with pytest.raises(IllegalMoveError):
        game.play("19-23")
    assert (game.ply, game.positions) == (0, (Position.start(),))


@given(games())
def test_undo_restores_each_earlier_state(played):
    def state():
        return game.position, game.moves, game.outcome(), draw_counters(game)

    game, states = Game.from_position(played.start), []
    for move in played.moves:
        states.append(state())
        game.play(move)
    for move in reversed(played.moves):
        assert game.undo() == move
        assert state() == states.pop()
    with pytest.raises(IndexError, match="no move to undo"):
        game.undo()


def test_an_undone_position_does_not_count_towards_repetition():
    game = Game()
    for _ in range(3):
        game.play("32-28")
        assert game.outcome() is None
        game.undo()


@pytest.mark.parametrize("duplicate", [Game.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_its_own_way(duplicate):
    game = Game("russian", draw_rules="casual")
    game.play("c3-d4")
    twin = duplicate(game)
    twin.play("f6-g5")
    assert (game.ply, twin.ply, twin.draw_rules) == (1, 2, "casual")
    assert twin.positions[:2] == game.positions


def test_variants_by_name():
    assert get_variant(" English ") is get_variant("american")
    assert get_variant("normal") is get_variant("standard") is Game().variant
    with pytest.raises(UnknownVariantError, match=r"'thai': choose american"):
        Game("thai")


def test_a_position_checks_what_it_is_made_from():
    start = Position.start()
    assert Position(start.variant, "white", start.cells).legal_moves() == start.legal_moves()
    with pytest.raises(InvalidPositionError, match="50 squares, not 49"):
        Position(start.variant, Side.WHITE, start.cells[1:])
    with pytest.raises(InvalidPositionError, match="'x' is not a piece"):
        Position(start.variant, Side.WHITE, "x" + start.cells[1:])


def test_the_rules_and_pdn_load_neither_numba_nor_numpy():
    script = (
        "import sys, crownhead.engine, crownhead.protocol\n"
        "[game] = crownhead.protocol.parse_pdn('1. 32-28')\n"
        "print(game.to_game().outcome(), {'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-P", "-c", script], text=True) == "None set()\n"
