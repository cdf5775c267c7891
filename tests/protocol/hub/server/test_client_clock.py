"""What is charged to the engine's clock, with made-up times."""

import time

import pytest

from crownhead.engine import Limit
from crownhead.protocol.hub.server.client_clock import ClientClock
from crownhead.protocol.hub.server.level_lines import after_loading
from crownhead.protocol.hub.server.search_queue import PendingSearch


@pytest.fixture
def handle(monkeypatch):
    clock = ClientClock()

    def handle(received, finished):
        clock.line_begun(received)
        monkeypatch.setattr(time, "perf_counter", lambda: finished)
        clock.line_ended()
        return clock

    return handle


def test_reading_a_long_game_counts(handle):
    handle(10, 10.3)
    handle(10.001, 10.3)
    assert handle(10.002, 10.3).started == 10


def test_a_person_typing_does_not(handle):
    handle(10, 10.3)
    assert handle(14, 14).started == 14


def test_waiting_behind_a_search_does_not(handle):
    handle(10, 15).freed()
    assert handle(11, 15.2).started == 15


def test_work_that_the_client_waited_for_does_not(handle):
    handle(10, 10.3).answered()
    assert handle(10.301, 10.301).started == 10.301


def test_loading_comes_off_the_limit_but_leaves_time_for_a_move():
    assert after_loading(Limit(time=60, move_time=2), 0.5) == Limit(time=59.5, move_time=1.5)
    assert after_loading(Limit(move_time=0.5), 0.7) == Limit(move_time=0.1)
    assert after_loading(Limit(move_time=0.02), 0.7) == Limit(move_time=0.02)


def test_a_hit_before_the_ponder_search_begins_starts_the_clock(monkeypatch):
    search = PendingSearch(10, pondering=True)
    monkeypatch.setattr(time, "perf_counter", lambda: 12)
    search.control.ponder_hit()
    search.begin(11, infinite=False)
    assert (search.control.started, search.control.pondered) == (12, 0)
