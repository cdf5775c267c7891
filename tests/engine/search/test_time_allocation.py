import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead.engine import Limit
from crownhead.engine.search.settings import Settings
from crownhead.engine.search.time_allocation import budget, patience

seconds = st.floats(0, 0.1, allow_subnormal=False) | st.floats(0.1, 10**6)
limits = st.builds(
    Limit,
    move_time=st.none() | seconds,
    time=st.none() | seconds | st.floats(-10, 0),
    increment=st.just(0.0) | seconds,
    moves=st.none() | st.integers(1, 200),
)


@given(limits, st.floats(0, 5), st.none() | st.floats(0.1, 5))
@settings(max_examples=400)
def test_no_limit_is_ever_exceeded(limit, overhead, level_seconds):
    allowed = budget(limit, Settings(move_overhead=overhead), level_seconds)
    assert allowed.usual >= 0
    assert 0 <= allowed.most <= (level_seconds or math.inf)
    answered = allowed.most + overhead
    if limit.move_time is not None:
        assert allowed.most <= limit.move_time
        assert answered <= limit.move_time + 1e-9 or limit.move_time < 2 * overhead
    if limit.time is not None:
        assert allowed.most <= max(limit.time + limit.increment, 0)
        assert answered <= limit.time or limit.time <= 2 * overhead


def test_the_increment_is_spent_early_only_when_nothing_else_is_left():
    """Some clients add it only after the move."""
    assert 0 < budget(Limit(time=1, increment=100), Settings(), None).most < 1
    assert 1 < budget(Limit(time=0, increment=100), Settings(), None).most < 100


@pytest.mark.parametrize(
    ("time", "increment", "moves"), [(60, 0, None), (30, 0, 40), (2, 0.4, None), (1, 0, 1), (5400, 30, 50)]
)
def test_a_clock_lasts_when_every_move_is_slow_and_costs_the_whole_overhead(time, increment, moves):
    options = Settings(move_overhead=0.3)
    for made in range(moves or 55):
        limit = Limit(time=time, increment=increment, moves=moves and moves - made)
        allowed = budget(limit, options, None)
        time -= min(2 * allowed.usual, allowed.most) + options.move_overhead
        assert time > 0, made
        time += increment


def test_a_move_time_is_used_in_full():
    assert budget(Limit(move_time=2), Settings(move_overhead=0.25), None) == (math.inf, 1.75)


def test_more_time_or_fewer_moves_mean_longer_thought():
    def usual(**limit):
        return budget(Limit(**limit), Settings(), None).usual

    assert 0 < usual(time=10) < usual(time=60) < usual(time=60, increment=1)
    assert usual(time=60, moves=30) < usual(time=60, moves=3)


def test_a_change_of_mind_or_a_falling_score_earns_more_time():
    assert 0 < patience(20, 0) < patience(0, 0) < patience(0, 50)
