"""A search in slices is the same search, wherever the slices end."""

import pytest

from crownhead.engine import VARIANTS, Game, Limit
from crownhead.engine.search import SearchControl, Settings
from crownhead.engine.search.driver import Thinker, worker
from tests.support.thinking import without_time

pytestmark = pytest.mark.kernels


def searched(game, limit, *, sliced, **options):
    infos, settings = [], Settings(table_bits=16, book=False, **options)
    thinking = Thinker(sliced=sliced).think_in_steps(game, limit, settings, SearchControl(), infos.append)
    steps = len(list(thinking))
    return [(*without_time(info), info.mean_depth) for info in infos], steps


def assert_same_in_slices(monkeypatch, nodes, game, limit, **options):
    whole, _ = searched(game, limit, sliced=False, **options)
    monkeypatch.setattr(worker, "_FIRST_SLICE_NODES", nodes)
    monkeypatch.setattr(worker, "_resized", lambda nodes, seconds: nodes)
    in_slices, steps = searched(game, limit, sliced=True, **options)
    assert in_slices == whole
    assert steps > whole[-1][2] / nodes / 4 > 5


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_every_line_and_node_count_is_the_same(monkeypatch, variant):
    assert_same_in_slices(monkeypatch, 23, Game(variant), Limit(nodes=60_000), multipv=2, endgame_pieces=0)


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_iterations_that_stay_in_the_kernel_are_the_same(monkeypatch, variant):
    assert_same_in_slices(monkeypatch, 23, Game(variant), Limit(nodes=30_000), endgame_pieces=0)


def test_a_slice_may_end_at_every_node(monkeypatch):
    assert_same_in_slices(monkeypatch, 1, Game("american"), Limit(depth=12))


@pytest.mark.parametrize("fen", ["W:WK1,K2,31:BK46,K47,20", "W:WK1,K2:BK46"])
def test_endings_with_tables_and_draw_rules_are_the_same(monkeypatch, fen):
    assert_same_in_slices(monkeypatch, 7, Game(fen=fen), Limit(depth=9), multipv=3)
