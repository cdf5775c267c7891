import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from crownhead.gui_adapters.saving.collection import Collection
from crownhead.lab.database import catalogue, cutting
from crownhead.protocol import read_pdn
from tests.gui_adapters.support import answer, begin, play, poll_until

GAME = '[Black "{}"] [White "{}"] [Date "{}"] [GameType "21"]\n{}\n\n'.format
GAMES = (
    GAME("Wyllie", "Hay", 1850, "11-15 23-19 9-14 22-17 1-0")
    + GAME("Hay", "Wyllie", 1841, "11-15 22-18 15x22 0-1")
    + GAME("Wyllie", "Áron", 1860, "9-14 23-19 11-15 27-23 1/2-1/2")
    + GAME("Hay", "Áron", 1845, "10-14 *")
)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club.pdn").write_text(GAMES, encoding="utf-8")
    return tmp_path / "club.pdn"


@pytest.fixture
def session(open_session, path):
    session = begin(open_session(), two_players=True)
    session.send("open_file", path=str(path))
    return session


def moves(session):
    return [move.text for move in session.snapshot().moves.items]


def listed(session, command="search_games", **arguments):
    session.send(command, **arguments)
    poll_until(session, lambda: not session.snapshot().game_list.reading)
    return [row.number for row in session.snapshot().game_list.rows]


def explored(session):
    poll_until(session, lambda: not session.snapshot().explorer.busy)
    return {row.move: row for row in session.snapshot().explorer.moves}


def played(session):
    return {move: row.games for move, row in explored(session).items() if row.games}


def test_preparing_against_a_player(session):
    assert listed(session, query="black:wyllie") == [1, 3]
    session.send("explore_list")
    assert played(session) == {"11-15": 1, "9-14": 1} and explored(session)["9-14"].value
    play(session, "11-15 23-19 9-14")
    shown = session.snapshot().explorer
    assert shown.summary == "Wyllie as Black: 2 games here, of 4 in club.pdn."
    assert (shown.total.black_wins, shown.total.draws, shown.total.score) == (1, 1, "75%")
    assert [(each.game.number, each.move) for each in shown.games] == [(3, "27-23"), (1, "22-17")]

    session.send("open_explored", number=3)
    poll_until(session, lambda: session.snapshot().study.place == "Found game 1 of 2")
    assert not session.snapshot().question and moves(session)[0] == "9-14" and "22-17" in played(session)
    session.send("next_game")
    assert moves(session)[-1] == "22-17" and "27-23" in played(session)
    session.send("go_back")
    assert moves(session) == ["11-15", "23-19", "9-14"]
    assert listed(session, "list_explored") == [3, 1]


@pytest.mark.parametrize(
    ("query", "player", "years", "moves_played"),
    [
        ("wyllie", "wyllie", "", {"11-15": 2, "9-14": 1}),
        ("1845 aron", "aron", "1845", {"10-14": 1}),
    ],
)
def test_plain_words_of_a_search_go_into_the_filter(session, query, player, years, moves_played):
    listed(session, query=query)
    session.send("explore_list")
    assert played(session) == moves_played
    shown = session.snapshot().explorer.filter
    assert (shown.player, shown.years) == (player, years)


@pytest.mark.parametrize(
    ("query", "whole"),
    [
        ("wyllie 1840-1860 result:draw", True),
        ("11-15 23-19", False),
        ("pieces:B15", False),
        ("material:12-12", False),
        ("white:hay black:wyllie", False),
        ("nobody", False),
    ],
)
def test_it_says_when_its_filter_cannot_hold_the_whole_search(session, query, whole):
    listed(session, query=query)
    session.send("explore_list")
    assert ("left out" not in session.snapshot().status) == whole


def test_a_game_just_added_has_neighbours_once_its_file_is_read(session, path, monkeypatch):
    session.send("open_game", number=1)
    with monkeypatch.context() as slow:
        slow.setattr(Collection, "read_on", lambda *_: None)
        session.send("add_to_file", path=str(path))
        session.send("previous_game")
    assert session.snapshot().status == "The file is still being read."
    poll_until(session, lambda: session.snapshot().can("previous_game"))
    session.send("previous_game")
    assert moves(session) == ["10-14"]


def test_a_filter_narrows_the_games_and_a_bad_one_says_why(session):
    session.send("explore_list")
    session.send("filter_explorer", player="aron", years="1846-")
    assert played(session) == {"9-14": 1}
    session.send("filter_explorer", years="18")
    assert "not a year" in session.snapshot().explorer.summary and not played(session)


def test_with_no_games_it_shows_the_book_and_then_the_tables(open_session):
    session = begin(open_session(), two_players=True)
    session.send("toggle_explorer")
    assert explored(session)["11-15"].value and session.snapshot().explorer.value_heading == "Book"
    begin(session, fen="W:WK10,K19:BK1", two_players=True)
    verdicts = {move: row.value for move, row in explored(session).items()}
    assert len(verdicts) == 8 and verdicts["10-6"] == "Draw" and verdicts["19-15"].startswith("W in")


def test_my_games_take_in_one_that_has_just_ended(open_session):
    session = begin(open_session(), two_players=True)
    for count in (1, 2):
        play(session, "11-15").send("resign", ask=False)
        begin(session, two_players=True)
        if count == 1:
            session.send("explore_my_games")
        poll_until(session, lambda count=count: played(session) == {"11-15": count})


def test_the_search_is_sorted_kept_followed_and_exported(session, path):
    listed(session, query="player:hay")
    assert listed(session, "sort_games", by="year") == [2, 4, 1]
    session.send("open_game", number=4)
    session.send("next_game")
    assert session.snapshot().study.place == "Found game 3 of 3" and not session.snapshot().can("next_game")
    assert listed(session, "list_games") == [2, 4, 1] and session.snapshot().game_list.query == "player:hay"
    session.send("export_games", path=str(out := path.with_name("out.pdn")))
    poll_until(session, lambda: "3 games exported" in session.snapshot().status)
    assert [game.tags["Date"] for game in read_pdn(out)] == ["1841", "1845", "1850"]
    session.send("export_games", path=str(path))
    answer(session)
    poll_until(session, lambda: session.snapshot().question)
    assert path.read_text(encoding="utf-8") == GAMES


def test_a_game_opens_where_it_shows_the_pattern(session):
    assert listed(session, query="pieces:W19:B14,15") == [1, 3]
    session.send("open_game", number=3)
    session.send("list_games")
    terms = session.snapshot().game_list.board_terms
    assert terms["material"] == "material:12m-12m" and listed(session, query=terms["pieces"]) == [1, 3]


def test_saving_one_game_reads_only_its_part_again(session, path, monkeypatch):
    jobs, read_part = [], catalogue.read_part
    monkeypatch.setattr(catalogue, "read_part", lambda job: jobs.append(job) or read_part(job))
    monkeypatch.setattr(cutting, "SMALLEST_PART", 500)
    (large := path.with_name("large.pdn")).write_text(GAMES * 20, encoding="utf-8")
    session.send("open_file", path=str(large), number=41)
    poll_until(session, lambda: (study := session.snapshot().study) and study.place == "Game 41 of 80")
    assert len(jobs) > 8
    jobs.clear()
    play(session, "12-16").send("save_game")
    session.send("next_game")
    poll_until(session, lambda: session.snapshot().study.place == "Game 42 of 80")
    assert len(jobs) == 1 and moves(session) == ["11-15", "22-18", "15x22"]


def test_next_follows_the_search_while_a_saved_game_is_being_taken_in(session, monkeypatch):
    assert listed(session, query="black:wyllie") == [1, 3]
    session.send("open_game", number=1)
    with monkeypatch.context() as patch:
        patch.setattr(Collection, "read_on", lambda *_: None)
        session.send("set_comment", text="Mine")
        session.send("save_game")
        session.poll()
        session.send("next_game")
    poll_until(session, lambda: session.snapshot().study.place == "Found game 2 of 2")
    assert not session.snapshot().game_list


def test_a_game_of_a_folder_is_saved_in_its_own_file(session, path):
    other = Path(shutil.copy(path, path.with_name("other.pdn")))
    session.send("open_file", path=str(path.parent), number=5)
    session.send("set_comment", text="Mine")
    session.send("save_game")
    assert next(read_pdn(other)).comment == "Mine" and path.read_text(encoding="utf-8") == GAMES
    assert session.snapshot().study.place == "Game 5 of 8"


def test_recent_files_are_kept_but_not_shown_to_a_page(open_session, home, path):
    shutil.copy(Path(__file__).parents[1] / "saving/samples/recent-v1.json", home / "recent.json")
    (first := open_session()).start(path)
    first.send("open_file", path=str(path.with_name("none.pdn")))
    (later := open_session()).start()
    assert later.snapshot().recent_files == (str(path), "/games/club.pdn", "/games/base")
    (page := open_session()).start(own_files=False)
    assert page.snapshot().recent_files == ()


def test_a_board_starts_without_numpy_or_sqlite():
    script = (
        "import sys, crownhead.gui_adapters.session; sys.exit(bool({'numpy', 'sqlite3'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-P", "-c", script], check=False).returncode == 0
