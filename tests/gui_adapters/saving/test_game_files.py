import pytest

from crownhead.engine import VARIANTS, DrawRules, InvalidPositionError, Piece, Position, Side, get_variant
from crownhead.gui_adapters.saving import game_files
from crownhead.gui_adapters.saving.game_files import read_games, save_game
from crownhead.gui_adapters.saving.game_record import GameEnd, GameRecord
from crownhead.gui_adapters.saving.pairing import Pairing
from crownhead.gui_adapters.session.editor import Editor, read_position
from crownhead.protocol import PdnError


def opened(path):
    return [game.to_record(DrawRules.CASUAL) for game in read_games(path)]


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_a_resigned_game_comes_back_from_its_file_and_is_not_counted_again(tmp_path, variant):
    record = GameRecord.begin(Pairing(variant))
    for _ in range(12):
        record.game.play(record.game.legal_moves()[-1])
    record.declared = GameEnd(record.player.opponent, "resigned")
    save_game(tmp_path / "game.pdn", record, 'An "engine" [v1]')
    [again] = opened(tmp_path / "game.pdn")
    assert again.game.positions == record.game.positions
    assert (again.ending.winner, again.counted) == (record.player.opponent, True)
    assert again.tags[record.player.opponent.title()] == 'An "engine" [v1] (easy)'


def test_a_game_with_a_bad_move_opens_as_far_as_it_goes(tmp_path):
    (tmp_path / "game.pdn").write_text('[GameType "20"]\n[Result "2-0"]\n1. 32-28 19-23 2. 28-22 *')
    [game] = read_games(tmp_path / "game.pdn")
    record = game.to_record(DrawRules.CASUAL)
    assert (record.game.ply, record.ending) == (2, None)
    assert "you must capture" in game.notes[-1]


def test_a_file_past_the_limit_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(game_files, "MAX_GAMES", 2)
    (tmp_path / "games.pdn").write_text('[GameType "20"]\n1. 32-28 *\n' * 3)
    with pytest.raises(PdnError, match="only the first 2 games"):
        opened(tmp_path / "games.pdn")


@pytest.mark.parametrize(
    ("fen", "likely", "found"),
    [
        ("W:W21:B1", "russian", "russian"),
        ("W:W31-50:B1-20", "american", "international"),
        ("W:Wa1,c3:Bb8", "international", "russian"),
        ("W:Wa2,b2:Bb7", "american", "turkish"),
    ],
)
def test_a_fen_finds_a_board_that_it_fits(fen, likely, found):
    assert read_position(fen, get_variant(likely)).variant.name == found


def test_a_fen_that_fits_no_board_is_refused_in_terms_of_the_present_one():
    with pytest.raises(InvalidPositionError, match="not on the American board"):
        read_position("W:W99:B1", get_variant("american"))


def test_the_editor_crowns_on_the_far_row_and_refuses_a_lone_side():
    editor = Editor(Position.from_fen("W:W30:B", "american"))
    editor.paint(1)
    assert editor.describe(1) == "Square 1: white king."
    with pytest.raises(InvalidPositionError, match="Black needs at least one piece"):
        editor.playable_position()
    editor.brush = Piece(Side.BLACK)
    for square in (9, 10, 10):
        editor.paint(square)
    assert editor.describe(10) == "Square 10: empty."
    assert editor.playable_position().fen() == editor.fen() == "W:WK1,30:B9"
