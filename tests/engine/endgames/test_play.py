"""The engine in endgames, as it is installed: with the shipped networks and tables alone."""

import random

import pytest

from crownhead.engine import Game, Limit, get_variant
from crownhead.engine.constants import WIN
from crownhead.engine.endgames.building.solver import Solver, load_solver
from crownhead.engine.endgames.library import Library
from crownhead.engine.search.control import SearchControl
from crownhead.engine.search.driver.prober import Prober
from crownhead.lab.benchmarks.oracle import Oracle, random_position, sign, with_plies_left
from tests.support.endgames import ending, shipped_oracle
from tests.support.thinking import INSTALLED, installed
from tests.support.waiting import wait_until

pytestmark = pytest.mark.kernels

AMERICAN = get_variant("american")
DOUBLE_CORNER = "W:WK29,K30:BK1"
THREE_AGAINST_ONE = [(0, 3, 0, 1), (1, 2, 0, 1), (2, 1, 0, 1), (3, 0, 0, 1), (3, 0, 1, 0), (1, 2, 1, 0)]


@pytest.mark.parametrize("rules", ["official", "casual"])
@pytest.mark.parametrize("fen", [DOUBLE_CORNER, "B:WK32:BK3,K4"])
def test_hard_wins_two_kings_against_one_in_the_double_corner(mind, fen, rules):
    assert shipped_oracle(AMERICAN).defend(Game(AMERICAN, fen, draw_rules=rules), installed(mind, "hard"))


@pytest.mark.parametrize("rules", ["official", "casual"])
@pytest.mark.parametrize(
    ("variant", "materials"),
    [("american", [(0, 3, 0, 2)]), ("russian", THREE_AGAINST_ONE), ("brazilian", THREE_AGAINST_ONE)],
)
def test_expert_wins_what_can_be_won(mind, variant, materials, rules):
    oracle, chance = shipped_oracle(get_variant(variant)), random.Random(1)
    for _ in range(10):
        game = oracle.won_game(materials, chance, rules)
        assert oracle.defend(game, installed(mind, "expert")), game.start


def test_expert_wins_four_kings_against_one(mind):
    """No shipped table has these, so the engine defends too. It is held to a fraction of its usual nodes."""
    play = installed(mind, "expert", Limit(nodes=300_000))
    for fen in ["W:WK47,K48,K49,K50:BK5", "W:WK1,K2,K3,K4:BK46"]:
        game = Game("international", fen)
        while not game.outcome():
            game.play(play(game))
        assert game.outcome().winner is game.start.turn


def test_the_root_gives_the_exact_length_with_no_search(mind):
    decision = mind.think(Game(AMERICAN, "W:WK18,K19:BK1"), Limit(depth=1), **INSTALLED)
    assert (decision.info.score.plies, len(decision.info.pv), decision.info.nodes) == (21, 21, 0)
    assert decision.ponder == decision.info.pv[1]


@pytest.mark.parametrize("options", [{"endgame_pieces": 2}, {"endgame_pieces": 0}, {"level": "medium"}])
def test_the_cap_and_the_low_levels_keep_the_tables_out(mind, options):
    game = Game(AMERICAN, DOUBLE_CORNER)
    assert mind.think(game, Limit(depth=4), **INSTALLED).info.score.is_decisive
    assert not mind.think(game, Limit(depth=4), **INSTALLED | options).info.score.is_decisive


def test_a_win_that_the_counter_cuts_short_is_not_reported(mind):
    for left, plies in [(21, 21), (20, None)]:
        game = with_plies_left(Game(AMERICAN, "W:WK18,K19:BK1"), lambda _, left=left: left)
        score = mind.think(game, Limit(depth=4), **INSTALLED).info.score
        assert (score.plies, score.men == 0) == (plies, plies is None)


def test_in_a_drawn_ending_every_line_is_the_tables_and_the_move_holds(mind):
    oracle, chance, mixed = shipped_oracle(get_variant("russian")), random.Random(2), 0
    for _ in range(60):
        game = Game.from_position(random_position(oracle.library.variant, (1, 2, 0, 1), chance))
        if game.outcome() or oracle.result(game):
            continue
        results = {move: sign(score) for move, score in oracle.moves(game).items()}
        assert results[mind.think(game, Limit(depth=3), threads=2, **INSTALLED).move] == 0
        mind.think(game, Limit(depth=2), multipv=99, **INSTALLED)
        assert {info.pv[0]: sign(info.score.men) for info in mind.infos} == results
        mixed += -1 in results.values()
    assert mixed >= 5


def test_the_tree_trades_down_into_a_table(mind):
    """Four kings against three is in no shipped table, but what a trade leaves is."""
    oracle, chance, found = shipped_oracle(AMERICAN), random.Random(3), 0
    for _ in range(60):
        game = Game.from_position(random_position(AMERICAN, (0, 4, 0, 3), chance))
        score = mind.think(game, Limit(depth=4), **INSTALLED).info.score
        if score and score.men > 0 and (score.plies or 0) > 30 and not game.position.must_capture():
            found += 1
            while not game.outcome():
                game.play(mind.think(game, Limit(depth=8), **INSTALLED).move)
            assert game.outcome().winner is game.start.turn and game.ply <= score.plies
    assert found and ending(AMERICAN, "4k-3k") not in oracle.library.tables


def test_the_tree_agrees_with_a_table_that_the_engine_lacks(mind):
    """A proven score from just above the shipped tables must be the true result, and never too quick."""
    load_solver()
    tables = dict(shipped_oracle(AMERICAN).library.tables)
    above = ending(AMERICAN, "2k-1k1m")
    tables[above] = Solver(above).solve([tables[each] for each in above.successors()])
    oracle, chance, proven = Oracle(Library(AMERICAN, tables.values())), random.Random(4), 0
    for _ in range(150):
        game = Game.from_position(random_position(AMERICAN, above.material, chance))
        with_plies_left(game, lambda _: chance.choice((3, 80)))
        if not game.outcome() and (score := mind.think(game, Limit(depth=6), **INSTALLED).info.score).plies:
            truth = max(oracle.moves(game).values())
            assert sign(truth) == sign(score.men) and score.plies >= WIN - abs(truth), game.fen()
            proven += 1
    assert proven >= 20


def test_an_infinite_search_in_the_tables_still_waits_for_stop(mind):
    control = SearchControl()
    search = mind.begin(Game(AMERICAN, DOUBLE_CORNER), Limit(infinite=True), control=control, **INSTALLED)
    try:
        wait_until(lambda: mind.infos)
        with pytest.raises(TimeoutError):
            search.result(0.05)
    finally:
        control.stop()
    assert search.result(60).info.score.is_decisive


def test_a_side_with_no_pieces_or_no_moves_needs_no_table(mind):
    assert mind.think(Game(AMERICAN, "W:WK18:B"), Limit(depth=2), **INSTALLED).info.score.plies == 1
    assert mind.think(Game(AMERICAN, "B:WK18:B"), Limit(depth=2), **INSTALLED).move is None


def test_a_line_that_passes_through_the_root_again_keeps_its_length():
    infos = Prober(Library.open(AMERICAN)).moves(Game(AMERICAN, "W:WK15:BK4"))
    assert [info.score.plies for info in infos] == [3, 7, 7, 7]
