import pytest

from crownhead.lab.match import engine_pool as module
from crownhead.lab.match.engine_pool import EnginePool
from crownhead.lab.match.errors import MatchError
from crownhead.lab.match.players import HubPlayer
from tests.support.matches import settings
from tests.support.mock_engine import mock_spec
from tests.support.waiting import wait_until

pytestmark = pytest.mark.windows


@pytest.fixture
def pool():
    pool = EnginePool()
    yield pool
    pool.close()


def borrowed(pool, *faults):
    match = settings(mock_spec("A", *faults), "")
    with pool.lend(match.engines[0], match) as player:
        return player


def test_an_engine_is_kept_between_games_and_replaced_if_it_dies_there(pool):
    first = borrowed(pool)
    assert borrowed(pool) is first
    first.close()
    assert borrowed(pool).alive


def test_an_engine_that_nobody_asks_for_is_let_go(pool, monkeypatch):
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.1)
    player = borrowed(pool)
    wait_until(lambda: not player.alive)


def test_nothing_runs_once_it_is_closed(pool):
    player = borrowed(pool)
    pool.close()
    assert not player.alive
    with pytest.raises(MatchError, match="stopped"):
        borrowed(pool)


def test_an_engine_without_ping_can_still_play(pool, monkeypatch):
    monkeypatch.setattr(HubPlayer, "_PING_SECONDS", 0.1)
    player = borrowed(pool, "no-pong")
    player.begin(None, None, None)
    assert player.alive
