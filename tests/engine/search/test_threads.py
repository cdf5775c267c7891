"""How several threads share one search."""

import math

import pytest

from crownhead.engine import Game, Limit, compiler
from crownhead.engine.constants import DECISIVE, WIN
from crownhead.engine.kernels.claims import CLAIMS_BYTES, SCORE_MASK
from crownhead.engine.kernels.endgames import MISSING
from crownhead.engine.kernels.state import CROWNS_SHIFT, RANK_SHIFT, TAKEN_SHIFT
from crownhead.engine.search.control import SearchControl
from crownhead.engine.search.driver import UNLIMITED, Transpositions, Worker
from crownhead.engine.search.driver.deepening import Deepening, Plan
from crownhead.engine.search.driver.worker import load_search
from crownhead.engine.search.steps import finish
from crownhead.engine.search.time_allocation import Budget
from tests.engine.kernels.probes import claim_listed, release_listed, score_of_listed
from tests.engine.search.test_search import ENOUGH, follow
from tests.support.networks import seeded_network
from tests.support.waiting import wait_until

pytestmark = pytest.mark.kernels

TASK, OTHER_TASK = 0x1234_5678_9ABC_DEF1, 0x0FED_CBA9_8765_4321


def team(game, size):
    load_search()
    table, workers = Transpositions(14), [Worker(game.variant) for _ in range(size)]
    for worker in workers:
        worker.use_network(seeded_network(game.variant, 1))
        worker.use_table(table)
        worker.set_root(game)
    return workers


def stopped_at_once(workers, lines=1):
    """The leader makes one iteration, and the helpers keep what they have."""
    control = SearchControl()
    control.stop()
    plan = Plan(Budget(math.inf, math.inf), depth=1, lines=lines)
    return finish(Deepening(workers, plan, control, lambda _: None).run())


def test_every_thread_searches_and_they_share_one_table(mind):
    game, control = Game(), SearchControl()
    search = mind.begin(game, Limit(infinite=True), control=control, threads=3)
    try:
        wait_until(lambda: mind.infos and all(worker.nodes > 20_000 for worker in mind.thinker._workers))
    finally:
        control.stop()
    decision = search.result(60)
    follow(game.position, decision.info.pv)
    assert decision.info.nodes > 60_000
    assert [worker["table"] for worker in mind.thinker._workers] == [mind.thinker._table.address] * 3


def test_threads_share_a_node_limit_and_find_the_same_win(mind):
    assert mind.think(Game(), Limit(nodes=40_000), threads=4).info.nodes < 41_000
    assert mind.think(Game("american", "W:WK15,K32:BK4"), ENOUGH, threads=4).info.score.plies == 3


@pytest.mark.parametrize("limit", [Limit(depth=12), Limit(nodes=200_000)])
def test_threads_leave_no_open_claim_and_report_the_move_that_they_play(mind, limit):
    decision = mind.think(Game(), limit, threads=3)
    claims = mind.thinker._table._words[-CLAIMS_BYTES // 8 :]
    assert claims.any()
    assert (claims[claims != 0] & SCORE_MASK).all()
    assert mind.infos[-1].pv == decision.info.pv
    assert decision.info.depth <= (limit.depth or math.inf)


def test_a_claimed_move_waits_until_it_is_released_or_the_last():
    compiler.load(claim_listed, release_listed)
    first, second, third = workers = team(Game(), 3)
    for worker in workers:
        worker["moves"][:3] = [rank << RANK_SHIFT | rank for rank in (1, 3, 2)]
    assert claim_listed(first.address, TASK, 0, 3) == 0
    assert claim_listed(second.address, TASK, 0, 3) == 1
    assert claim_listed(second.address, TASK, 1, 3) == 2
    assert claim_listed(second.address, TASK, 2, 3) == 0
    assert claim_listed(third.address, OTHER_TASK, 0, 3) == 0
    release_listed(second.address, TASK, 1, 1, 0)
    assert claim_listed(third.address, TASK, 0, 3) == 2


@pytest.mark.parametrize(
    ("score", "alpha", "aborted", "left"),
    [
        (0, 0, False, 0),
        (-WIN, 5, False, WIN),
        (7, 9, False, -7),
        (1, 0, False, MISSING),
        (0, 0, True, MISSING),
    ],
)
def test_only_a_finished_move_that_failed_low_leaves_its_score(score, alpha, aborted, left):
    compiler.load(claim_listed, release_listed, score_of_listed)
    first, second = team(Game(), 2)
    first["moves"][0] = second["moves"][0] = 1
    claim_listed(first.address, TASK, 0, 1)
    assert score_of_listed(second.address, TASK, 0) == MISSING
    first.aborted = aborted
    release_listed(first.address, TASK, 0, score, alpha)
    claim_listed(second.address, TASK, 0, 1)
    assert score_of_listed(second.address, TASK, 0) == left
    assert score_of_listed(second.address, OTHER_TASK, 0) == MISSING


def test_captures_with_the_same_ends_keep_their_scores_apart():
    compiler.load(release_listed, score_of_listed)
    (worker,) = team(Game(), 1)
    worker["taken"][1:4] = 0b011, 0b011, 0b110
    worker["moves"][:4] = [1 | slot << TAKEN_SHIFT for slot in (1, 2, 3, 1)]
    worker["moves"][3] |= 1 << CROWNS_SHIFT
    release_listed(worker.address, TASK, 0, -3, 0)
    assert [score_of_listed(worker.address, TASK, index) for index in range(4)] == [3, 3, MISSING, MISSING]


def test_a_helper_that_got_further_gives_the_only_line_but_not_one_of_several():
    _, helper = workers = team(Game(), 2)
    helper.deepen(8, 0)
    assert stopped_at_once(workers) == [helper.line_so_far()]
    assert [line.depth for line in stopped_at_once(workers, lines=2)] == [1, 1]


def test_a_deeper_line_replaces_neither_a_proven_win_nor_a_tie_break():
    for fen, score in ("W:W28,33:B23", 50), ("W:W31,32:B1,2", 0):
        _, helper = workers = team(Game(fen=fen), 2)
        helper.deepen(1, 0, 2, UNLIMITED)
        helper["best_depth"], helper["best_score"], helper.met_draw_rule = 9, score, True
        (line,) = stopped_at_once(workers)
        assert line.depth == 1
        assert (line.score >= DECISIVE) == bool(score)


def test_a_leader_that_broke_a_tie_keeps_its_line():
    leader, helper = workers = team(Game(), 2)
    helper.deepen(8, 0)
    leader.root_is_drawn = True
    assert [line.depth for line in stopped_at_once(workers)] == [1]
