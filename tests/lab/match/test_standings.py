import json
import re

import pytest

from crownhead.engine import Side
from crownhead.lab.match import summary
from crownhead.lab.match.report import report_page
from crownhead.lab.match.standings import Standings
from crownhead.lab.match.statistics import Sprt
from tests.support.matches import record, settings

WHITE, BLACK = Side


def standings_of(records, *engines, **changes):
    standings = Standings(settings(*engines, **changes))
    for each in records:
        standings.add(each)
    return standings


def test_games_that_end_out_of_order_find_their_pairs():
    standings = standings_of(
        [record(4, BLACK), record(1, WHITE), record(5, BLACK), record(2), record(3, WHITE)], games=6
    )
    first, second = standings.entrants
    assert (summary.record_text(first.overall), first.overall.pairs) == ("3-1-1", [0, 0, 0, 1, 1])
    assert (summary.record_text(second.overall), second.overall.pairs) == ("1-1-3", [1, 1, 0, 0, 0])
    assert first.effort.seconds_a_move == pytest.approx((3 * 0.5 + 2 * 1.5) / 50)
    assert (first.effort.mean_depth, standings.finished) == (8, False)


def test_json_counts_the_forfeits_in_the_first_engines_games():
    records = [record(number, WHITE, "crash") for number in range(1, 7)]
    result = summary.standings_json(standings_of(records, "name=A", "name=B", "name=C"))
    assert (result["wins"], result["losses"], result["forfeits"], len(result["forfeited_games"])) == (
        2,
        2,
        4,
        6,
    )
    assert [engine["forfeits"] for engine in result["engines"]] == [2, 2, 2]


@pytest.mark.parametrize("sprt", [None, Sprt(), Sprt(normalised=True)])
@pytest.mark.parametrize("games", [1, 2, 700])
@pytest.mark.parametrize("winners", [(None, None), (BLACK, WHITE), (WHITE, BLACK)])
def test_one_sided_results_give_sane_output(sprt, games, winners):
    standings = standings_of([record(n, winners[n % 2]) for n in range(1, games + 1)], games=700, sprt=sprt)
    json.dumps(summary.standings_json(standings), allow_nan=False)
    charts = re.findall("<svg.*?</svg>", report_page(standings, {}))
    assert len(charts) == (0 if games == 1 else 2 if sprt else 1)
    assert not re.search("nan|inf", "".join(charts))


def test_the_report_stands_alone_and_keeps_names_as_text():
    name = "<script>alert(1)</script>"
    standings = standings_of([record(1, WHITE, "crash", name), record(2)], f"name={name}", "name=B")
    page = report_page(standings, standings.settings.flags())
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|<link|<img|src=|url\(|https?:", page)
    assert ">100.0</td>" in page  # Each engine's time a move.
