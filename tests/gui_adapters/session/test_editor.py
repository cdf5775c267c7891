import pytest

from crownhead.engine import InvalidPositionError, Piece, Position, Side, get_variant
from crownhead.gui_adapters.session.editor import Editor, read_position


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
