"""Book files, and how the engine plays from them."""

import random
from pathlib import Path

import numpy as np
import pytest

from crownhead.engine import VARIANTS, Game, Limit, Move, Position, get_variant
from crownhead.engine.book import FORMAT, Book, BookMove, Page, book_path
from crownhead.engine.errors import DataFileError
from crownhead.engine.search.control import SearchControl
from crownhead.engine.search.settings import Settings
from tests.support.thinking import without_time
from tests.support.waiting import wait_until

SEEDS = range(1, 41)
DEPTH = 77


def reached(moves, variant="american"):
    game = Game(variant)
    for move in moves.split():
        game.play(move)
    return game


def book_of(lines, variant="american", unplayed=()):
    """`lines` gives, for the moves that lead to each position, its moves' scores."""
    pages = {}
    for moves, scores in lines.items():
        game = reached(moves, variant)
        pages[game.position] = Page(
            game.ply,
            [BookMove(game.position.parse_move(m), n, DEPTH, m not in unplayed) for m, n in scores.items()],
        )
    return Book.of(get_variant(variant), pages, {"by": "a test"})


BOOK = book_of(
    {
        "": {"9-14": 6, "11-15": 10, "10-15": 5, "12-16": -30},
        "11-15": {"22-18": -10, "23-19": -12},
        "11-15 22-18": {"15x22": 10},
        "11-15 22-18 15x22": {"25x18": -10, "26x17": -10},
        "11-15 22-18 15x22 25x18": {"8-11": 10, "12-16": 9},
    }
)


@pytest.fixture
def think(mind, tmp_path):
    path = tmp_path / "mine.book"
    path.write_bytes(BOOK.to_bytes())
    return lambda game, limit=None, **options: mind.think(
        game, limit or Limit(depth=2), **{"book": True, "book_file": path} | options
    )


def choices(think, game, limit=None, **options):
    return {game.position.notation(think(game, limit, seed=seed, **options).move) for seed in SEEDS}


def test_a_book_move_is_reported_with_its_score_and_line(think, mind):
    assert think(reached(""), Limit(depth=3)).info.depth == 3
    decision = think(reached(""), Limit(move_time=60), book_margin=0)
    assert mind.infos == [decision.info]
    assert (decision.info.score.men, decision.info.depth, decision.info.nodes) == (0.1, DEPTH, 0)
    assert decision.info.pv == reached("11-15 22-18 15x22 25x18 8-11").moves
    assert (decision.move, decision.ponder) == decision.info.pv[:2]


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        ("", {}, {"11-15", "9-14"}),
        ("", {"book_margin": 5}, {"11-15", "9-14", "10-15"}),
        ("", {"book_margin": 100}, {"11-15", "9-14", "10-15", "12-16"}),
        ("", {"book_margin": 0}, {"11-15"}),
        ("", {"book_ply": 0}, {"11-15"}),
        ("11-15", {"book_ply": 1}, {"22-18"}),
        ("11-15", {"book_ply": 2}, {"22-18", "23-19"}),
        ("11-15 22-18 15x22", {"book_ply": 0}, {"25x18", "26x17"}),
        ("11-15 22-18 15x22 25x18", {}, {"8-11"}),
        ("11-15 22-18 15x22 25x18", {"book_ply": 5}, {"8-11", "12-16"}),
    ],
)
def test_the_margin_holds_for_the_first_plies_and_equal_moves_always_vary(think, moves, options, expected):
    game = reached(moves)
    assert choices(think, game, **options) == expected
    assert choices(think, Game.from_position(game.position), **options) == expected


def test_a_seed_repeats_the_choice_and_without_one_it_varies(think):
    assert [think(reached(""), seed=s).move for s in SEEDS] == [
        think(reached(""), seed=s).move for s in SEEDS
    ]
    assert len({think(reached("")).move for _ in range(60)}) == 2


def test_with_a_node_limit_only_a_seed_varies_the_choice(think):
    limit = Limit(nodes=100)
    assert len({without_time(think(reached("11-15 22-18 15x22"), limit).info) for _ in range(40)}) == 1
    assert choices(think, reached(""), limit) == {"11-15", "9-14"}


@pytest.mark.parametrize(
    "options",
    [{"book": False}, {"analysis": True}, {"level": "beginner"}, {"level": "easy"}, {"level": "medium"}],
    ids=str,
)
def test_who_searches_in_place_of_the_book(think, options):
    assert think(reached(""), **options).info.nodes > 0


@pytest.mark.parametrize("level", ["hard", "expert", "master", "full"])
def test_who_uses_the_book(think, level):
    assert think(reached(""), level=level).info.nodes == 0


def test_an_infinite_search_and_an_unknown_position_are_searched(think):
    control = SearchControl()
    control.stop()
    assert think(reached(""), Limit(infinite=True), control=control).info.nodes
    assert think(reached("9-13")).info.nodes


def test_several_lines_begin_with_the_one_played(think, mind):
    for seed in range(1, 9):
        decision = think(reached(""), multipv=3, seed=seed)
        assert mind.infos[0] == decision.info
        assert [info.multipv for info in mind.infos] == [1, 2, 3]
        assert [info.score.men for info in mind.infos] == [0.1, 0.06, 0.05]


def test_a_pondered_book_move_waits_for_the_hit(think, mind, tmp_path):
    control = SearchControl(pondering=True)
    search = mind.begin(reached(""), control=control, book=True, book_file=tmp_path / "mine.book")
    try:
        wait_until(lambda: mind.infos)
        with pytest.raises(TimeoutError):
            search.result(0.05)
    finally:
        control.ponder_hit()
    assert search.result(60).info.depth == DEPTH


def test_the_book_never_leads_into_a_repetition():
    there = "a3-a4 h6-h5 a4-b4 h5-g5"
    book = book_of(
        {there: {"b4-a4": 0}, f"{there} b4-a4": {"g5-h5": 0}, "a3-a4 h6-h5": {"c3-c4": 0}}, "turkish"
    )
    advice = [
        book.advise(reached(f"{there} {more}", "turkish"), Settings(), random.Random(1))
        for more in ("", "b4-a4", "b4-a4 g5-h5")
    ]
    assert [len(lines) for lines in advice] == [1, 0, 0]


def test_a_move_from_a_game_is_played_unless_it_is_a_blunder():
    scores = {"11-15": 10, "9-14": -40, "12-16": -41}
    page = book_of({"": scores}, unplayed=["11-15"]).page(reached("").position)
    assert [each.score for each in page.playable()] == [-40]
    blunders = book_of({"": {"11-15": 10, "12-16": -90}}, unplayed=["11-15"])
    assert blunders.advise(reached(""), Settings(), None) == []


def test_an_illegal_move_in_a_file_is_never_played():
    start = Position.start("american")
    book = Book.of(start.variant, {start: Page(0, [BookMove(Move(1, 32), 500, 1)])}, {})
    assert book.advise(reached(""), Settings(), None) == []


def test_captures_with_the_same_ends_and_the_last_square_are_told_apart():
    for position in [Position.from_fen("W:WK4:B13,32,37,20"), Position.from_fen("W:WKa1:BKg1", "turkish")]:
        moves = [BookMove(move, score, 1) for score, move in enumerate(position.legal_moves())]
        assert Book.of(position.variant, {position: Page(3, moves)}, {}).page(position) == Page(3, moves)


def test_a_book_for_another_variant_is_an_error_only_where_it_would_be_used(think):
    with pytest.raises(DataFileError, match=r"mine\.book is a book for American, not Russian"):
        think(Game("russian"))
    assert think(Game("russian"), analysis=True).move


def repacked(header=None, **arrays):
    return FORMAT.pack({"variant": "american", "made": {}} | (header or {}), BOOK.arrays | arrays)


FAULTY = {
    "text": (b"1. 11-15 *", "not a Crownhead book"),
    "cut short": (BOOK.to_bytes()[:-9], "checksum"),
    "newer": (FORMAT._replace(version=FORMAT.version + 1).pack({}, {}), "newer Crownhead"),
    "unknown variant": (repacked({"variant": "canadian"}), "does not have"),
    "no arrays": (FORMAT.pack({"variant": "american", "made": {}}, {}), "do not fit"),
    "a short column": (repacked(scores=BOOK.arrays["scores"][1:]), "do not fit"),
    "another type": (repacked(ends=BOOK.arrays["ends"].astype(np.float32)), "do not fit"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_file_is_named_and_the_engine_goes_on(think, tmp_path, fault):
    content, message = FAULTY[fault]
    (tmp_path / "bad.book").write_bytes(content)
    with pytest.raises(DataFileError, match=rf"bad\.book .*{message}"):
        think(reached(""), book_file=tmp_path / "bad.book")
    assert think(reached("")).info.nodes == 0


def test_format_1_still_opens():
    book = Book.read(Path(__file__).parent / "samples" / "american-v1.book")
    assert (book.variant.name, len(book), book.made) == ("american", 5, {"by": "a test"})
    assert book.best_line(reached("").position) == list(reached("11-15 22-18 15x22 25x18 8-11").moves)
    page = book.page(reached("11-15").position)
    assert (page.ply, [each[1:] for each in page.moves]) == (1, [(-10, 77, True), (-12, 77, True)])


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_games_from_the_start_vary_with_the_shipped_book(mind, variant):
    assert Book.read(book_path(variant, Settings())).variant is variant
    openings = set()
    for seed in range(1, 21):
        game = Game(variant)
        while (decision := mind.think(game, Limit(depth=1), book=True, seed=seed)).info.nodes == 0:
            game.play(decision.move)
        openings.add(game.moves)
    assert len(openings) >= 3
