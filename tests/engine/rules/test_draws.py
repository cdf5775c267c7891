"""Each draw rule at its exact boundary."""

import pytest

from crownhead.engine import Game, Side, Termination
from crownhead.engine.rules import VARIANTS, Goal

RUSSIAN_DRAWS = ["russian", "brazilian"]


def shuffle(game, plies, allowed=lambda position: True):
    """Play quiet king moves that offer no capture and repeat no position, whatever `outcome` says."""
    seen = set(game.positions)

    def extend(position, left):
        if not left:
            return []
        for move in position.legal_moves():
            child = position.play(move)
            quiet = position.piece_at(move.origin).king and not move.captured and not child.must_capture()
            if quiet and child not in seen and child.legal_moves() and allowed(child):
                seen.add(child)
                if (rest := extend(child, left - 1)) is not None:
                    return [move, *rest]
        return None

    for move in extend(game.position, plies):
        game.play(move)


def assert_drawn_after(game, plies, reason, **options):
    shuffle(game, plies, **options)
    outcome = game.outcome()
    assert (outcome.winner, outcome.termination) == (None, Termination.DRAW_RULE)
    assert reason in outcome.reason
    for _ in range(plies):
        game.undo()
        assert game.outcome() is None


def on_long_diagonal(position):
    pieces = [position.piece_at(square) for square in position.variant.board.long_diagonal]
    return [piece.side for piece in pieces if piece]


def black_off_the_diagonal(position):
    return Side.BLACK not in on_long_diagonal(position)


def black_holds_the_diagonal(position):
    return on_long_diagonal(position) == [Side.BLACK]


@pytest.mark.parametrize(
    ("variant", "fen", "moves", "reason"),
    [
        ("american", "W:WK29,K30:BK3,K4", 40, "only kings"),
        ("american", "W:WK29:BK4", 40, "only kings"),
        ("international", "W:WK47,K48:BK3,K4", 25, "only kings"),
        ("international", "W:WK47,K48,K49,K50:BK3", 25, "only kings"),
        ("international", "W:WK47,K48,K49:BK3", 16, "three pieces"),
        ("international", "W:WK47,K48,49:BK3", 16, "three pieces"),
        ("international", "B:WK48:BK3,4,5", 16, "three pieces"),
        ("international", "W:WK47,K48:BK3", 5, "one or two"),
        ("international", "W:WK47,48:BK3", 5, "one or two"),
        ("international", "W:WK47:BK3", 5, "one or two"),
        ("turkish", "W:WKa1,Kb1:BKh8", 25, "only kings"),
    ],
)
def test_official_counters(variant, fen, moves, reason):
    assert_drawn_after(Game(variant, fen), 2 * moves, reason)


@pytest.mark.parametrize("variant", RUSSIAN_DRAWS)
@pytest.mark.parametrize(
    ("fen", "moves", "reason"),
    [
        ("W:WKc1:BKd8", 5, "one or two"),
        ("W:WKc1,e1:BKd8", 5, "one or two"),
        ("W:WKc1,Ke1,Kg1:BKd8", 15, "three or more kings"),
        ("W:WKa1,Kc1,Ke1,Kg1:BKd8", 15, "three or more kings"),
        ("W:WKc1,Ke1,g1:BKd8", 30, "4 or 5 pieces"),
        ("W:WKc1,Ke1,Kg1,a1:BKd8", 30, "4 or 5 pieces"),
        ("W:WKc1,Ke1:BKd8,Kf8", 30, "4 or 5 pieces"),
        ("W:WKc1,Ke1,g1:BKd8,Kf8", 30, "4 or 5 pieces"),
        ("W:WKc1,Ke1,g1:BKd8,Kf8,b8", 60, "6 or 7 pieces"),
        ("W:WKc1,Ke1,g1,a1:BKd8,Kf8,b8", 60, "6 or 7 pieces"),
        ("W:WKc1,Ke1,g1,a1:BKd8,Kf8,b8,a7", 15, "only kings"),
    ],
)
def test_russian_counters(variant, fen, moves, reason):
    assert_drawn_after(Game(variant, fen), 2 * moves, reason, allowed=black_off_the_diagonal)


@pytest.mark.parametrize("variant", RUSSIAN_DRAWS)
@pytest.mark.parametrize("fen", ["W:WKc1,Ke1,Kg1:BKh8", "W:WKc1,e1,g1:BKh8"])
def test_a_lone_king_on_the_long_diagonal(variant, fen):
    assert_drawn_after(Game(variant, fen), 10, "long diagonal", allowed=black_holds_the_diagonal)


def test_the_long_diagonal_counts_from_when_the_king_takes_it():
    game = Game("russian", "W:WKc1,Ke1,Kg1:BKd8")
    for move in ("c1-a3", "d8-f6"):
        game.play(move)
    assert_drawn_after(game, 10, "long diagonal", allowed=black_holds_the_diagonal)


def test_a_shared_long_diagonal_does_not_count():
    game = Game("russian", "W:WKc1,Ke1,a1:BKh8")
    shuffle(game, 12, allowed=lambda position: Side.BLACK in on_long_diagonal(position))
    assert game.outcome() is None


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("american", "W:WK29,K30:BK3"),
        ("international", "W:WK47,K48:BK3"),
        ("russian", "W:WKc1,Ke1:BKd8"),
        ("brazilian", "W:WKc1,Ke1:BKd8,Kf8"),
        ("turkish", "W:WKa1,Kb1:BKh8"),
    ],
)
def test_casual_rules_allow_25_moves_in_any_ending(variant, fen):
    assert_drawn_after(Game(variant, fen, draw_rules="casual"), 50, "only kings")


@pytest.mark.parametrize(
    ("variant", "fen", "before", "move", "plies_left", "reason"),
    [
        # A man's move restarts the count of kings' moves, but not a count that goes by material.
        ("american", "W:WK31,29:BK3", 2, "29-25", 80, "only kings"),
        ("international", "W:WK47,K48,50:BK3,K4", 6, "50-45", 50, "only kings"),
        ("international", "W:WK47,K48,50:BK3", 6, "50-45", 32 - 7, "three pieces"),
        ("international", "W:WK47,50:BK3", 2, "50-45", 10 - 3, "one or two"),
        ("russian", "W:WKc1,g1:BKd8,Kf8", 2, "g1-h2", 60 - 3, "4 or 5 pieces"),
        ("turkish", "W:WKa1,h2:BKd8", 2, "h2-g2", 50, "only kings"),
        # Crowning restarts only the Russian count of an unchanged ending.
        ("international", "W:WK47,K48,6:BK3", 2, "6-1", 32 - 3, "three pieces"),
        ("russian", "W:WKc1,a7:BKh4,h6", 2, "a7-b8", 60, "4 or 5 pieces"),
        # A count starts when its material arises, by crowning or by capture, and a capture restarts it.
        ("international", "W:W6,49,50:BK3", 0, "6-1", 32, "three pieces"),
        ("international", "W:WK47,K48,K49:BK3,42", 0, "48x31", 32, "three pieces"),
        ("international", "B:WK47,9:BK3", 0, "3x14", 10, "one or two"),
    ],
)
def test_what_restarts_a_counter(variant, fen, before, move, plies_left, reason):
    game = Game(variant, fen)
    shuffle(game, before)
    game.play(move)
    assert_drawn_after(game, plies_left, reason)


@pytest.mark.parametrize(
    ("variant", "rules", "fen", "drawn"),
    [
        ("american", "casual", "W:WK29:BK4", True),
        ("american", "casual", "W:WK29:B4", False),
        ("american", "casual", "W:WK29:BK25", False),
        ("american", "official", "W:WK29:BK4", False),
        ("international", "casual", "W:WK47:BK3", True),
        ("international", "casual", "W:WK46:BK23", False),
        ("russian", "casual", "W:WKc1:BKd8", True),
        ("brazilian", "casual", "W:WKc1:Bd8", False),
        ("turkish", "casual", "W:WKa1:Bh7", True),
        ("turkish", "casual", "W:Wa2:Bh7", False),
        ("turkish", "official", "W:Wa2:Bh7", True),
        ("turkish", "official", "W:WKa1:Ba7", False),
        ("turkish", "official", "W:Wa2,b2:Bh7", False),
    ],
)
def test_one_piece_each_waits_for_a_pending_capture(variant, rules, fen, drawn):
    outcome = Game(variant, fen, draw_rules=rules).outcome()
    assert (outcome and outcome.termination) == (Termination.DRAW_RULE if drawn else None)


@pytest.mark.parametrize("rules", ["official", "casual"])
@pytest.mark.parametrize("variant", [v.name for v in VARIANTS if v.goal is not Goal.CROWN_FIRST])
def test_the_third_occurrence_draws(variant, rules):
    game = Game(variant, "W:WK32,K31:BK1,K3", draw_rules=rules)
    shuffle(game, 2)
    there = [f"{move.origin}-{move.target}" for move in game.moves]
    back = [f"{move.target}-{move.origin}" for move in game.moves]
    for move in [*back, *there, *back]:
        assert game.outcome() is None
        game.play(move)
    assert game.outcome().termination is Termination.REPETITION


@pytest.mark.parametrize(
    ("variant", "fen", "moves"),
    [
        ("frisian", "W:WK46:BK4", 2),
        ("frysk", "W:WK46,K47:BK4", 7),
        ("killer", "W:WK46,K47:BK4", 25),
        ("italian", "W:WK29,K30:BK3", 40),
        ("spanish", "W:WK2,K3:BK29", 20),
        ("pool", "W:WK30,K31,K32:BK4", 13),
        ("pool", "W:WK30,K31:BK4", 30),
        ("czech", "W:WK30,K31:BK4", 15),
    ],
)
def test_the_limits_of_the_later_variants(variant, fen, moves):
    assert_drawn_after(Game(variant, fen), 2 * moves, f"{moves} moves each")


def test_repetitions_reach_back_across_sideways_moves_of_turkish_men():
    game = Game("turkish", "W:Wa2,h2:Ba7,h7")
    for move in ["a2-b2", "a7-b7", "b2-a2", "b7-a7"] * 2:
        assert game.outcome() is None
        game.play(move)
    assert game.outcome().termination is Termination.REPETITION


def test_the_same_pieces_with_the_other_side_to_move_are_another_position():
    game = Game("turkish", "W:WKa1,d4:BKh8,e6")
    triangle = ["a1-a2", "h8-h7", "a2-a3", "h7-h8", "a3-a1"]
    for move in [*triangle, "h8-h7", "a1-a2", "h7-h8", "a2-a1"]:
        game.play(move)
    assert [position.cells for position in game.positions].count(game.start.cells) == 3
    assert game.outcome() is None


def test_a_win_on_the_last_allowed_move_stands():
    game = Game("international", "B:WK46,K47:BK16")
    for move in ["16-11", "47-42", "11-6", "42-48", "6-1", "48-43", "1-6", "43-49", "6-28"]:
        game.play(move)
    assert game.outcome() is None
    game.play("46x23")
    assert game.outcome().winner is Side.WHITE
