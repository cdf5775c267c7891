"""The shapes of tables, and what the format assumes of the draw rules."""

import itertools

import pytest

from crownhead.engine import VARIANTS, DrawRules, get_variant
from crownhead.engine.endgames.ending import RULE_SETS, endings
from crownhead.engine.kernels.endgames import MAX_SECTIONS, NEED_MASK, NO_COUNTER
from crownhead.engine.rules.draws import Progress
from crownhead.engine.search.settings import MAX_ENDGAME_PIECES
from tests.support.endgames import ending

each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)


def test_names_and_order():
    names = [each.name for each in endings(get_variant("american"), 3)]
    assert names == ["1k-1k", "1k-1m", "1m-1m", "2k-1k", "1k1m-1k", "2k-1m", "1k1m-1m", "2m-1k", "2m-1m"]


def test_successors():
    found = ending(get_variant("russian"), "1k1m-1m").successors()
    assert {each.name for each in found} == {"2k-1m", "1k1m-1k", "1k-1m", "1m-1m", "1k-1k"}


@each_variant
def test_the_kernels_have_room_for_every_table(variant):
    assert set(RULE_SETS) == set(DrawRules)
    assert sum(len(each.sections) for each in endings(variant, MAX_ENDGAME_PIECES)) < MAX_SECTIONS
    for rules in RULE_SETS:
        assert 8 * len(variant.draws(rules)) <= NO_COUNTER
        assert all(2 * rule.moves <= NEED_MASK for rule in variant.draws(rules))


@each_variant
def test_each_ending_comes_after_its_successors(variant):
    seen = set()
    for each in endings(variant, MAX_ENDGAME_PIECES):
        assert each.successors() <= seen
        seen.add(each)


@each_variant
@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_counter_decides_in_each_ending(variant, rules):
    """The others are no shorter, and restart no less often. A rule that breaks this needs layers."""
    for each in endings(variant, MAX_ENDGAME_PIECES):
        deciding = each.deciding_rule(rules)
        has_men = each.material.men + each.material.other_men > 0
        counting = [rule for rule in each.applying(rules) if rule.moves and not rule.needs_long_diagonal]
        for rule in counting:
            restarts_with_it = Progress.MAN_MOVE in rule.reset_by or deciding.reset_by in rule.reset_by
            assert restarts_with_it or not has_men, (each.name, rule.reason)
        # A counter that runs on through a crowning must have been the deciding one before it too.
        for crowned in (after for after in each.successors() if after.pieces == each.pieces):
            for rule in itertools.filterfalse(lambda rule: rule.reset_by & ~Progress.CAPTURE, counting):
                if rule in crowned.applying(rules):
                    assert rule is deciding is crowned.deciding_rule(rules), (each.name, rule.reason)


@each_variant
def test_only_a_lone_king_has_a_counter_for_the_long_diagonal(variant):
    for each, rules in itertools.product(endings(variant, MAX_ENDGAME_PIECES), RULE_SETS):
        diagonal = [rule for rule in each.applying(rules) if rule.needs_long_diagonal]
        assert len(diagonal) <= 1
        for rule in diagonal:
            assert (each.material[2:], rule.reset_by) == ((0, 1), Progress.CAPTURE)
