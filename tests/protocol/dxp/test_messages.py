import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crownhead.engine import Position, Side, get_variant
from crownhead.protocol.dxp.connection import Address, parse_address
from crownhead.protocol.dxp.dialect import Dialect
from crownhead.protocol.dxp.errors import DxpError
from crownhead.protocol.dxp.messages import (
    Acceptance,
    BackAnswer,
    BackCode,
    BackRequest,
    Chat,
    Claim,
    ForeignRequest,
    GameAnswer,
    GameEnd,
    GameRequest,
    MoveMade,
    decode,
    encode,
    minutes_text,
)
from crownhead.protocol.hub.numbering import Numbering
from tests.support.dxp import request
from tests.support.strategies import positions

KINGS = "B" + "e" * 47 + "bW"
WIRE = {
    request("W", "060", "065"): GameRequest("Peer", Side.WHITE, 60, 65),
    request("Z", "0.1", "000", "BZZ" + "e" * 47 + "zW"): GameRequest(
        "Peer", Side.BLACK, 0.1, 0, (Side.BLACK, KINGS)
    ),
    "R02": ForeignRequest(2),
    f"A{'Peer':32}2": GameAnswer("Peer", Acceptance.GAME_REFUSED),
    "M001205250412202223": MoveMade(12, 5, 25, (12, 20, 22, 23)),
    "M0000322800": MoveMade(0, 32, 28),
    "E31": GameEnd(Claim.I_WIN, stop=True),
    "Cgood game": Chat("good game"),
    "B005Z": BackRequest(5, Side.BLACK),
    "K2": BackAnswer(BackCode.DECLINED),
}


@pytest.mark.parametrize(("text", "message"), WIRE.items())
def test_every_message_has_its_layout(text, message):
    assert decode(text) == message
    assert encode(message) == text


def test_fractional_seconds_and_trailing_spaces_are_read():
    assert decode("M0.25322800 \r\n") == MoveMade(0.25, 32, 28)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends before its type"),
        ("X", "its type is 'X'"),
        ("R01short", "ends before its name"),
        (request("B"), "its colour is 'B'"),
        (request(minutes="nan"), "its minutes is 'nan'"),
        (request(moves="-01"), "its moves is '-01'"),
        (request(start="BW" + "x" * 50), "its position has 'x'"),
        (request() + "x", "'x' follows its end"),
        ("M00003228", "ends before its count"),
        ("M000028190223", "ends before its captured square"),
        ("M00003²2800", "its start square"),
        ("E40", "its reason is '4'"),
        ("E02", "its stop code is '2'"),
        ("B001", "ends before its side"),
    ],
)
def test_a_malformed_message_names_its_fault(text, cause):
    with pytest.raises(DxpError, match=cause):
        decode(text)


@given(st.sampled_from(list(WIRE)), st.integers(0, 60), st.integers(0, 3), st.text(max_size=3))
def test_a_damaged_message_raises_nothing_else(text, at, cut, junk):
    with contextlib.suppress(DxpError):
        decode(text[:at] + junk + text[at + cut :])


@given(st.text(max_size=200))
def test_any_name_or_chat_is_safe_to_send(text):
    answer, chat = encode(GameAnswer(text, Acceptance.ACCEPTED)), encode(Chat(text))
    assert (len(answer), answer[-1]) == (34, "0")
    assert len(chat) <= 127
    assert (answer + chat).isascii()
    assert (answer + chat).isprintable()


def test_a_long_think_still_fits_its_field():
    assert encode(MoveMade(123456, 32, 28)) == "M9999322800"


@pytest.mark.parametrize(("minutes", "text"), [(0, "000"), (999, "999"), (2.5, "2.5"), (3 / 60, ".05")])
def test_minutes_that_fit(minutes, text):
    assert minutes_text(minutes) == text


@pytest.mark.parametrize("minutes", [1000, 10.5, 1 / 60, -1, float("nan"), float("inf")])
def test_minutes_are_never_rounded(minutes):
    with pytest.raises(DxpError, match="cannot send a clock"):
        minutes_text(minutes)


@given(positions(), st.sampled_from(Numbering))
def test_positions_and_moves_survive_the_wire(position, numbering):
    dialect = Dialect(position.variant, numbering)
    sent = GameRequest("Peer", Side.WHITE, 1, 0, dialect.setup(position))
    assert dialect.start(decode(encode(sent))) == position
    for move in position.legal_moves():
        assert dialect.move(decode(encode(dialect.message(move, 0))), position) == move


@pytest.mark.parametrize(
    ("variant", "fen", "number", "turn", "ply"),
    [
        ("international", "W:W50:B1", 1, Side.WHITE, 0),
        ("international", "W:W50:B1", 3, Side.BLACK, 5),
        ("international", "B:W50:B1", 1, Side.BLACK, 0),
        ("international", "B:W50:B1", 2, Side.WHITE, 1),
        ("american", "B:W32:B1", 1, Side.WHITE, 1),
        ("american", "B:W32:B1", 2, Side.BLACK, 2),
    ],
)
def test_take_backs_count_moves_as_players_do(variant, fen, number, turn, ply):
    start = Position.from_fen(fen, variant)
    assert Dialect(get_variant(variant)).ply(BackRequest(number, turn), start) == ply


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("localhost:5", ("localhost", 5)),
        ("localhost", ("localhost", 27531)),
        ("27532", ("127.0.0.1", 27532)),
        (":9", ("127.0.0.1", 9)),
        ("[::1]:9", ("::1", 9)),
        ("::1", ("::1", 27531)),
    ],
)
def test_addresses(text, address):
    assert parse_address(text) == address == parse_address(str(Address(*address)))


@pytest.mark.parametrize("text", ["localhost:", "localhost:0", "localhost:65536", "localhost:x", "9" * 5000])
def test_bad_addresses(text):
    with pytest.raises(DxpError, match="is not HOST:PORT"):
        parse_address(text)
