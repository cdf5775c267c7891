"""Each level's behaviour, and `seed`."""

import math

import pytest

from crownhead.engine import Game, Limit
from crownhead.engine.search import LEVELS, PLAYING_LEVELS, SKILLS, Settings
from crownhead.engine.search.driver.deepening import Deepening
from crownhead.lab.benchmarks.movers import mover
from tests.support.thinking import without_time

SEEDS = range(1, 301)
MIDDLE_GAME = "W:W26,30,36,38,41,42,43,44,45,47:B1,5,6,8,11,12,13,14,19,27"


@pytest.fixture
def plans(monkeypatch):
    """The plan of each search, which is then stopped at once."""
    seen, begin = [], Deepening.__init__

    def note(self, workers, plan, control, *more):
        seen.append(plan)
        control.stop()
        begin(self, workers, plan, control, *more)

    monkeypatch.setattr(Deepening, "__init__", note)
    return seen


def best_moves(mind, game, depth, lines=1):
    mind.think(game, Limit(depth=depth), level="hard", multipv=lines)
    return {info.pv[0]: info.score.men for info in mind.infos[-lines:]}


def self_play(mind, plies=16, **options):
    game = Game("american")
    while game.ply < plies and not game.outcome():
        game.play(mind.think(game, **options).move)
    return game.moves


@pytest.mark.parametrize(("level", "depth"), [("beginner", 1), ("easy", 2), ("medium", 4), ("hard", 6)])
def test_depths(mind, level, depth):
    game = Game(fen=MIDDLE_GAME)
    assert mind.think(game, Limit(depth=20, move_time=100), level=level, threads=2).info.depth == depth
    assert mind.think(game, Limit(depth=1), level=level).info.depth == 1


@pytest.mark.parametrize(
    ("level", "limit", "seconds"),
    [
        ("expert", Limit(), 0.9),
        ("expert", Limit(move_time=60), 0.9),
        ("master", Limit(), 3),
        ("master", Limit(time=3600), 3),
        ("master", Limit(move_time=0.5), 0.5),
        ("full", Limit(), 1),
        ("full", Limit(move_time=60), 60),
        ("full", Limit(depth=30), math.inf),
        ("full", Limit(nodes=10**9), math.inf),
        ("expert", Limit(infinite=True), math.inf),
    ],
)
def test_times(mind, plans, level, limit, seconds):
    mind.think(Game(fen=MIDDLE_GAME), limit, level=level, move_overhead=0)
    assert [plan.budget.most for plan in plans] == [seconds]


@pytest.mark.parametrize("level", ["beginner", "medium", "expert"])
def test_analysis_is_always_full_strength(mind, level):
    game, limit = Game(), Limit(nodes=5000)
    full = without_time(mind.think(game, limit, analysis=True).info)
    for seed in range(1, 9):
        assert without_time(mind.think(game, limit, level=level, seed=seed, analysis=True).info) == full


@pytest.mark.parametrize(("level", "depth", "share"), [("beginner", 1, 0.5), ("easy", 2, 0.3)])
def test_how_often_a_move_is_random(mind, level, depth, share):
    game = Game(fen=MIDDLE_GAME)
    (best,) = best_moves(mind, game, depth)
    moves = [mind.think(game, level=level, seed=seed).move for seed in SEEDS]
    expected = share * (1 - 1 / len(game.legal_moves()))
    assert sum(move != best for move in moves) / len(moves) == pytest.approx(expected, rel=0.25)
    assert len(set(moves)) >= len(game.legal_moves()) * share


def test_hard_leaves_nothing_to_chance(mind):
    game = Game(fen=MIDDLE_GAME)
    assert len({mind.think(game, level="hard", seed=seed).move for seed in range(1, 30)}) == 1


def test_medium_slips_now_and_then_and_only_a_little(mind):
    game = Game(fen=MIDDLE_GAME)
    scores = best_moves(mind, game, 4, lines=3)
    best = next(iter(scores))
    moves = [mind.think(game, level="medium", seed=seed, multipv=3).move for seed in SEEDS]
    slips = [move for move in moves if move != best]
    assert 0.05 < len(slips) / len(moves) < 0.25
    assert all(max(scores.values()) - scores[move] <= 1 for move in slips)


def test_medium_never_slips_out_of_a_win(mind):
    game = Game("american", "W:WK15,K32:BK4")
    assert {mind.think(game, level="medium", seed=seed).info.score.plies for seed in range(1, 60)} == {3}


@pytest.mark.parametrize("level", ["beginner", "easy", "medium"])
def test_a_seed_repeats_a_game_and_other_seeds_do_not(mind, level):
    first = self_play(mind, level=level, seed=7)
    assert len({self_play(mind, 8, level=level, seed=seed) for seed in range(1, 11)}) > 5
    assert len({self_play(mind, level=level) for _ in range(5)}) > 1
    assert self_play(mind, level=level, seed=7) == first


@pytest.mark.parametrize("level", ["beginner", "medium", "hard"])
@pytest.mark.parametrize("limit", [Limit(), Limit(time=600)])
def test_a_hint_does_not_lend_its_strength_to_a_level(mind, level, limit):
    game = Game(fen=MIDDLE_GAME)
    alone = without_time(mind.think(game, limit, level=level, seed=3).info)
    mind.think(game, Limit(depth=12), analysis=True)
    assert without_time(mind.think(game, limit, level=level, seed=3).info) == alone


@pytest.mark.parametrize("with_history", [True, False])
def test_medium_varies_its_opening_among_near_equal_moves(mind, with_history):
    game = Game()
    game.play("32-28")
    game = game if with_history else Game.from_position(game.position)
    scores = best_moves(mind, game, 4, lines=3)
    moves = [mind.think(game, level="medium", seed=seed).move for seed in range(1, 61)]
    assert set(moves) == {move for move, men in scores.items() if men >= max(scores.values()) - 0.15}
    assert max(map(moves.count, scores)) < 40


def test_asking_for_more_lines_does_not_widen_the_choice_of_opening(mind):
    game = Game()
    moves = {mind.think(game, level="medium", seed=seed, multipv=9).move for seed in range(1, 60)}
    assert 1 < len(moves) <= 3


def test_the_named_levels_are_points_on_the_ladder():
    assert [level.skill for level in SKILLS] == list(range(1, 21))
    assert [level.name for level in PLAYING_LEVELS] == [
        "beginner",
        "easy",
        "medium",
        "hard",
        "expert",
        "master",
    ]
    assert not any(level.random_share for level in SKILLS[LEVELS["easy"].skill :])


def test_above_easy_a_level_varies_its_moves_but_takes_a_win(mind):
    def moves(game):
        settings = (Settings(level=SKILLS[9], seed=seed, table_bits=16) for seed in range(1, 40))
        return {mover(mind.thinker, each, Limit())(game) for each in settings}

    assert 1 < len(moves(Game(fen=MIDDLE_GAME))) <= 6
    assert {move.target for move in moves(Game("american", "W:WK15,K32:BK4"))} == {11}
