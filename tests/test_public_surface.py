"""A program written against a release keeps working. The record is never edited to make a test pass."""

import json
from pathlib import Path

import click
import pytest

import crownhead.engine
from crownhead.cli import main
from crownhead.engine import Game
from tests.support import surface

RELEASED = json.loads(Path(__file__).with_name("public-surface-0.1.0.json").read_text(encoding="utf-8"))
PRESENT = {
    "library": surface.library,
    "commands": surface.commands,
    "hub options": surface.hub_options,
    "tuning": lambda: surface.tuning(list(RELEASED["tuning"])),
}


def breaks(part):
    return list(surface.breaks(RELEASED[part], PRESENT[part]()))


@pytest.mark.parametrize("part", RELEASED)
def test_all_that_was_released_is_still_there(part):
    assert breaks(part) == []


def test_a_lost_name_and_a_lost_method_are_noticed(monkeypatch):
    monkeypatch.setattr(crownhead.engine, "__all__", set(crownhead.engine.__all__) - {"VERSION"})
    monkeypatch.delattr(Game, "undo")
    assert breaks("library") == [
        "crownhead.engine.VERSION is gone",
        "crownhead.engine.Game > members > undo is gone",
    ]


def test_a_renamed_flag_is_noticed(monkeypatch):
    flag = next(each for each in main.get_command(None, "match").params if "--games" in each.opts)
    monkeypatch.setattr(flag, "opts", ["--rounds"])
    assert breaks("commands") == ["crownhead match > arguments > --games is gone"]


def test_an_unknown_tuning_name_is_noticed():
    assert list(surface.breaks({"no_such": [1]}, surface.tuning(["no_such"]))) == ["no_such has lost 1"]


@pytest.mark.parametrize(
    ("function", "is_break"),
    [
        (lambda a, b=1, *, c=2: 0, False),
        (lambda a=0, b=1, c=2, d=3, **more: 0, False),
        (lambda a, b=1: 0, True),
        (lambda z, b=1, *, c=2: 0, True),
        (lambda a, d=0, b=1, *, c=2: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, /, b=1, *, c=2: 0, True),
        (lambda a, b=5, *, c=2: 0, True),
        (lambda a, b, *, c=2: 0, True),
        (lambda a, b=1, *, c=2, d: 0, True),
    ],
)
def test_which_changes_to_a_function_are_breaks(function, is_break):
    old = surface.describe_member(lambda a, b=1, *, c=2: 0)
    assert any(surface.breaks(old, surface.describe_member(function))) == is_break


@pytest.mark.parametrize(
    ("change", "is_break"),
    [
        ({"type": click.IntRange(0, 20)}, False),
        ({"type": int}, False),
        ({"multiple": False, "help": "Other words."}, False),
        ({"type": click.IntRange(1, 8)}, True),
        ({"type": click.IntRange(2, 9)}, True),
        ({"default": 4}, True),
        ({"required": True}, True),
        ({"nargs": 2, "default": (3, 3)}, True),
    ],
)
def test_which_changes_to_a_flag_are_breaks(change, is_break):
    def command(**changes):
        flag = click.Option(["--n"], **{"type": click.IntRange(1, 9), "default": 3} | changes)
        return surface.commands(click.Command("c", params=[flag]))

    assert any(surface.breaks(command(), command(**change))) == is_break


@pytest.mark.parametrize(
    ("change", "is_break"),
    [({"max": 512}, False), ({"max": 8}, True), ({"type": "real"}, True), ({"value": "2"}, True)],
)
def test_which_changes_to_a_hub_option_are_breaks(change, is_break):
    old = RELEASED["hub options"]["threads"]
    assert any(surface.breaks(old, old | change)) == is_break
