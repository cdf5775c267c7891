"""The grammar, as the standard gives it and as files really are."""

import gc
import io
import tracemalloc

import pytest

from crownhead.engine import Position
from crownhead.engine.rules import numbered
from crownhead.protocol import parse_pdn, read_pdn

OPENING = "1. 32-28 19-23 2. 28x19 14x23"


def only(text, variant=None):
    [game] = parse_pdn(text, variant)
    assert game.error is None
    return game


def moves_of(line):
    return numbered(line.start, [step.move for step in line.moves], 0)


@pytest.mark.parametrize(
    "text",
    [
        OPENING,
        "32-28 19-23 28x19 14x23",
        "01.32-28 19-23 02.28:19 14:23 *",
        "1. 32 - 28 1... 19- 23 2. 28 x19 2. ... 14x 23",
        "1 32-28 19-23\n2 28x19 14x23",
        "1. 32–28, 19—23, 2. 28×19 2… 14Х23",
        "1.\u00a032-28\t19-\r\n23\r2. 28x19 14x23\x1a",
        "% exported\n1. 32-28 19-23 % 2. 33-29\n2. 28x19 14x23",
        "1. 32-28!? 19-23(?) $14 2. 28x19* 14x23*",
        '[GameType "20,W,10,10,N1,0"][FEN ""]' + OPENING,
        '[gametype "International"] {the rules} [Fen "W:W31-50:B1-20."]' + OPENING,
        '/FEN "W:W31-50:B1-20"/ ' + OPENING,
        OPENING + " 2-0 * ",
    ],
)
def test_spellings_of_one_game(text):
    game = only(text)
    assert (game.start, moves_of(game), game.warnings) == (Position.start(), OPENING, [])


@pytest.mark.parametrize(
    "text", ["1. c3d4 f6e5 2. d4f6", "1. С3-D4 f6-е5 2. d4хf6", "1. 22-18 11-15 2. 18x11"]
)
def test_spellings_of_algebraic_moves(text):
    assert moves_of(only(text, "russian")) == "1. c3-d4 f6-e5 2. d4:f6"


def test_notes_go_with_the_move_before_them():
    game = only("{start} 1. 32-28! $3 $140 {one\r\nmore} {two} 19-23(!?) 2. 28x19* 14x23 1-1 {agreed}")
    assert game.comment == "start"
    assert [(step.strength, step.nags, step.comment) for step in game.moves] == [
        ("!", [3, 140], "one\nmore two"),
        ("(!?)", [], ""),
        ("", [7], ""),
        ("", [], "agreed"),
    ]


def test_nested_variations():
    game = only("1. 32-28 19-23 ({or} 17-21 2. 37-32 (2. 31-26 0-2) 21-26) (1... 20-25) 2. 28x19")
    first, second = game.moves[1].variations
    assert (first.start, first.comment) == (Position.start().play("32-28"), "or")
    assert [len(line.moves) for line in (game, first, second)] == [3, 3, 1]
    [inner] = first.moves[1].variations
    assert (moves_of(inner), inner.moves[0].comment) == ("1. 31-26", "0-2")


def test_a_variation_that_follows_its_move_or_comes_before_it():
    game = only("(1. 33-29) 1. 32-28 (1... 17-21) 19-23")
    assert [moves_of(line) for line in game.moves[0].variations] == ["1. 33-29", "1. 32-28 17-21"]


def test_a_setup_in_mid_game_and_in_a_variation():
    game = only('1. 32-28 (/FEN "W:WK46:B1"/ 46-5) /FEN "W:W28:B1"/ {reset} 1. 28-22', "international")
    assert game.moves[0].variations[0].start.fen() == "W:WK46:B1"
    [rest] = game.setups
    assert (rest.start.fen(), rest.comment, moves_of(rest)) == ("W:W28:B1", "reset", "1. 28-22")
    assert game.to_game().ply == 1


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'[Event "a \"b\" \\ c"]', 'a "b" \\ c'),
        ('[Event "a {b} [c] (d) % e"]', "a {b} [c] (d) % e"),
        ('[Event "two\nlines"]', "two\nlines"),
        ('[Event "the "big" one"]', 'the "big" one'),
        (r'[Event "C:\new\games\"]', "C:\\new\\games\\"),
        ("[ event  “typeset” ]", "typeset"),
    ],
)
def test_tag_values(written, value):
    assert only(f'{written}\n[Round "1"]\n{OPENING}').tags == {"Event": value, "Round": "1"}


@pytest.mark.parametrize(
    ("written", "result"),
    [(r, r) for r in ("1-0", "0-1", "1/2-1/2", "2-0", "1-1", "0-2", "0-0")]
    + [("½–½", "1/2-1/2"), ("2 - 0", "2-0")],
)
def test_a_result_ends_a_game(written, result):
    first, second = parse_pdn(f"32-28 {written} 33-29")
    assert (first.tags, len(first.moves), len(second.moves)) == ({"Result": result}, 1, 1)


def test_a_move_that_starts_like_a_result():
    assert moves_of(only('[FEN "W:WK1:B5"] 1. 1-18 1-1', "international")) == "1. 1-18"


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"] 32-28 [Event "b"] 33-29',
        '[Event "a"]\n[Site "s"]\n[Event "b"]\n33-29',
        '[Event "a"]\n\n[Event "b"]',
        "1. 32-28* 1. 33-29",
        "1. 32-28 19-23\n1. 33-29 17-22",
    ],
)
def test_games_are_told_apart_without_a_separator(text):
    assert [game.error for game in parse_pdn(text)] == [None, None]


def test_text_between_games_is_kept_as_a_comment():
    first, second = parse_pdn(
        'Club night 1-3\n[Round "1"] 32-28 *\n{second}\n[Round "2"] 33-29 *\n\nThe end\n'
    )
    assert (first.comment, first.warnings) == (
        "Club night 1-3",
        ["line 1: 'Club night 1-3' is not PDN: read as a comment"],
    )
    assert (second.comment, second.moves[0].comment, second.line_number) == ("second", "The end", 4)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('[Event "forfeit"]\n1. 1-0', "line 2: the last move number has no move"),
        ('[Result "2-0"] 32-28 0-2', "ends with 0-2, but its Result tag says '2-0'"),
        ('[Event "a"][Round "1"][Round "2"] 32-28', "a second Round tag says '2'"),
        ('[GameType "20"][FEN "?:W28:B1"]', "does not say whose turn it is"),
        ('[FEN "W:W1,18:B12"] 0-1', "the white man on 1 stands on its own crowning row: read as a king"),
        ('[FEN "W:WK4:B13,32,37,20"] 4x15 37-41', "4x15 is ambiguous: read as 4x27x38x15"),
        ('[FEN "W:WK4:B13,32,37,20"] 4x15 2-0', "which is a guess, as no move follows"),
        ('[FEN "W:WK4:B13,32,37,20"] 4x15 32-38', "4x15 is ambiguous: read as 4x31x42x15"),
    ],
)
def test_assumptions_are_reported(text, warning):
    assert warning in only(text).warnings[0]


def test_the_first_move_settles_an_open_turn():
    game = only('[GameType "20"][FEN "?:W28:B1"] 1-7')
    assert (game.start.fen(), game.warnings) == ("B:W28:B1", [])


def test_a_path_a_binary_file_and_a_text_file(tmp_path):
    path = tmp_path / "game.pdn"
    path.write_text(OPENING)
    for source in (path, str(path), io.BytesIO(OPENING.encode()), io.StringIO(OPENING)):
        assert list(read_pdn(source)) == [only(OPENING)]


class Endless:
    def __init__(self, game):
        self.block = (game * 10).encode()

    def read(self, size):
        return self.block


@pytest.mark.parametrize(
    "game", ['[Site "{}"]\n1. c3-d4 *\n', '[Site "{}"] 32-28 * '], ids=["doubtful", "one line"]
)
def test_memory_does_not_grow_with_the_file(game):
    games = read_pdn(Endless(game.format("x" * 5000)))

    def held_after(count):
        for _ in range(count):
            assert next(games).error is None
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = held_after(100), held_after(400)
    finally:
        tracemalloc.stop()
    assert late < early + 300_000, "the 400 games are 2 MB of text"
