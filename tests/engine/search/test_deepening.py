"""What a search that hurries does between its iterations, and what it has when it is stopped in one."""

from itertools import pairwise

import pytest

from crownhead.engine import Game, Limit
from crownhead.engine.search.driver import Worker

pytestmark = pytest.mark.kernels


def test_a_short_search_stays_in_the_kernel_and_is_reported_once(mind, monkeypatch):
    calls, deepen = [], Worker.deepen
    monkeypatch.setattr(Worker, "deepen", lambda *arguments: calls.append(arguments) or deepen(*arguments))
    info = mind.think(Game(), Limit(nodes=50_000)).info
    assert 2 * len(calls) < info.depth
    assert mind.infos == [info]


@pytest.mark.parametrize("depth", [1, 2, 7])
def test_it_still_ends_at_its_depth(mind, depth):
    hurried = mind.think(Game(), Limit(depth=depth, nodes=10**9)).info
    mind.thinker.new_game()
    watched = mind.think(Game(), Limit(depth=depth)).info
    assert (hurried.depth, hurried.nodes, hurried.pv) == (depth, watched.nodes, watched.pv)


@pytest.mark.parametrize("variant", ["international", "killer", "losing"])
def test_a_best_move_that_has_just_failed_high_keeps_its_ponder_move(mind, variant):
    decisions = [mind.think(Game(variant), Limit(nodes=nodes)) for nodes in range(500, 12_000, 250)]
    kept = [later for earlier, later in pairwise(decisions) if earlier.ponder and earlier.move == later.move]
    assert kept
    assert all(decision.ponder for decision in kept)
