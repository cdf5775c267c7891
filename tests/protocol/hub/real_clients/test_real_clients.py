"""Whole games through unmodified third-party clients."""

import sys

import pytest

from tests.support.wine import skip_under_wine

MODES = {
    "standard": ("clock", "ponder"),
    "english": ("ponder", "move-time"),
    "russian": ("move-time", "clock"),
    "brazilian": ("clock", "ponder"),
    "turkish": ("ponder", "move-time"),
}


@pytest.mark.parametrize("variant", MODES)
@pytest.mark.parametrize("colour", [pytest.param("first", marks=pytest.mark.windows), "second"])
def test_pydraughts(play_with, variant, colour):
    mode = MODES[variant][colour == "second"]
    (game,) = play_with(sys.executable, "with_pydraughts.py", f"{variant},{colour},{mode}")
    assert game["lowest clock"] > 0
    assert (game["hits"] > 0 and game["misses"] > 0) == (mode == "ponder")


@pytest.mark.parametrize(
    "game", ["frisian,first", "frysk!,second", "breakthrough,second", "antidraughts,first", "italian,second"]
)
def test_pydraughts_in_its_other_variants(play_with, game):
    (report,) = play_with(sys.executable, "with_pydraughts.py", f"{game},nodes")
    assert len(report["positions"]) > 10


@pytest.mark.parametrize("game", ["standard,first", "russian,second", "brazilian,first"])
def test_pydraughts_as_lidraughts_bot_sets_it_up(play_with, python_with, game):
    (game,) = play_with(python_with("pydraughts==0.5.7"), "with_pydraughts.py", f"{game},bot")
    assert game["lowest clock"] > 0
    assert game["hits"] > 0


def test_py_draughts(play_with, python_with):
    skip_under_wine("its pydantic needs bcryptprimitives.dll, which Wine 8 lacks")
    assert len(play_with(python_with("py-draughts==1.10.1"), "with_py_draughts.py")) == 2
