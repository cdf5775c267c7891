"""What the search must get right with any network and any tuning."""

import gc
import random
import subprocess
import sys
import weakref
from dataclasses import asdict
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings

from crownhead.engine import VARIANTS, Game, Limit, Piece, Position, Side, Termination
from crownhead.engine.endgames.library import Library
from crownhead.engine.kernels.root import list_root_moves
from crownhead.engine.kernels.state import MAX_PLY
from crownhead.engine.rules import FIRST_FIVE
from crownhead.engine.search.control import SearchControl
from crownhead.engine.search.driver.transpositions import TableTooLargeError, Transpositions
from crownhead.engine.search.driver.worker import Worker
from crownhead.engine.search.tuning import Tuning, allowed_values
from tests.engine.rules.test_draws import shuffle
from tests.support.cases import POSITIONS
from tests.support.networks import MAN, seeded_network
from tests.support.strategies import games
from tests.support.thinking import Mind, without_time
from tests.support.waiting import wait_until

pytestmark = pytest.mark.kernels

each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
ENOUGH = Limit(nodes=300_000)


def played(variant, fen, moves=""):
    game = Game(variant, fen)
    for move in moves.split():
        game.play(move)
    return game


def follow(position, line):
    """Raises if a move is illegal."""
    for move in line:
        position = position.play(move)
    return position


@cache
def wins_within(position, plies):
    return plies > 0 and any(loses_within(position.play(m), plies - 1) for m in position.legal_moves())


def loses_within(position, plies):
    return all(wins_within(position.play(move), plies - 1) for move in position.legal_moves())


@given(games(max_plies=20))
@settings(max_examples=150)
def test_every_line_is_legal_and_the_move_heads_the_last(mind, game):
    decision = mind.think(game, Limit(nodes=5000))
    assert (decision.move is None) == (not game.legal_moves())
    for info in mind.infos:
        follow(game.position, info.pv)
    if decision.move:
        assert decision.info.pv == mind.infos[-1].pv
        assert [move for move in (decision.move, decision.ponder) if move] == list(decision.info.pv[:2])


@pytest.mark.parametrize(("variant", "fen"), [case[:2] for case in POSITIONS if case[2]])
def test_tricky_positions_stay_inside_the_buffers(mind, variant, fen):
    game = Game(variant, fen)
    assert mind.think(game, Limit(nodes=20_000), multipv=200).move in game.legal_moves()


def test_the_deepest_search_stays_inside_the_buffers(mind):
    """With no draw rules and no shallower iteration, kings wander down to the last ply."""
    game = Game("american", "W:WK29,K30,K31:BK2,K3,K4")
    worker = Worker(game.variant, draw_rules=None)
    unpruned = dict.fromkeys(("probcut_depth", "internal_reduction_depth", "singular_depth"), 1000)
    worker.tune(**unpruned, reverse_futility_depth=0, razoring_depth=0, base_reduction=0, late_reduction=0)
    for seed in range(1, 20):  # Most lines end early in a repetition.
        worker.use_network(seeded_network(game.variant, seed))
        worker.use_table(Transpositions(10))
        worker.forget()
        worker.place(worker.layout.encode(game.position))
        list_root_moves(worker.address)
        worker.node_limit = 50_000
        worker.deepen(MAX_PLY, 0)
    assert worker["frames"][MAX_PLY]["first_move"]


@pytest.mark.parametrize("seed", range(12))
def test_any_allowed_tuning_ends_with_a_legal_move(mind, seed):
    chance, game = random.Random(seed), Game(VARIANTS[seed % len(VARIANTS)])
    ranges = {name: allowed_values(name) for name in asdict(Tuning())}
    tuning = {name: chance.choice((*span[:3], span[-1])) for name, span in ranges.items()}
    assert mind.think(game, Limit(nodes=100_000), tuning=tuning).move in game.legal_moves()


@pytest.mark.parametrize(
    "change",
    [{"null_move_depth": 1000}, {"late_pruning_depth": 0}, {"offer_reduction": Tuning.offer_reduction}],
)
@pytest.mark.parametrize("variant", ["turkish", "international"])
def test_waiting_moves_are_counted_on_only_where_men_step_sideways(tmp_path, variant, change):
    usual, changed = (
        Mind(tmp_path).think(Game(variant), Limit(depth=10), tuning=each).info.nodes for each in ({}, change)
    )
    assert (usual != changed) == (variant == "turkish")


@pytest.mark.parametrize("variant", FIRST_FIVE, ids=lambda variant: variant.name)
def test_the_shortest_win_and_the_longest_loss(mind, variant):
    chance, lengths = random.Random(1), []
    most = 3 if variant.flying_kings else 5
    while lengths.count(most) < 3:
        squares = chance.sample(variant.board.squares, 4)
        pieces = dict.fromkeys(squares[:3], Piece(Side.WHITE, king=True))
        pieces[squares[3]] = Piece(Side.BLACK, king=squares[3] in variant.crowning_squares(Side.BLACK))
        position = Position.from_pieces(pieces, Side.WHITE, variant)
        plies = next((n for n in range(1, most + 1, 2) if wins_within(position, n)), None)
        if plies is None:
            continue
        lengths.append(plies)
        game = Game.from_position(position)
        for left in range(plies, 0, -1):
            decision = mind.think(game, ENOUGH)
            assert (decision.info.score.plies, decision.info.score.men > 0) == (left, left % 2 == 1), position
            game.play(decision.move)
        assert game.outcome().winner is Side.WHITE


def test_captures_are_played_out_before_a_position_is_judged(mind):
    """Either capture wins a man until Black takes back."""
    game = Game("international", "W:W32,33,46,50:B1,5,11,14,17,19,28")
    network = seeded_network(game.variant)
    mind.think(game, Limit(depth=1), multipv=9, tuning={"trade_bonus": 0})
    assert len(mind.infos) == len(game.legal_moves()) == 2

    def settled(position):
        if not position.must_capture():
            return network.evaluate(position)
        return max(-settled(position.play(move)) for move in position.legal_moves())

    for info in mind.infos:
        child = game.position.play(info.pv[0])
        assert info.score.men == -settled(child) / MAN
        assert child.must_capture()
        assert settled(child) - network.evaluate(child) > MAN / 2


def test_the_losing_side_takes_a_repetition_that_it_knows_of(mind):
    game = played("american", "B:WK29:BK1,K2,K3,K4", "4-8 29-25 8-4 25-29 4-8 29-25 8-4")
    decision = mind.think(game, Limit(depth=4))
    assert (decision.move, decision.info.score.men) == (game.position.parse_move("25-29"), 0)
    assert mind.think(Game.from_position(game.position), Limit(nodes=1000)).info.score.men < -1


def test_the_winning_side_avoids_a_repetition(mind):
    game = played("american", "W:WK29:BK1,K2,K3,K4", "29-25 4-8 25-29 8-4 29-25 4-8 25-29")
    mind.think(game, Limit(depth=3), multipv=20)
    last = {game.position.notation(info.pv[0]): info.score.men for info in mind.infos}
    assert last.pop("8-4") == 0
    assert min(last.values()) > 1


@pytest.mark.parametrize(("used", "wins"), [(76, True), (78, False)])
def test_a_win_must_come_before_the_draw_limit(mind, used, wins):
    """The game is made backwards, from a position in which White needs three plies."""
    end = Position.from_fen("W:WK15,K32:BK4", "american")
    assert wins_within(end, 3) and not wins_within(end, 1)
    backwards = Game("american", "B" + end.fen()[1:])
    shuffle(
        backwards,
        used,
        lambda position: not Position(end.variant, position.turn.opponent, position.cells).must_capture(),
    )
    game = Game("american", "W" + backwards.fen()[1:])
    for move in reversed(backwards.moves):
        game.play(f"{move.target}-{move.origin}")
    assert (game.position, game.outcome()) == (end, None)
    score = mind.think(game, ENOUGH).info.score
    assert (score.plies, score.men > 0) == ((3, True) if wins else (None, False))


def test_a_drawn_game_still_gets_a_move(mind):
    game = Game("international", "W:WK47,K48:BK3")
    shuffle(game, 14)
    assert game.outcome().termination is Termination.DRAW_RULE
    assert mind.think(game, Limit(depth=5)).move in game.legal_moves()


def trace(mind, game, limit, **options):
    mind.think(game, limit, **options)
    return [without_time(info) for info in mind.infos]


@each_variant
def test_a_node_limit_repeats_exactly_whatever_came_before(mind, variant):
    start, limit = Game(variant), Limit(nodes=20_000)
    game = start.copy()
    game.play(game.legal_moves()[0])
    first = trace(mind, game, limit)
    assert 20_000 <= first[-1][2] < 20_200
    assert trace(mind, game, limit) == first
    for before, other_limit, options in [
        (start, Limit(move_time=0.02), {}),
        (start, limit, {"threads": 2}),
        (game, Limit(depth=8), {}),
        (Game(VARIANTS[VARIANTS.index(variant) - 1]), limit, {}),
    ]:
        mind.think(before, other_limit, **options)
        assert trace(mind, game, limit) == first


def self_play(mind):
    game, traces = Game("russian"), []
    while game.ply < 30 and not game.outcome():
        traces.append(trace(mind, game, Limit(nodes=3000)))
        game.play(mind.infos[-1].pv[0])
    return [(depth, score, nodes) for each in traces for depth, score, nodes, *_ in each], game.fen()


def test_a_game_with_a_node_limit_repeats_in_another_process(mind):
    script = (
        "import pathlib, sys; from tests.engine.search.test_search import self_play;"
        "from tests.support.thinking import Mind; print(self_play(Mind(pathlib.Path(sys.argv[1]))))"
    )
    here = self_play(mind)
    assert self_play(mind) == here
    command = [sys.executable, "-c", script, mind.folder]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True).strip() == str(here)


@pytest.mark.parametrize("wanted", [2, 9, 50])
def test_several_lines_are_ranked_and_differ(mind, wanted):
    game = Game()
    decision = mind.think(game, Limit(depth=7), multipv=wanted)
    count = min(wanted, len(game.legal_moves()))
    assert [(i.depth, i.multipv) for i in mind.infos] == [
        (depth, rank) for depth in range(1, 8) for rank in range(1, count + 1)
    ]
    last = mind.infos[-count:]
    assert len({info.pv[0] for info in last}) == count
    assert [info.score for info in last] == sorted((info.score for info in last), reverse=True)
    assert decision.move == last[0].pv[0]


def test_lines_still_differ_when_an_iteration_is_cut_short(mind):
    for nodes in range(500, 5000, 250):
        mind.think(Game(), Limit(nodes=nodes), multipv=4)
        last = {info.multipv: info.pv[0] for info in mind.infos}
        assert len(set(last.values())) == 4


@each_variant
def test_a_search_stopped_before_it_begins_gives_a_scored_move(mind, variant):
    game, control = Game(variant), SearchControl()
    control.stop()
    assert mind.think(game, Limit(infinite=True), control=control, threads=2).move in game.legal_moves()
    assert mind.infos[-1].score is not None


@pytest.mark.parametrize("limit", [Limit(move_time=0), Limit(time=-1), Limit(time=0.001), Limit(nodes=1)])
def test_next_to_no_time_still_gives_a_move(mind, limit):
    assert mind.think(Game(), limit).move in Game().legal_moves()


@pytest.mark.parametrize("ending", ["ponder_hit", "stop"])
@pytest.mark.parametrize("limit", [Limit(depth=2), Limit(move_time=0.001), Limit(time=0.01)])
def test_pondering_ignores_the_clock_and_answers_only_when_told(mind, limit, ending):
    control = SearchControl(pondering=True)
    search = mind.begin(Game(), limit, control=control)
    try:
        wait_until(lambda: mind.infos and (mind.infos[-1].depth == limit.depth or mind.infos[-1].time > 0.03))
        with pytest.raises(TimeoutError):
            search.result(0.03)
    finally:
        getattr(control, ending)()
    assert search.result(60).move in Game().legal_moves()


def test_an_infinite_search_waits_for_stop_even_with_the_result_proven(mind):
    control = SearchControl()
    search = mind.begin(Game("american", "W:W22:B18"), Limit(infinite=True), control=control)
    try:
        wait_until(lambda: mind.infos and mind.infos[-1].depth == 99)
        with pytest.raises(TimeoutError):
            search.result(0.05)
    finally:
        control.stop()
    assert search.result(60).info.score.plies == 1


@pytest.mark.parametrize("fen", ["W:W28,50:B1,2,33", "W:WK46,K47:B41"])
def test_a_forced_move_or_a_proven_win_does_not_use_up_the_clock(mind, fen):
    game, limit = Game("international", fen), Limit(move_time=10_000, depth=14)
    assert mind.think(game, limit).info.depth < limit.depth
    assert mind.think(game, limit, analysis=True).info.depth == limit.depth


def test_a_table_too_large_is_refused_and_the_next_search_works(mind, monkeypatch):
    monkeypatch.setattr("crownhead.engine.search.driver.transpositions.free_memory", lambda: 1 << 30)
    with pytest.raises(TableTooLargeError, match="4096 MB"):
        mind.think(Game(), Limit(depth=1), table_bits=28)
    assert mind.think(Game(), Limit(depth=3)).move


def test_a_worker_keeps_what_its_kernels_point_to():
    worker, table, library = Worker(VARIANTS[0]), Transpositions(10), Library(VARIANTS[0])
    worker.use_table(table)
    worker.use_endgames(library)
    watched = [weakref.ref(table), weakref.ref(library)]
    del table, library
    gc.collect()
    assert all(alive() is not None for alive in watched)


@pytest.mark.parametrize("level", ["full", "medium"])
def test_the_last_set_of_lines_is_in_order_and_begins_with_the_move_played(mind, level):
    game = Game("russian")
    while not game.outcome() and game.ply < 60:
        decision = mind.think(game, Limit(nodes=300 + 97 * game.ply), multipv=3, level=level, seed=1)
        first = max(at for at, info in enumerate(mind.infos) if info.multipv == 1)
        lines = mind.infos[first:]
        assert [info.multipv for info in lines] == list(range(1, len(lines) + 1))
        assert level == "medium" or len(lines) == min(3, len(game.legal_moves()))
        assert [info.score for info in lines] == sorted((info.score for info in lines), reverse=True)
        assert len({info.depth for info in lines}) == 1 and lines[0].pv[0] == decision.move
        assert len({info.pv[0] for info in lines}) == len(lines)
        game.play(decision.move)


@pytest.mark.parametrize("limit", [Limit(move_time=1000, depth=20), Limit(nodes=10**9, depth=20)])
def test_a_move_reports_no_depth_of_its_first_moments_but_analysis_does(mind, limit):
    mind.think(Game(), limit, analysis=True)
    every_depth = [(info.depth, info.nodes) for info in mind.infos]
    assert [depth for depth, _ in every_depth] == list(range(1, 21))
    mind.thinker.new_game()
    decision = mind.think(Game(), limit)
    later = [depth for depth, nodes in every_depth if nodes >= 400_000]
    assert len(later) > 1 and [info.depth for info in mind.infos] == later
    assert mind.infos[-1].pv[0] == decision.move
