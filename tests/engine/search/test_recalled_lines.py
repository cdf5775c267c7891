"""A search that meets the best line of a deeper one takes its word, and still shows the line."""

import random

import pytest

from crownhead.engine import VARIANTS, Game, Limit

pytestmark = pytest.mark.kernels


def only_moves(variant):
    """Games whose mover has no choice, so that no other line can look better to a shallow search."""
    chance = random.Random(1)
    for _ in range(50):
        game = Game(variant)
        while len(game.legal_moves()) > 1:
            game.play(chance.choice(game.legal_moves()))
        yield game


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_a_deeper_line_comes_back_without_being_searched(mind, variant):
    for game in only_moves(variant):
        mind.thinker.new_game()
        fresh, deep, again = (mind.think(game, Limit(depth=depth)).info for depth in (4, 9, 4))
        if deep.score.men and not deep.score.is_decisive:
            break
    else:
        pytest.fail("no game has an ordinary score")
    assert again.nodes < fresh.nodes
    assert (again.score, again.pv[:5]) == (deep.score, deep.pv[:5])
    for move in again.pv:
        assert move in game.legal_moves()
        game.play(move)
