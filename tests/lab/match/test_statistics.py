import itertools
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crownhead.lab.match.statistics import Sprt, estimate, ratings

PAIRS = st.lists(st.sampled_from([0, 0, 1, 2, 7, 300, 100_000]), min_size=5, max_size=5).filter(any)


# The four results below are fastchess's for the same counts.
def test_elo_and_normalised_elo():
    found = estimate([34, 54, 63, 64, 75])
    measured = (found.elo, found.margin, found.normalised, found.normalised_margin)
    assert measured == pytest.approx((55.58, 27.65, 57.94, 28.28), abs=0.01)


def test_superiority():
    found = estimate([332, 433, 498, 333, 334])
    assert (found.elo, found.margin, 100 * found.superiority) == pytest.approx((-8.64, 10.33, 5.05), abs=0.01)


@pytest.mark.parametrize(
    ("sprt", "pairs", "ratio", "verdict"),
    [
        (Sprt(0, 2, normalised=True), [365, 16618, 36229, 16974, 390], 2.25, None),
        (Sprt(0.5, 2.5), [223, 9863, 21279, 10037, 246], -3.07, "H0"),
    ],
)
def test_the_likelihood_ratio(sprt, pairs, ratio, verdict):
    assert sprt.ratio(pairs) == pytest.approx(ratio, abs=0.01)
    assert sprt.verdict(pairs) == verdict


def test_no_pairs_say_nothing():
    assert estimate([0] * 5) is None
    assert Sprt().ratio([0] * 5) == 0


def test_all_draws_are_level_but_not_certain():
    few, many = estimate([0, 0, 5, 0, 0]), estimate([0, 0, 500, 0, 0])
    assert (few.elo, few.superiority) == (0, 0.5)
    assert few.low < many.low < 0 < many.high < few.high < math.inf


def test_all_wins_have_a_finite_elo_and_no_upper_bound():
    few, many = estimate([0, 0, 0, 0, 5]), estimate([0, 0, 0, 0, 500])
    assert 0 < few.low < few.elo < many.elo < few.high == math.inf
    assert few.elo > estimate([0, 0, 0, 1, 4]).elo


@pytest.mark.parametrize("normalised", [False, True])
@pytest.mark.parametrize(("cell", "verdict"), [(0, "H0"), (2, "H0"), (4, "H1")])
def test_one_sided_results_end_the_test_but_not_at_once(normalised, cell, verdict):
    sprt = Sprt(normalised=normalised)
    assert [sprt.verdict([count * (i == cell) for i in range(5)]) for count in (3, 20_000)] == [None, verdict]


@given(PAIRS)
def test_the_other_side_sees_the_mirror_image(pairs):
    ours, theirs = estimate(pairs), estimate(pairs[::-1])
    assert math.isfinite(ours.elo) and ours.low < ours.elo < ours.high
    assert (ours.elo, ours.low, ours.superiority) == pytest.approx(
        (-theirs.elo, -theirs.high, 1 - theirs.superiority), abs=1e-6
    )


@given(PAIRS, st.booleans(), st.sampled_from([(0, 5), (-5, 0), (0, 100), (-200, 200)]))
def test_the_ratio_mirrors_too(pairs, normalised, bounds):
    ours = Sprt(*bounds, normalised=normalised).ratio(pairs)
    theirs = Sprt(-bounds[1], -bounds[0], normalised=normalised).ratio(pairs[::-1])
    assert ours == pytest.approx(-theirs, rel=1e-3, abs=1e-3)


def test_two_engines_are_rated_as_their_match_is():
    found, (first, second) = estimate([34, 54, 63, 64, 75]), ratings(2, {(0, 1): [34, 54, 63, 64, 75]})
    assert first.elo - second.elo == pytest.approx(found.elo)
    assert first.high - first.low == pytest.approx(found.margin, rel=0.01)


def test_the_intervals_of_ratings_hold_the_truth_nineteen_times_in_twenty():
    truth, chance, held = [-120, 0, 20, 100], random.Random(1), 0
    for _ in range(150):
        results = {}
        for a, b in itertools.combinations(range(4), 2):
            score, pairs = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)), [0] * 5
            for _ in range(40):
                pairs[sum(chance.random() < score for _ in range(4))] += 1
            results[a, b] = pairs
        held += sum(each.low < elo < each.high for each, elo in zip(ratings(4, results), truth, strict=True))
    assert 0.92 < held / 600 < 0.98


def test_perfect_scores_get_finite_ratings_and_a_missing_pairing_none():
    sweep = [0, 0, 0, 0, 5000]
    elos = [each.elo for each in ratings(3, {(0, 1): sweep, (0, 2): sweep, (1, 2): sweep})]
    assert 3000 > elos[0] > elos[1] > elos[2] > -3000
    assert ratings(3, {(0, 1): sweep, (0, 2): sweep, (1, 2): [0] * 5}) is None
