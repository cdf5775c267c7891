from itertools import islice

import pytest

from crownhead.engine import VARIANTS, DrawRules, Game, Limit, get_variant
from crownhead.lab.match.errors import MatchError
from crownhead.lab.match.openings import Opening, engine_evaluator, generate_openings, read_openings
from crownhead.protocol import HubEngine, PdnGame, format_pdn

RUSSIAN = get_variant("russian")


def generated(count, variant=RUSSIAN, seed=1, imbalance=0, evaluate=lambda game: 0, earlier=()):
    return list(islice(generate_openings(variant, seed, imbalance, evaluate, earlier), count))


def read_file(tmp_path, content, most=10, plies=None):
    path = tmp_path / "openings.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_openings(path, RUSSIAN, DrawRules.OFFICIAL, most=most, plies=plies)


def read(*arguments, **named):
    return read_file(*arguments, **named).openings


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_generated_openings_are_distinct_quiet_and_even(variant):
    positions = {opening.game(variant).position for opening in generated(150, variant)}
    assert len(positions) == 150
    assert not any(position.must_capture() for position in positions)
    assert all(
        position.cells.lower().count("w") == position.cells.lower().count("b") for position in positions
    )


def test_a_seed_gives_the_same_openings_however_often_the_run_is_broken():
    whole = generated(20)
    assert whole[:7] + generated(13, earlier=whole[:7]) == whole != generated(20, seed=2)


def test_an_imbalance_that_cannot_be_had_is_refused():
    with pytest.raises(MatchError, match="no Russian opening with an imbalance of 9"):
        generated(1, imbalance=9)


def test_our_engine_judges_them_the_same_each_time_and_a_deeper_search_agrees():
    with engine_evaluator() as evaluate:
        level, tilted = generated(12, evaluate=evaluate), generated(12, evaluate=evaluate, imbalance=1)
        assert generated(12, evaluate=evaluate) == level
    with HubEngine() as engine:

        def typical_lead(openings):
            searches = (engine.analyse(opening.game(RUSSIAN), Limit(nodes=100_000)) for opening in openings)
            return sorted(abs(search.result().info.score.men) for search in searches)[len(openings) // 2]

        assert typical_lead(level) < 0.4 < 0.6 < typical_lead(tilted)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_fen_file_as_editors_save_it(tmp_path, encoding):
    text = "# Endings\r\n\r\nW:Wa1,c1:Bh8,f8 # the first\r\n  b:Wa3:Bh6.\r\n"
    assert read(tmp_path, text.encode(encoding)) == [Opening("W:Wa1,c1:Bf8,h8"), Opening("B:Wa3:Bh6")]


def test_a_pdn_file_is_cut_and_read_no_further_than_needed(tmp_path):
    text = '[Event "One"]\n1. c3-d4 f6-e5 2. a1-a8 *\n[Event "Two"]\n1. a3-b4 *\n[Event "Bad"]\n1. a1-a8 *\n'
    assert [opening.moves for opening in read(tmp_path, text, most=2, plies=2)] == [
        ("c3-d4", "f6-e5"),
        ("a3-b4",),
    ]


def test_duplicates_and_transpositions_are_dropped_and_later_openings_take_their_place(tmp_path):
    lines = ["a3-b4 h6-g5 g3-h4", "a3-b4 h6-g5 g3-h4", "g3-h4 h6-g5 a3-b4", "c3-d4", "e3-d4"]
    openings, (warning,) = read_file(tmp_path, " *\n".join(lines), most=2)
    assert [" ".join(opening.moves) for opening in openings] == [lines[0], lines[3]]
    assert "dropped: 2 of the 4" in warning


def test_duplicates_are_found_after_the_cut_and_among_fens(tmp_path):
    assert len(read(tmp_path, "c3-d4 f6-e5 *\nc3-d4 f6-g5 *", plies=1)) == 1
    assert len(read(tmp_path, "W:Wa1,c1:Bh8\nW:Bh8:Wc1,a1\nB:Wa1,c1:Bh8")) == 2


def test_games_tagged_with_rules_that_we_lack_get_one_warning(tmp_path):
    text = '[GameType "25"]\n1. a3-b4 *\n[GameType "31"]\n1. c3-d4 *\n[Variant "Dameo"]\n1. e3-d4 *\n'
    assert read_file(tmp_path, text, most=1).warnings == []
    openings, (warning,) = read_file(tmp_path, text, most=3)
    assert len(openings) == 3
    assert "line 3: GameType '31' (Thai) is not one of the rule sets" in warning
    assert warning.endswith("read as Russian, like 1 more game with such a tag.")


def test_whole_games_get_a_warning_unless_they_are_cut(tmp_path):
    game = Game(RUSSIAN)
    while game.ply < 32:
        game.play(game.legal_moves()[0])
    text = format_pdn(PdnGame.from_game(game))
    (warning,) = read_file(tmp_path, text, most=1).warnings
    assert "--opening-plies" in warning
    assert read_file(tmp_path, text, most=1, plies=32).warnings == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no openings"),
        ("W:Wa1:Bh8\nW:Wa1:Ba1\n", "line 2: FEN uses square a1 twice"),
        ("W:Wa1:B\n", "line 1: the game is already over"),
        ('[FEN "W:Wc3:Bd4"]\n1. c3:e5 *', "--opening-plies"),
        ('[GameType "20"]\n1. 32-28 *', "International, not Russian"),
        ("\n1. c3-d4 c3-d4 *", "line 2.*c3-d4 is illegal"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(MatchError, match=f"openings.txt.*{message}"):
        read(tmp_path, text)


def test_a_seed_shuffles_the_whole_file_and_more_games_keep_the_first(tmp_path):
    path = tmp_path / "openings.fen"
    path.write_text("".join(f"W:W{square}:B5\n" for square in range(21, 51)))

    def fens(seed, most):
        found = read_openings(path, get_variant("normal"), DrawRules.OFFICIAL, most=most, shuffle_seed=seed)
        return [opening.fen for opening in found.openings]

    assert fens(1, 5) == fens(1, 30)[:5] != fens(2, 5)
    assert sorted(fens(1, 30)) == fens(None, 30) and set(fens(1, 5)) != set(fens(None, 5))


def test_a_rare_imbalance_is_looked_for_long_but_not_for_ever():
    scores = iter([0] * 500 + [1])
    assert generated(1, imbalance=1, evaluate=lambda game: next(scores))
    with pytest.raises(MatchError, match="found no Russian opening"):
        generated(1, imbalance=9)
