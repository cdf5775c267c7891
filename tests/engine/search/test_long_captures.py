"""The search among Turkish kings with millions of routes, or over a thousand captures."""

import pytest

from crownhead.engine import CrownheadError, Game, Limit
from crownhead.engine.kernels.state import MAX_MOVES
from crownhead.engine.search.driver.worker import Worker
from tests.support.cases import MANY_CAPTURES

pytestmark = pytest.mark.kernels

# Black has no capture, and most of its moves leave White's kings a long walk.
LONG_REPLIES = "B:WKa8,Kh8,Ka1,Kh1:BKf8,Kd7,Kg7,Kb6,Kf6,Ka5,Kc5,Ke5,Kh5,Kd4,Kb3,Ke3,Kg3,Kc2,Kf2,Kd1"


def test_every_one_of_a_thousand_captures_is_searched(mind):
    game = Game("turkish", MANY_CAPTURES)
    mind.think(game, Limit(depth=1), multipv=2000)
    assert {info.pv[0] for info in mind.infos} == set(game.legal_moves())


def test_long_walks_do_not_keep_the_first_iteration_from_stopping(mind):
    game, jumps = Game("turkish", LONG_REPLIES), []
    for limit in (Limit(depth=1), Limit(nodes=1)):
        assert mind.think(game, limit).move in game.legal_moves()
        jumps.append(int(mind.thinker._workers[0]["long_walk_jumps"]))
    assert 10 * jumps[1] < jumps[0]


def test_a_search_that_outgrows_the_move_buffer_is_refused(mind, monkeypatch):
    deepen = Worker.deepen

    def with_a_full_buffer(worker, *arguments):
        worker["frames"][1]["first_move"] = MAX_MOVES
        return deepen(worker, *arguments)

    game = Game("turkish", LONG_REPLIES)
    with monkeypatch.context() as patch, pytest.raises(CrownheadError, match="more than 100,000 moves"):
        patch.setattr(Worker, "deepen", with_a_full_buffer)
        mind.think(game, Limit(depth=1))
    assert mind.think(game, Limit(nodes=1)).move in game.legal_moves()
