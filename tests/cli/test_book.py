"""`crownhead book build` as a real process, and the engine playing from its book over Hub."""

import signal
import subprocess
import sys

import pytest

from crownhead.engine import Game, Limit, Position
from crownhead.engine.book import Book
from crownhead.protocol import HubEngine
from tests.support.commands import CROWNHEAD, run
from tests.support.networks import network_file
from tests.support.waiting import wait_until

START = Position.start("american")
GAMES = """
[GameType "21"] 1. 11-15 23-19 2. 8-11 22-17 *
[GameType "21"] 1. 11-15 23-19 2. 9-14 *
[GameType "21"] 1. 12-16 24-20 2. 16-19 *
[GameType "21"] 1. 9-14 22-19 *
[GameType "20"] 1. 32-28 *
[GameType "21"] [FEN "W:W22:B1"] 1... 22-18 *
"""


def arguments(path, *more, variant="american"):
    return ["book", "build", "--variant", variant, "--out", path, "--nodes", 20_000, *more]


def playable(path, moves=""):
    position = START
    for move in moves.split():
        position = position.play(move)
    return {position.notation(each.move) for each in Book.read(path).page(position).playable()}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_sigterm_saves_the_book_even_in_a_background_job(tmp_path):
    path = tmp_path / "book"
    with subprocess.Popen(
        [*CROWNHEAD, *map(str, arguments(path, "--positions", 100_000))],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
    ) as process:
        try:
            wait_until(lambda: path.exists() or process.poll() is not None, 240)
            process.terminate()
            said = process.communicate(timeout=60)[0]
        finally:
            process.kill()
    assert process.returncode == 130 and f"Stopped at {len(Book.read(path)):,} positions" in said


def test_a_killed_build_resumes_and_the_engine_plays_from_it(tmp_path):
    path = tmp_path / "my [own] book"
    with subprocess.Popen([*CROWNHEAD, *map(str, arguments(path, "--positions", 100_000))]) as process:
        try:
            wait_until(lambda: path.exists() or process.poll() is not None, 240)
        finally:
            process.kill()
    size = len(Book.read(path))
    done = run(*arguments(path, "--positions", size + 12, "--workers", 2))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"Resuming {path} at {size:,} positions")
    book, game = Book.read(path), Game("american")
    assert len(book) == size + 12

    scores = {each.move: each.score / 100 for each in book.page(START).moves}
    with HubEngine(options={"book-file": str(path), "book-ply": 2, "book-margin": 100}) as engine:
        decisions = [engine.play(game, Limit(depth=1)) for _ in range(30)]
        assert len({decision.move for decision in decisions}) > 1
        assert all(each.info.score.men == scores[each.move] for each in decisions)
        assert engine.analyse(game, Limit(depth=1)).result().info.nodes > 0
        engine.configure({"book": False})
        assert engine.play(game, Limit(depth=1)).info.nodes > 0


def test_a_book_from_games_plays_their_moves_and_takes_more_games(tmp_path):
    path, games = tmp_path / "book", tmp_path / "games.pdn"
    games.write_text(GAMES)
    network = ["--network", network_file(START.variant, tmp_path)]
    done = run(*arguments(path, games, *network))
    assert done.returncode == 0
    assert "game 4: error" in done.stderr
    assert "Games used: 3. With an error: 1. Not from this start: 2." in done.stderr
    assert len(Book.read(path)) == 6
    assert (playable(path), playable(path, "11-15 23-19")) == ({"11-15", "12-16"}, {"8-11", "9-14"})
    assert playable(path, "12-16 24-20") == set(), "16-19 gives a man away"

    assert run(*arguments(path, "-", *network), stdin="1. 9-14 22-18 *").returncode == 0
    assert (playable(path), playable(path, "9-14")) == ({"11-15", "12-16", "9-14"}, {"22-18"})


def test_the_most_played_positions_come_first(tmp_path):
    run(*arguments(tmp_path / "book", "-", "--positions", 2), stdin=GAMES)
    book = Book.read(tmp_path / "book")
    assert [bool(book.page(START.play(move))) for move in ("11-15", "12-16")] == [True, False]


@pytest.mark.parametrize(
    ("content", "more", "cause"),
    [
        (GAMES.encode(), [], "not a Crownhead book"),
        (Book.of(Game().variant, {}, {}).to_bytes(), [], "for International, not American"),
        (None, ["-"], "no game has moves from the American start"),
        (None, ["--network", "absent.network"], "absent.network"),
    ],
    ids=["not a book", "another variant", "no games", "no network"],
)
def test_a_refusal_leaves_the_file_alone(tmp_path, content, more, cause):
    path = tmp_path / "book"
    if content:
        path.write_bytes(content)
    done = run(*arguments(path, *more), stdin='[GameType "20"] 1. 32-28 *')
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    assert (path.read_bytes() if path.exists() else None) == content


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ('GameType "98"', "no game has moves from the International start"),
        ('Variant "Canadian"', "is not one of the rule sets that Crownhead plays; it is left out"),
    ],
)
def test_games_of_other_rules_stay_out_of_a_book(tmp_path, tag, words):
    done = run(*arguments(tmp_path / "book", "-", variant="international"), stdin=f"[{tag}] 1. 32-28 *")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert words in done.stderr
