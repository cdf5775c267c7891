"""Endings by name, and the shipped tables."""

from functools import cache

from crownhead.engine.endgames.ending import endings
from crownhead.engine.endgames.library import Library
from crownhead.lab.benchmarks.oracle import Oracle


def ending(variant, name):
    return next(each for each in endings(variant, 8) if each.name == name)


@cache
def shipped_oracle(variant):
    """Tests have an empty data folder, so these are the shipped tables."""
    return Oracle(Library.open(variant))
