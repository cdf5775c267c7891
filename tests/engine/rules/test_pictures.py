"""Positions as SVG and as arrays."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from crownhead.engine import VARIANTS, Game, InvalidMoveError, InvalidPositionError, Position, Side


def parts(svg, kind):
    return [each for each in ElementTree.fromstring(svg).iter() if each.get("class") == kind]


@pytest.mark.parametrize(("orientation", "centre"), [("white", ("20", "380")), (Side.BLACK, ("380", "20"))])
def test_a_piece_is_drawn_on_its_square(orientation, centre):
    (king,) = parts(Position.from_fen("W:WK46:B1").svg(orientation=orientation), "piece white")
    assert (king[1].get("cx"), king[1].get("cy")) == centre and king[2].tag.endswith("path")


def test_arrows_are_moves_text_or_squares_and_their_colours_stay_text():
    start, colour = Position.start("russian"), '"><script>'
    move = start.parse_move("c3-d4")
    assert start.svg(arrows=[move]) == start.svg(arrows=["c3-d4"]) == start.svg(arrows=[(22, 18)])
    assert [arrow.get("fill") for arrow in parts(start.svg(arrows={move: colour}), "arrow")] == [colour]
    with pytest.raises(InvalidMoveError, match="leaves the Russian board"):
        start.svg(arrows=[(22, 50)])


def test_one_arrow_needs_no_list_and_squares_may_have_names():
    start = Position.start("russian")
    move = start.parse_move("c3-d4")
    assert (
        start.svg(arrows=move) == start.svg(arrows="c3-d4") == start.svg(arrows=[("c3", "d4")]) != start.svg()
    )
    assert f"{move:>7}" == "  c3-d4"


def test_the_last_move_may_be_text_or_squares():
    move = Position.start().parse_move("32-28")
    svg = Position.start().play(move).svg
    assert svg(last_move=move) == svg(last_move="32-28") == svg(last_move=(32, 28)) != svg()


def test_numbers_can_be_left_out():
    assert (Position.start().svg().count("<text"), Position.start().svg(numbers=False).count("<text")) == (
        50,
        0,
    )


def test_a_game_prints_its_moves_and_draws_its_last():
    game = Game("russian", "B:Wc3:Bd6")
    assert not parts(game._repr_svg_(), "last-move")
    game.play("d6-e5")
    game.play("c3-b4")
    assert str(game) == "1... d6-e5 2. c3-b4" and parts(game._repr_svg_(), "last-move")


def test_an_array_has_white_at_the_bottom():
    grid = Position.from_fen("W:Wa1,Kc3:Bh8,Kb8", "russian").to_array()
    assert (grid[7, 0], grid[5, 2], grid[0, 7], grid[0, 1], np.count_nonzero(grid)) == (1, 2, -1, -2, 4)


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_an_array_converts_back(variant):
    start = Position.start(variant)
    assert Position.from_array(start.to_array().astype(float).tolist(), start.turn, variant) == start


@pytest.mark.parametrize(
    ("grid", "words"),
    [(np.zeros((8, 8)), "10 by 10"), (np.eye(10), "not played on"), (np.eye(10)[::-1] * 3, "a piece is")],
)
def test_a_bad_array_is_refused(grid, words):
    with pytest.raises(InvalidPositionError, match=words):
        Position.from_array(grid, Side.WHITE)


def test_the_public_packages_load_no_numpy():
    code = "import sys, crownhead.engine as e, crownhead.protocol, crownhead.lab; e.Game()._repr_svg_()"
    check = "assert not {'numpy', 'numba'} & set(sys.modules)"
    subprocess.run([sys.executable, "-Pc", f"{code}; {check}"], check=True)
