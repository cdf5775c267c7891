"""Which rules a game is read by."""

import pytest

from crownhead.engine import Game
from crownhead.engine.rules import VARIANTS
from crownhead.protocol import PdnGame, format_pdn, parse_pdn

EITHER = "1. c3-d4 f6-g5 *\n"
RUSSIAN = '[FEN "W:Wh6:Bg7,c5,d2"] 1. h6:e1 *\n'
BRAZILIAN = '[FEN "W:Wh6:Bg7,c5,d2"] 1. h6xf8 d2-e1 *\n'
CZECH = '[FEN "W:Wd4,Kh2:Bc3,h8"] 1. h2-d6 *\n'
DIAGRAM = '[FEN "B:W18,22:B10,11"] *\n'


def readings(text, variant=None):
    games = list(parse_pdn(text, variant))
    assert [game.error for game in games] == [None] * len(games)
    return [(game.variant.name, *(w.partition(", but ")[2] for w in game.warnings)) for game in games]


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_the_tag_comes_before_the_caller(variant):
    game = Game(variant)
    game.play(game.legal_moves()[0])
    assert readings(format_pdn(PdnGame.from_game(game)), "russian") == [(variant.name,)]


@pytest.mark.parametrize(
    ("tags", "name"),
    [
        ('[GameType "20"][Variant "Killer"]', "killer"),
        ('[GameType "20"][Variant "Antidraughts"]', "losing"),
        ('[GameType "40"][Variant "Frysk!"]', "frysk"),
        ('[GameType "24,W,8,8,N1,1"]', "spanish"),
        ('[Variant "Pool checkers"]', "pool"),
        ('[Variant "Brkthru"]', "breakthrough"),
    ],
)
def test_tags_as_others_write_them(tags, name):
    assert readings(f"{tags} *") == [(name,)]


def test_a_stale_variant_tag_does_not_change_the_rules_of_a_saved_game():
    game = PdnGame.from_game(Game())
    game.tags["Variant"] = "Killer"
    assert readings(format_pdn(game)) == [("international",)]


def test_a_file_that_needs_a_rarer_variant_is_read_by_it():
    assert readings(EITHER + CZECH * 4 + EITHER) == [("czech",)] * 6
    assert readings("1. 21-18 10-14 2. 22-19 *\n" * 4) == [("italian",)] * 4
    assert readings(CZECH) == [("czech", "it may be a faulty game of a commoner kind")]


def test_a_faulty_game_among_sound_ones_is_not_excused_by_a_rarer_variant():
    faulty, sound = parse_pdn(CZECH + RUSSIAN)
    assert "you must capture" in str(faulty.error)
    assert (sound.variant.name, sound.warnings) == ("russian", [])


def test_the_caller_or_a_variant_tag_settles_a_doubt():
    assert readings(EITHER, "brazilian") == readings(f'[Variant "Brazilian"] {EITHER}') == [("brazilian",)]


def test_the_caller_is_not_overruled_by_the_moves():
    [game] = parse_pdn("1. 32-28 *", "american")
    assert (game.variant.name, game.error.move) == ("american", "1. 32-28")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1. 32-28 *", "international"),
        ("1. 11-15 *", "american"),
        ("1. a3-a4 *", "turkish"),
        (RUSSIAN, "russian"),
        (BRAZILIAN.replace(" d2-e1", " d2-c1 2. f8xb4"), "brazilian"),
        ('[FEN "W:W45:B1"] *', "international"),
    ],
)
def test_the_moves_decide(text, name):
    assert readings(text) == [(name,)]


def test_an_open_choice_is_reported():
    assert readings(EITHER) == [("russian", "it is also legal as Brazilian")]
    assert readings(DIAGRAM) == [("american", "it is also legal as International")]
    assert readings(DIAGRAM.replace("*", "2-0")) == [("international", "it is also legal as American")]


def test_the_choice_does_not_matter_in_an_empty_game():
    assert readings('[Event "not played"] *') == [("international",)]


def test_earlier_and_later_games_help():
    assert readings(EITHER * 3 + BRAZILIAN + EITHER) == [("brazilian",)] * 5
    assert readings(DIAGRAM + "1. 32-28 *") == [("international",)] * 2


def test_a_mixed_file_leaves_the_choice_open():
    assert readings(RUSSIAN + BRAZILIAN + EITHER)[2] == ("russian", "it is also legal as Brazilian")


def test_many_diagrams_on_the_first_32_squares_are_american():
    assert readings(DIAGRAM * 6) == [("american",)] * 6


def test_a_game_that_breaks_the_rules_of_its_neighbours_is_pointed_out():
    *_, odd = readings(RUSSIAN * 5 + BRAZILIAN)
    assert odd == ("brazilian", "the file's other games are Russian, and this one cannot be")


def test_numbers_are_read_as_an_algebraic_variant_only_with_a_warning():
    [(name, doubt)] = readings('[FEN "W:W12:B8,14,26"] 1. 12x31 *')
    assert (name, doubt) == ("russian", "no variant that is written in numbers fits it")


def test_a_bad_game_is_reported_by_the_rules_that_take_it_furthest():
    [game] = parse_pdn("1. 11-15 22-18 2. 8-11 *")
    assert str(game.error) == (
        "line 1: move 2. 8-11 is illegal: you must capture (there is no GameType, and American fits best)"
    )
