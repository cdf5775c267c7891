import pytest
from hypothesis import given

from crownhead.engine import IllegalMoveError, Position
from crownhead.gui_adapters.session.entry import MoveEntry
from tests.gui_adapters.support import SHARED_END, TAKE_THE_MOST, TWO_ROUTES
from tests.support.strategies import positions


def entry_for(variant, fen=None):
    return MoveEntry(Position.from_fen(fen, variant) if fen else Position.start(variant))


def choose(entry, names):
    *first, last = (entry.choose(entry.position.variant.board.find_square(name)) for name in names.split())
    assert not any(first)
    return last


@given(positions())
def test_every_route_can_be_entered_one_landing_at_a_time(position):
    for move in position.routes()[:40]:
        entry = MoveEntry(position)
        *first, last = map(entry.choose, move.route)
        assert not any(first)
        assert (last, last.route) == (move, move.route)


@given(positions())
def test_no_pair_of_squares_gives_an_illegal_move(position):
    for origin in list(position.pieces())[:6]:
        for target in position.variant.board.squares:
            entry = MoveEntry(position)
            try:
                move = entry.choose(origin) or entry.choose(target)
            except IllegalMoveError:
                assert not any((m.origin, m.target) == (origin, target) for m in position.legal_moves())
            else:
                assert move is None or move in position.legal_moves()


def test_a_long_capture_is_entered_by_its_last_square():
    assert choose(entry_for(*TAKE_THE_MOST), "32 14").route == (32, 23, 14)


def test_the_player_chooses_between_captures_that_share_a_last_square():
    for landing, taken in (("e4", "e7"), ("c4", "c5")):
        entry = entry_for(*SHARED_END)
        assert choose(entry, "h4 a8") is None
        assert entry.prompt() == "2 captures end on a8. Choose the route: from h4 to c4 or e4."
        assert entry.position.variant.board.find_square(taken) in choose(entry, landing).captured


def test_a_single_jump_and_a_long_capture_to_the_same_square_can_both_be_played():
    assert len(choose(entry_for(*TWO_ROUTES), "h4 d8").captured) == 1
    assert len(choose(entry_for(*TWO_ROUTES), "h4 e1 c3 d8").captured) == 4


def test_a_capture_may_end_where_it_began():
    assert len(choose(entry_for("international", "W:W48:B42,43,32,33"), "48 48").captured) == 4


@pytest.mark.parametrize(
    ("where", "names", "reason"),
    [
        (TAKE_THE_MOST, "45", "you must take the most pieces: 2, with 32"),
        (TAKE_THE_MOST, "32 27", "you must capture"),
        (TAKE_THE_MOST, "32 23 18", "the capture must go on to 14"),
        (("american", "B:W18:B14,1"), "1", "you must capture, with 14"),
        (("american",), "1", "the black man on 1 is blocked"),
        (("american",), "22", "the piece on 22 is White's, and it is Black's turn"),
        (("american",), "15", "there is no piece on 15"),
        (("american",), "11 19", "the man on 11 cannot reach 19"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(where, names, reason):
    entry = entry_for(*where)
    with pytest.raises(IllegalMoveError, match=f"^{reason}$"):
        choose(entry, names)
    assert entry.path == tuple(map(int, names.split()[:-1]))


def test_a_second_click_puts_the_piece_down_and_another_piece_takes_its_place():
    entry = entry_for("american")
    choose(entry, "11 10")
    assert entry.path == (10,)
    with pytest.raises(IllegalMoveError, match="square 11 is taken"):
        entry.choose(11, dropped=True)
    choose(entry, "10")
    assert entry.path == ()


def test_squares_are_described_as_they_look():
    entry = entry_for(*TAKE_THE_MOST)
    assert entry.describe(32) == "Square 32: white man, can capture, landing on 14."
    assert entry.describe(45) == "Square 45: white man, cannot move."
    assert entry.describe(28) == "Square 28: black man, cannot move this turn."
    choose(entry, "32 23")
    assert [entry.describe(square).split(": ")[1] for square in (32, 28, 23, 14)] == [
        "empty.",
        "jumped.",
        "white man, picked up.",
        "you can land here.",
    ]
