"""The engine under a referee that calls no draw."""

import random

import pytest

from crownhead.engine import Game, Limit, get_variant
from crownhead.engine.rules import FIRST_FIVE
from crownhead.lab.benchmarks.oracle import random_position, sign, with_plies_left
from crownhead.lab.benchmarks.playing_on import afresh, holds, quiet_games, wins
from tests.support.endgames import shipped_oracle
from tests.support.thinking import INSTALLED, installed

pytestmark = pytest.mark.kernels

EACH_VARIANT = pytest.mark.parametrize("variant", FIRST_FIVE, ids=lambda variant: variant.name)
LONG_DIAGONAL = "B:WK1,K2:BK46"
NO_TABLES = INSTALLED | {"endgame_pieces": 0}


@EACH_VARIANT
@pytest.mark.parametrize("rules", ["official", "casual"])
def test_drawn_endings_are_held_past_every_limit(mind, variant, rules):
    oracle, play = shipped_oracle(variant), installed(mind, "full", Limit(depth=3))
    for game in quiet_games(oracle, 0, 4, random.Random(1), rules):
        assert holds(oracle, game, play), game.start.fen()


@EACH_VARIANT
@pytest.mark.parametrize("rules", ["official", "casual"])
@pytest.mark.parametrize("left", [0, 1, 4])
def test_won_endings_are_won_on_a_spent_counter(mind, variant, rules, left):
    oracle, play = shipped_oracle(variant), installed(mind, "full", Limit(depth=3))
    for game in quiet_games(oracle, 1, 4, random.Random(2), rules):
        assert wins(oracle, with_plies_left(game, lambda _: left), play), game.start.fen()


@pytest.mark.parametrize("options", [INSTALLED, NO_TABLES, NO_TABLES | {"threads": 2}])
@pytest.mark.parametrize("limit", [Limit(depth=6), Limit(nodes=3000)])
def test_a_lone_king_holds_the_long_diagonal(mind, options, limit):
    oracle = shipped_oracle(get_variant("international"))
    game = Game("international", LONG_DIAGONAL)
    assert holds(oracle, game, lambda game: mind.think(game, limit, **options).move)


@pytest.mark.parametrize("left", [0, 1, 2, 3])
@pytest.mark.parametrize("tables", [0, 8])
def test_no_king_is_given_away_beyond_the_tables(mind, left, tables):
    """A draw by rule needs no table, so even tables that are too small must not answer such a root."""
    variant, chance, tried = get_variant("international"), random.Random(3), 0
    for _ in range(30):
        game = Game.from_position(random_position(variant, (0, 3, 0, 3), chance))
        if (
            game.position.must_capture()
            or abs(mind.think(game, Limit(depth=4), **NO_TABLES).info.score.men) > 1
        ):
            continue
        with_plies_left(game, lambda _: left)
        decision = mind.think(game, Limit(depth=4), **INSTALLED | {"endgame_pieces": tables})
        game.play(decision.move)
        assert mind.think(afresh(game), Limit(depth=3), **NO_TABLES).info.score.men < 1.5, game.start.fen()
        tried += 1
    assert tried >= 5


@pytest.mark.parametrize("options", [INSTALLED, NO_TABLES])
def test_the_score_follows_the_rules_while_the_move_wins(mind, options):
    game = with_plies_left(Game("american", "W:WK15:BK4"), lambda _: 1)
    decision = mind.think(game, Limit(depth=10), **options)
    assert (decision.move.target, decision.info.score.men) == (11, 0)


@pytest.mark.parametrize("options", [INSTALLED, NO_TABLES])
def test_a_win_inside_the_limit_is_reported(mind, options):
    game = with_plies_left(Game("american", "W:WK15:BK4"), lambda _: 3)
    assert mind.think(game, Limit(depth=6), **options).info.score.plies == 3


def test_a_losing_repetition_is_not_preferred_to_a_true_draw(mind):
    oracle, chance, tried = shipped_oracle(get_variant("international")), random.Random(4), 0
    for _ in range(80):
        game = Game.from_position(
            random_position(oracle.library.variant, (0, 2, 0, 1), chance), draw_rules="casual"
        )
        if game.position.must_capture():
            continue
        results = {move: sign(score) for move, score in oracle.moves(game).items()}
        if set(results.values()) != {0, -1}:
            continue
        losing = game.position.play(next(move for move, result in results.items() if result < 0))
        game._occurrences[losing] = 2
        assert results[mind.think(game, Limit(depth=4), **INSTALLED).move] == 0
        tried += 1
    assert tried >= 5
