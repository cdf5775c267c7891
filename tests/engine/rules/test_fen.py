import pytest
from hypothesis import given
from hypothesis import strategies as st

from crownhead.engine import VARIANTS, InvalidPositionError, Piece, Position, Side
from tests.support.strategies import positions


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("american", "B:W21-32:B1-12"),
        ("international", "W:W31-50:B1-20"),
        ("russian", "W:W21-32:B1-12"),
        ("brazilian", "W:W21-32:B1-12"),
        ("turkish", "W:W41-56:B9-24"),
    ],
)
def test_start_positions(variant, fen):
    assert Position.start(variant) == Position.from_fen(fen, variant)


@pytest.mark.parametrize(
    "fen",
    [
        "B:WK7,31,32,33:B1,K45",
        "B:BK45,1:W31-33,K7",
        "B:WK07,31-33:B01,K45.",
        "B:WK7,31-33:B1,K45:H0:F1",
        "b:wk7,31-33:b1,k45",
        " B : W K7, 31 - 33 : B 1, K45 \r\n",
        "\ufeffB:WK7,31–33:B1,K45,",
        "B:WK7,\n31,\u00a032,33:B1,K45",
        "В:WК7,31-33:В1,К45",
        '[FEN "B:WK7,31-33:B1,K45"]',
        "[FEN “B:WK7,31-33:B1,K45”]",
        '/FEN "B:WK7,31-33:B1,K45"/',
        "FEN: B:WK7,31-33:B1,K45",
        "'B:WK7,31-33:B1,K45'",
        "B:WKc9,b4,d4,f4:Bb10,Kj2",
    ],
)
def test_spellings_of_one_position(fen):
    assert Position.from_fen(fen).fen() == "B:WK7,31,32,33:B1,K45"


def test_a_range_of_kings_and_an_empty_side():
    kings = dict.fromkeys((1, 2, 3), Piece(Side.WHITE, king=True))
    assert Position.from_fen("B:WK1-3:B").pieces() == Position.from_fen("B:WK1-K3:B").pieces() == kings


@pytest.mark.parametrize(
    ("fen", "full"),
    [("W::", "W:W:B"), ("B::.", "B:W:B"), ("W:W31", "W:W31:B"), ("W::BK1", "W:W:BK1"), ("B:B1:", "B:W:B1")],
)
def test_a_list_of_pieces_may_be_left_out(fen, full):
    assert Position.from_fen(fen).fen() == full


def test_numbers_are_read_and_letters_written_in_an_algebraic_variant():
    assert Position.from_fen("W:W29,K1:B4", "russian").fen() == "W:WKb8,a1:Bh8"
    assert Position.from_fen("W:W57,K1:B8", "turkish").fen() == "W:WKa8,a1:Bh8"


@pytest.mark.parametrize(
    ("variant", "fen", "cause"),
    [
        ("international", "", "side to move"),
        ("international", "?:W31:B1", "side to move"),
        ("international", "W:", "one :W and one :B"),
        ("international", "W:31,32:1,2", "one :W and one :B"),
        ("international", "W:W31:W32:B1", "one :W and one :B"),
        ("international", "W:W31,31:B1", "square 31 twice"),
        ("international", "W:W20-31:B1-20", "square 20 twice"),
        ("international", "W:W51:B1", "'51', which is not on the International board"),
        ("international", "W:W0:B1", "not on the International board"),
        ("international", "W:W31-99999999999:B1", "not on the International board"),
        ("international", "W:W35-31:B1", "backwards"),
        ("international", "W:W31-K35:B1", "not a square"),
        ("international", "W:W3 1:B1", "not a square"),
        ("international", "W:W31:B1\nW:W32:B2", "one :W and one :B"),
        ("international", "W:W5:B1", "white man on 5 stands on its own crowning row"),
        ("international", "W:W31:B46", "black man on 46 stands on its own crowning row"),
        ("international", "W:W30-50:B1", "White has 21 pieces"),
        pytest.param("international", "W:W" + "31," * 1000, "at most 2000 characters", id="long"),
        ("american", "W:W33:B1", "not on the American board"),
        ("american", "W:W32:B1-13", "Black has 13 pieces"),
        ("russian", "W:Wa2:Bb8", "'a2', which is not on the Russian board"),
        ("turkish", "W:W40-56:B9", "White has 17 pieces"),
    ],
)
def test_refusals_name_their_cause(variant, fen, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Position.from_fen(fen, variant)


@given(positions())
def test_what_is_written_reads_back(position):
    assert Position.from_fen(position.fen(), position.variant) == position


@given(st.sampled_from(VARIANTS), st.text("WBK:,-.0123459ab \n²٣", max_size=12))
def test_any_text_is_a_position_or_a_clear_error(variant, pieces):
    try:
        position = Position.from_fen(f"W:B:W{pieces}", variant)
    except InvalidPositionError as error:
        assert str(error).isprintable()
    else:
        assert Position.from_fen(position.fen(), variant) == position
