"""The tables against published counts, and against the plain rules."""

import random
from collections import Counter

import numpy as np
import pytest

from crownhead.engine import VARIANTS, DrawRules, Game, Termination, get_variant
from crownhead.engine.constants import WIN
from crownhead.engine.endgames.building.solver import Solver, load_solver
from crownhead.engine.endgames.ending import endings
from crownhead.engine.endgames.files import Table
from crownhead.engine.kernels.endgames import length_of
from crownhead.engine.rules import FIRST_FIVE
from crownhead.engine.search.driver.prober import Prober
from crownhead.lab.benchmarks.oracle import random_position, sign, with_plies_left
from tests.support.endgames import ending, shipped_oracle

pytestmark = pytest.mark.kernels

each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
each_rule_set = pytest.mark.parametrize("rules", DrawRules)
AMERICAN, RUSSIAN = get_variant("american"), get_variant("russian")


@pytest.fixture(autouse=True)
def solver():
    load_solver()


def entries(table):
    return table.palette[table.codes] if len(table.palette) else table.codes


def test_american_king_against_king():
    table = Solver(ending(AMERICAN, "1k-1k")).solve([])
    lengths = [length_of.function(entry) for entry in entries(table).tolist()]
    results = Counter("draw" if length < 0 else "win" if length % 2 else "loss" for length in lengths)
    assert (results, max(lengths)) == ({"win": 230, "draw": 654, "loss": 108}, 11)


@pytest.mark.parametrize(
    ("variant", "pieces", "positions"),
    [
        ("american", 2, 3488),
        ("american", 3, 196_032),
        ("international", 2, 8845),
        ("international", 3, 806_300),
    ],
)
def test_every_position_has_one_entry(variant, pieces, positions):
    """Every entry that is wrong is counted, so a table of nothing but wrong ones counts the positions."""
    tables, found = shipped_oracle(get_variant(variant)).library.tables, 0
    for each in (each for each in tables if each.pieces == pieces):
        nonsense = Table(each, np.full(each.entries, 1, np.uint32), np.zeros(0, np.uint32))
        fault = Solver(each).check(nonsense, [tables[successor] for successor in each.successors()])
        found += int(fault.split(" in ")[1].split()[0].replace(",", ""))
    assert found == positions


@each_variant
def test_the_shipped_tables_are_what_the_solver_makes(variant):
    tables = shipped_oracle(variant).library.tables
    assert set(endings(variant, 3)) <= set(tables)
    for each, table in tables.items():
        successors = [tables[successor] for successor in each.successors()]
        if each.entries < 200_000:
            assert np.array_equal(entries(Solver(each).solve(successors)), entries(table)), each.name
        elif each.entries < 700_000 and variant in FIRST_FIVE:
            assert Solver(each).check(table, successors) is None


@each_variant
@each_rule_set
def test_results_follow_from_the_plain_rules_whatever_the_counters(variant, rules):
    oracle, chance, seen = shipped_oracle(variant), random.Random(1), Counter()
    for _ in range(150):
        position = random_position(variant, chance.choice(list(oracle.library.tables)).material, chance)
        game = Game.from_position(position, draw_rules=rules)
        left = chance.choice((1, 2, 3, 4, 6, 9, 14, 200))
        with_plies_left(
            game, lambda rule, left=left: chance.randint(1, 10) if rule.needs_long_diagonal else left
        )
        if not game.outcome():
            assert not oracle.look_ahead_faults(game), (game.fen(), left)
            seen[oracle.result(game)] += 1
    assert min(seen[-1], seen[1]) >= 5
    assert seen[0] >= 5 or variant not in FIRST_FIVE


@each_variant
@each_rule_set
def test_won_positions_are_won_against_perfect_defence(variant, rules):
    oracle, chance = shipped_oracle(variant), random.Random(2)
    materials = [each.material for each in oracle.library.tables]
    for _ in range(15):
        game = oracle.won_game(materials, chance, rules)
        promised = WIN - next(iter(oracle.moves(game).values()))
        assert oracle.defend(game, lambda game: next(iter(oracle.moves(game)))), game.start
        assert game.ply == promised, game.start


@each_rule_set
def test_a_win_is_found_if_it_fits_exactly_and_is_a_draw_with_one_ply_less(rules):
    """Two kings cannot give one up against one, so the whole win runs on one counter."""
    oracle, fen = shipped_oracle(AMERICAN), "W:WK18,K19:BK1"
    game = with_plies_left(Game(AMERICAN, fen, draw_rules=rules), lambda _: 21)
    assert oracle.defend(game, lambda game: next(iter(oracle.moves(game))))
    assert game.ply == 21
    assert oracle.result(with_plies_left(Game(AMERICAN, fen, draw_rules=rules), lambda _: 20)) == 0


@pytest.mark.parametrize("name", ["american", "russian", "turkish"])
def test_wins_with_the_counter_as_late_as_it_can_be_are_still_won(name):
    oracle, chance, detours = shipped_oracle(get_variant(name)), random.Random(3), 0
    materials = [each.material for each in oracle.library.tables if each.pieces > 2 and each.material.kings]
    for _ in range(40):
        game = oracle.won_game(materials, chance)
        quickest = WIN - next(iter(oracle.moves(game).values()))
        next(left for left in range(1, 99) if oracle.result(with_plies_left(game, lambda _, n=left: n)) == 1)
        assert oracle.defend(game, lambda game: next(iter(oracle.moves(game)))), game.start
        detours += game.ply > quickest
    assert detours


def test_the_two_sets_of_draw_rules_can_disagree():
    """A king traps a king in American, but the casual rules have called that a draw by then."""
    oracle, fen = shipped_oracle(AMERICAN), "W:WK18:BK4"
    assert {oracle.result(Game(AMERICAN, side + fen[1:])) for side in "WB"} - {0}
    casual = Game(AMERICAN, fen, draw_rules="casual")
    assert casual.outcome().termination is Termination.DRAW_RULE
    assert set(oracle.moves(casual).values()) == {0}


def test_the_long_diagonal_has_a_counter_of_its_own():
    oracle, chance, cut_short = shipped_oracle(RUSSIAN), random.Random(4), 0
    for _ in range(3000):
        game = Game.from_position(random_position(RUSSIAN, (2, 1, 0, 1), chance))
        fresh = oracle.result(game)
        with_plies_left(game, lambda rule: chance.randint(1, 2) if rule.needs_long_diagonal else 99)
        if oracle.result(game) != fresh:
            assert oracle.result(game) == 0 and not oracle.look_ahead_faults(game), game.fen()
            cut_short += 1
    assert cut_short


def test_a_move_that_repeats_or_lets_the_opponent_repeat_is_a_draw():
    oracle, game = shipped_oracle(AMERICAN), Game(AMERICAN, "B:WK15,K19:BK1")
    for move in ["1-5", "19-24", "5-1", "24-19", "1-5", "19-24", "5-1"]:
        game.play(move)
    assert oracle.moves(game)[game.position.parse_move("24-19")] == 0
    assert oracle.defend(game, lambda game: next(iter(oracle.moves(game))))

    game = Game(AMERICAN, "W:WK15,K19:BK5")
    for move in ["19-24", "5-1", "24-19", "1-5", "19-23", "5-1", "23-18", "1-5", "18-23", "5-1"]:
        game.play(move)
    assert oracle.moves(game)[game.position.parse_move("23-19")] == 0
    assert sign(oracle.moves(Game.from_position(game.position))[game.position.parse_move("23-19")]) == 1


@each_variant
def test_a_line_is_legal_and_as_long_as_its_score_says(variant):
    oracle, chance = shipped_oracle(variant), random.Random(5)
    prober = Prober(oracle.library)
    for _ in range(5):
        start = oracle.won_game([each.material for each in oracle.library.tables], chance)
        for info in prober.moves(start):
            game = start.copy()
            for move in info.pv:
                assert not game.outcome()
                game.play(move)
            if info.score.plies:
                winner = start.turn if info.score.men > 0 else start.turn.opponent
                assert (game.ply, game.outcome().winner) == (info.score.plies, winner)
