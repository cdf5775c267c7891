"""SPSA against a made-up game whose best constants are known."""

import random

import pytest

from crownhead.engine import get_variant
from crownhead.lab.match.errors import MatchError
from crownhead.lab.tuning import as_option, parse_constants

VARIANT = get_variant("international")
BEST = {"threat_margin": 90, "probcut_depth": 7, "razoring_margin": 60}


def elo(values):
    return -sum(200 * (values[name] / best - 1) ** 2 for name, best in BEST.items())


def test_noisy_games_lead_to_the_best_values():
    chance, spsa = random.Random(1), parse_constants(BEST, VARIANT, 10_000, 0.005)
    for _ in range(spsa.pairs):
        tried = spsa.perturb(chance)
        winning = 1 / (1 + 10 ** ((elo(tried.minus) - elo(tried.plus)) / 400))
        spsa.learn(tried, sum(1 if chance.random() < winning else -1 for _ in range(2)))
    assert spsa.values == pytest.approx(BEST, rel=0.2)


def test_no_engine_is_given_a_value_that_it_would_refuse():
    chance = random.Random(1)
    spsa = parse_constants(["probcut_share:90:30", "aspiration_window:1"], VARIANT, 100, 1)
    for _ in range(spsa.pairs):
        spsa.learn(tried := spsa.perturb(chance), 2)
        assert all(0 <= each["probcut_share"] <= 90 and each["aspiration_window"] > 0 for each in tried[1:])
    assert as_option({"a": 1.6, "b": 3}) == "a:2,b:3"


@pytest.mark.parametrize(("variant", "start"), [("international", 0), ("turkish", 2)])
def test_a_constant_starts_from_the_variants_own_value(variant, start):
    spsa = parse_constants(["late_pruning_depth"], get_variant(variant), 10, 1)
    assert spsa.values == {"late_pruning_depth": start}


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["margin"], "not a constant"),
        (["probcut_depth", "probcut_depth"], "twice"),
        *(([f"threat_margin:{rest}"], "NAME:START:STEP") for rest in ("x", "2000", "5:0", "5:nan", "5:1:1")),
    ],
)
def test_a_bad_constant_is_named(texts, cause):
    with pytest.raises(MatchError, match=cause):
        parse_constants(texts, VARIANT, 10, 1)
