"""The compiled generator, against the known answers and against the plain one."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import assume, given, settings

from crownhead.engine import Game, Position, compiler
from crownhead.engine.kernels.state import CROWNS_SHIFT, MAX_MOVES, OFFERS_SHIFT, SQUARES_MASK
from crownhead.engine.rules import FIRST_FIVE, VARIANTS
from crownhead.engine.search.driver.perft import Perft
from crownhead.engine.search.driver.worker import Worker, load_search
from tests.engine.kernels.probes import list_moves_from, rank_placed
from tests.support.cases import MANY_CAPTURES, MANY_ROUTES, PERFT, POSITIONS
from tests.support.strategies import positions

pytestmark = pytest.mark.kernels

MOST_LEAVES = 8_000_000
perft_for, worker_for = cache(Perft), cache(Worker)


def position_of(variant, fen):
    return Game(variant, fen).position


def compiled_moves(position):
    """Each move, and whether it crowns."""
    load_search()
    worker = worker_for(position.variant)
    worker.set_root(Game.from_position(position))
    codes = worker["moves"][1 : 1 + worker.root_move_count]
    return [(worker.root_move(index), bool(code >> CROWNS_SHIFT & 1)) for index, code in enumerate(codes)]


def can_capture(position):
    return any(move.captured for move in position.legal_moves())


def hub_text(move):
    return ("x" if move.captured else "-").join(map(str, [move.origin, move.target, *sorted(move.captured)]))


@pytest.mark.parametrize(("variant", "fen", "counts"), PERFT)
def test_perft_tables(variant, fen, counts):
    position = position_of(variant, fen)
    shallow = [1, *(count for count in counts if count < MOST_LEAVES)]
    assert [perft_for(position.variant).leaves(position, depth) for depth in range(len(shallow))] == shallow


@pytest.mark.parametrize(("variant", "fen", "expected"), POSITIONS)
def test_tricky_positions(variant, fen, expected):
    moves = [hub_text(move) for move, _ in compiled_moves(position_of(variant, fen))]
    if isinstance(expected, int):
        assert len(moves) == len(set(moves)) == expected
    else:
        assert sorted(moves) == sorted(expected)


@given(positions(VARIANTS))
@settings(max_examples=1500)
def test_both_generators_give_the_same_moves(position):
    compiled = compiled_moves(position)
    assert len(compiled) == len(position.legal_moves())
    assert dict(compiled) == {move: move.crowns for move in position.legal_moves()}


@given(positions(VARIANTS))
@settings(max_examples=400)
def test_both_generators_reach_the_same_positions(position):
    replies = sum(len(position.play(move).legal_moves()) for move in position.legal_moves())
    assert perft_for(position.variant).leaves(position, 2) == replies


@pytest.mark.parametrize("fen", ["W:WK46,K50,45:BK1,K5,6:+205+346", "B:WK47,36:BK4,K2,15:+304+147"])
def test_both_generators_count_slides_alike(fen):
    def leaves(position, depth):
        moves = position.legal_moves()
        return len(moves) if depth == 1 else sum(leaves(position.play(move), depth - 1) for move in moves)

    position = position_of("frisian", fen)
    assert perft_for(position.variant).leaves(position, 4) == leaves(position, 4)


def test_an_interrupted_count_does_not_spoil_the_next(monkeypatch):
    start = Position.start("american")
    perft = Perft(start.variant)

    def interrupt(thread, timeout):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr("threading.Thread.join", interrupt)
    with pytest.raises(KeyboardInterrupt):
        perft.leaves(start, 40)
    assert perft.leaves(start, 5) == 7361


@pytest.mark.parametrize("fen", [MANY_ROUTES, MANY_CAPTURES])
def test_both_generators_agree_on_the_longest_walks_and_lists(fen):
    position = position_of("turkish", fen)
    for _ in range(2):  # The second walk finds the first one's jumps in the table.
        assert Counter(move for move, _ in compiled_moves(position)) == Counter(position.legal_moves())
    assert perft_for(position.variant).leaves(position, 1) == len(position.legal_moves())


def test_a_million_routes_cost_far_fewer_jumps():
    game = Game("turkish", MANY_ROUTES)
    worker = Worker(game.variant)
    worker.place(worker.layout.encode(game.position))
    compiler.load(list_moves_from)
    assert list_moves_from(worker.address, 1) == 63
    assert 0 < worker["long_walk_jumps"] < 100_000


@pytest.mark.parametrize(("room", "overflowed"), [(1219, 0), (1218, 1)])
def test_a_list_that_finds_no_room_says_so(room, overflowed):
    position = position_of("turkish", MANY_CAPTURES)
    worker = Worker(position.variant)
    worker.place(worker.layout.encode(position))
    compiler.load(list_moves_from)
    assert list_moves_from(worker.address, MAX_MOVES - room) == room
    assert worker.overflowed == overflowed


def assert_offers_are_marked(position):
    compiler.load(rank_placed)
    worker = worker_for(position.variant)
    worker.place_position(position)
    codes = worker["moves"][: rank_placed(worker.address)].tolist()
    marks = {worker.layout.move(code & SQUARES_MASK, 0): bool(code >> OFFERS_SHIFT & 1) for code in codes}
    assert marks == {move: can_capture(position.play(move)) for move in position.legal_moves()}


@given(positions(FIRST_FIVE))
@settings(max_examples=600)
def test_a_step_is_marked_if_it_lets_a_man_capture(position):
    """Among men alone, with no threat standing. Elsewhere the mark is only a guide."""
    men = {square: piece for square, piece in position.pieces().items() if not piece.king}
    position, passed = (
        Position.from_pieces(men, side, position.variant) for side in (position.turn, position.turn.opponent)
    )
    assume(position.legal_moves() and not (can_capture(position) or can_capture(passed)))
    assert_offers_are_marked(position)


@pytest.mark.parametrize(
    "fen", ["W:Wd3,h2:BKa4", "W:Wd3,a2:BKh4", "W:Wd3,h2:BKc8", "W:Wd5,h2:BKe1", "B:WKa5:Bd6,h7"]
)
def test_a_turkish_step_is_marked_if_it_lets_a_distant_king_capture(fen):
    position = position_of("turkish", fen)
    assert {can_capture(position.play(move)) for move in position.legal_moves()} == {True, False}
    assert_offers_are_marked(position)
