"""Ahead, the engine trades down. Behind, it avoids trades."""

import pytest

from crownhead.engine import get_variant
from crownhead.lab.benchmarks.trades import trades_made


@pytest.mark.parametrize("variant", ["american", "international"])
def test_hard_trades_more_often_ahead_than_behind(variant):
    """In these two the networks alone hardly care."""
    made = trades_made(get_variant(variant), 250)
    assert made["ahead"] > 1.2 * made["behind"] > 0
