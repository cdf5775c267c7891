"""Frisian's limit of three king moves, as clients give it."""

import pytest

from tests.support.hub_process import errors, infos, set_param

FEN = "W:WK42,36:B6,25"
THREE_SLIDES = 'pos fen=W:WK46,36:B1,15 moves="46-41 15-20 41-47 20-25 47-42 1-6"'


def origins(engine, position):
    """The squares from which the search finds a move."""
    answer = engine.search(position, "level depth=1", go="go analyze")
    assert not errors(answer)
    return {info["pv"].partition("-")[0] for info in infos(answer)}


@pytest.fixture(autouse=True)
def frisian(engine):
    assert not engine.answers(set_param("variant", "frisian"), set_param("multipv", 50))


@pytest.mark.parametrize(
    "position",
    [
        THREE_SLIDES,
        f'pos fen={FEN} wolf="W42=3"',
        f'pos fen={FEN} wolf="W42=3 B12=0"',
        f"pos fen={FEN}:+0+342",
        f'pos pos=W{"e" * 5}b{"e" * 18}b{"e" * 10}w{"e" * 5}W{"e" * 8} wolf="W42=3"',
        'pos fen=W:WK47,36:B1,25 wolf="W47=2" moves="47-42 1-6"',
    ],
)
def test_a_king_rests_after_three_moves(engine, position):
    assert origins(engine, position) == {"36"}
    assert origins(engine, f"pos fen={FEN}") == {"36", "42"}


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (f'pos fen={FEN} wolf="42"', "write it as in"),
        (f'pos fen={FEN} wolf="W41=3"', "no white king stands"),
        (THREE_SLIDES.replace("1-6", "1-6 42-47"), "three times running"),
    ],
)
def test_a_count_that_cannot_be_is_refused(engine, position, cause):
    assert cause in errors(engine.answers(position))[0]
