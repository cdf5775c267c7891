"""The search under each goal and under the limit on slides, against plain minimax."""

import random

import pytest

from crownhead.engine import Game, Limit, Side, get_variant
from crownhead.lab.benchmarks.oracle import random_position
from tests.support.endgames import shipped_oracle
from tests.support.thinking import INSTALLED, installed

pytestmark = pytest.mark.kernels


def ends_within(game, winner, plies):
    """Whether `winner` can force the win in so many plies."""
    if outcome := game.outcome():
        return outcome.winner is winner

    def after(move):
        game.play(move)
        won = ends_within(game, winner, plies - 1)
        game.undo()
        return won

    return plies > 0 and (any if game.turn is winner else all)(map(after, game.legal_moves()))


@pytest.mark.parametrize(
    ("name", "material"),
    [("losing", (2, 0, 1, 1)), ("breakthrough", (2, 0, 2, 0)), ("frisian", (1, 1, 1, 0))],
)
def test_short_wins_and_losses_have_their_true_length(mind, name, material):
    chance, found = random.Random(1), set()
    while len(found) < 3:
        game = Game.from_position(random_position(get_variant(name), material, chance))
        ends = ((side, plies) for plies in range(4) for side in Side if ends_within(game, side, plies))
        winner, plies = next(ends, (None, 0))
        if plies:
            score = mind.think(game, Limit(nodes=30_000)).info.score
            assert (score.plies, score.men > 0) == (plies, winner is game.turn), game.fen()
            found.add((plies, winner is game.turn))


def test_a_side_whose_only_moves_are_barred_loses(mind):
    """White's man is stuck, so its king runs out of slides."""
    game = Game("frisian", "W:WK47,6:B1,K5:+0+247")
    assert ends_within(game, Side.BLACK, 2)
    score = mind.think(game, Limit(depth=3)).info.score
    assert (score.plies, score.men < 0) == (2, True)


def test_the_same_pieces_with_other_slides_are_another_position(mind):
    assert not ends_within(Game("frisian", "W:WK47,6:B1,K5:+0+147"), Side.BLACK, 4)
    scores = [
        mind.think(Game("frisian", f"W:WK47,6:B1,K5:+0+{slides}47"), Limit(depth=10)).info.score.plies
        for slides in (2, 1, 2)
    ]
    assert scores[0] == scores[2] == 2 != scores[1]


def test_a_third_repetition_is_a_proven_draw_while_slides_are_counted(mind):
    game = Game("frisian", "W:WK47,K48,K49,K50,45:BK1,K2,6")
    cycle = ["49-43", "1-7", "50-44", "2-8", "43-49", "7-1", "44-50", "8-2"]
    for move in cycle * 2 + cycle[:1]:
        game.play(move)
    decision = mind.think(game, Limit(depth=4), **INSTALLED)
    assert (str(decision.move), decision.info.score.is_draw) == ("1-7", True)


def test_losing_gives_no_bonus_for_trades(mind):
    game = Game("losing", "W:W31-50:B1-5")
    scores = [mind.think(game, Limit(depth=2), tuning={"trade_bonus": n}).info.score for n in (0, 900)]
    assert scores[0] == scores[1]


@pytest.mark.parametrize(
    ("name", "kings"), [("killer", 2), ("italian", 2), ("frisian", 3), ("frysk", 3), ("pool", 3)]
)
def test_elementary_wins_are_won_out_of_the_box(mind, name, kings):
    oracle, chance = shipped_oracle(get_variant(name)), random.Random(1)
    for _ in range(4):
        game = oracle.won_game([(0, kings, 0, 1)], chance)
        assert oracle.defend(game, installed(mind, "hard")), game.start.fen()
