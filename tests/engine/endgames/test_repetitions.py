"""Table play in games that have repeated positions, against solvers that use only the plain rules."""

import random
from collections import Counter, defaultdict
from functools import cache

import pytest

from crownhead.engine import Game, Limit, get_variant
from crownhead.engine.endgames import Library, WdlEnding
from crownhead.engine.rules import Material, after
from crownhead.engine.search.driver import Prober, table_history
from crownhead.lab import probe_tables
from crownhead.lab.benchmarks.oracle import sign, with_plies_left
from tests.support.endgames import shipped_oracle
from tests.support.hub_process import HubProcess, infos
from tests.support.thinking import INSTALLED, installed

pytestmark = pytest.mark.kernels

AMERICAN = get_variant("american")
ONE_EACH, TWO_KINGS, THREE_KINGS = (Material(0, kings, 0, 1) for kings in (1, 2, 3))
ONE_WIN = ("american", "W:WK7:BK3", "7-10 3-8 10-7 8-3 7-10 3-8 10-6 8-3")
NO_WIN = ("american", "B:WK25:BK14", "14-10 25-21 10-14 21-25 14-10 25-21 10-6 21-17")
RUSSIAN_WIN = ("russian", "W:WKc5,Ke5,Ke1:BKh6", "31-22 12-30 22-31 30-12 31-22 12-30 14-9 30-16")


def played(variant, fen, moves):
    game = Game(variant, fen)
    for move in moves.split():
        game.play(move)
    return game


@cache
def successors(position):
    return [after(position, move) for move in position.legal_moves()]


def plies_to_the_end(game):
    """Backwards from every end that can be reached: odd for a win. A third occurrence leads nowhere."""
    barred = {position for position, times in Counter(game.positions).items() if times > 1}
    parents, waiting = defaultdict(list), [game.position]
    for position in waiting:
        for child in successors(position):
            if child not in parents and child != game.position:
                waiting.append(child)
            parents[child].append(position)
    escapes = {position: len(successors(position)) for position in waiting}
    solved = [position for position in waiting if not escapes[position]]
    plies = dict.fromkeys(solved, 0)
    for position in solved:
        for parent in parents[position]:
            escapes[parent] -= 1
            if parent not in plies and parent not in barred and not (plies[position] % 2 and escapes[parent]):
                plies[parent] = plies[position] + 1
                solved.append(parent)
    return plies


def wins(game, winner, oracle):
    """By trying every game from here with its whole history. Past a capture, history is nothing."""
    if outcome := game.outcome():
        return outcome.winner is winner
    if game.moves[-1].captured:
        return oracle.result(game) == (1 if game.turn is winner else -1)
    for move in game.legal_moves():
        game.play(move)
        won = wins(game, winner, oracle)
        game.undo()
        if won == (game.turn is winner):
            return won
    return game.turn is not winner


def assert_the_line_ends_as_it_says(game, info):
    game, start = game.copy(), game.ply
    for move in info.pv:
        assert not game.outcome()
        game.play(move)
    assert (game.outcome().winner, game.ply - start) == (info.score.winner, info.score.plies)


@pytest.mark.parametrize(("material", "games"), [(ONE_EACH, 30), (TWO_KINGS, 4)])
def test_every_move_has_the_result_and_the_length_that_the_history_leaves(material, games):
    oracle, chance, changed = shipped_oracle(AMERICAN), random.Random(1), 0
    while changed < games:
        game = oracle.shuffled_game([material], chance)
        if oracle.moves(game) == oracle.moves(Game.from_position(game.position)) and material == TWO_KINGS:
            continue
        changed += 1
        truth = plies_to_the_end(game)
        for info in probe_tables(game):
            rest = truth.get(after(game.position, info.pv[0]))
            expected = ("draw", None) if rest is None else ("loss" if rest % 2 else "win", rest + 1)
            assert (info.score.verdict, info.score.plies) == expected, (game.start, game.moves, info.pv)
            if rest is not None:
                assert_the_line_ends_as_it_says(game, info)


@pytest.mark.parametrize(
    ("name", "material", "most_left", "games"),
    [
        ("american", ONE_EACH, 9, 20),
        ("american", TWO_KINGS, 7, 25),
        ("american", Material(0, 2, 1, 0), 7, 15),
        ("russian", THREE_KINGS, 3, 15),
    ],
)
def test_near_a_limit_every_move_has_the_result_of_brute_force(name, material, most_left, games):
    oracle, chance, seen = shipped_oracle(get_variant(name)), random.Random(2), Counter()
    for _ in range(games):
        left = chance.randint(most_left - 2, most_left)
        game = with_plies_left(oracle.shuffled_game([material], chance), lambda _, left=left: left)
        mover = game.turn
        for move, score in oracle.moves(game).items():
            game.play(move)
            truth = wins(game, mover, oracle) - wins(game, mover.opponent, oracle)
            assert sign(score) == truth, (game.start, game.moves, left)
            game.undo()
            seen[abs(truth)] += 1
    assert min(seen[0], seen[1]) > 5


@pytest.mark.parametrize(
    ("name", "material"),
    [("american", Material(0, 3, 0, 2)), ("russian", THREE_KINGS), ("turkish", Material(1, 1, 0, 1))],
)
def test_a_claimed_win_is_won(mind, name, material):
    oracle, chance, claims = shipped_oracle(get_variant(name)), random.Random(3), 0
    while claims < 5:
        game = oracle.shuffled_game([material], chance)
        if mind.think(game, Limit(depth=2), **INSTALLED).info.score.verdict == "win":
            claims += 1
            assert oracle.defend(game, installed(mind, "full", Limit(depth=2))), (game.start, game.moves)


@pytest.mark.parametrize(
    ("case", "expected"),
    [(ONE_WIN, ("99.89", None)), (RUSSIAN_WIN, ("99.83", None)), (NO_WIN, ("0.00", "1"))],
)
def test_hub_answers_for_the_game_so_far(mind, case, expected):
    variant, fen, moves = case
    with HubProcess("--variant", variant) as engine:
        info = infos(engine.search(f'pos fen={fen} moves="{moves}"', "level depth=4"))[-1]
    assert (info["score"], info.get("draw")) == expected
    game = played(*case)
    assert shipped_oracle(game.variant).defend(game, installed(mind, "hard")) == (case != NO_WIN)


def test_a_win_that_there_was_no_time_to_prove_is_not_called_proven(mind, monkeypatch):
    monkeypatch.setattr(table_history, "_SLICE", 1)
    monkeypatch.setattr(table_history, "_MOST_SLICES", 1)
    score = mind.think(played(*NO_WIN), Limit(depth=2), **INSTALLED).info.score
    assert score.limit_may_draw and not score.is_decisive


def test_the_win_draw_loss_tables_see_a_forced_repetition_too():
    prober = Prober(Library(AMERICAN), wdl=Library.open(AMERICAN, 2, WdlEnding))
    assert {info.score.verdict for info in prober.moves(played(*NO_WIN))} == {"draw"}
    assert [info.score.verdict for info in prober.moves(played(*ONE_WIN))] == ["win", "draw", "draw", "draw"]


def test_a_search_does_not_trust_a_win_that_it_found_before_the_repetition(mind):
    game = played("american", "B:WK3:BK14", "14-18 3-8 18-14 8-3 14-18 3-8 18-22")
    options = INSTALLED | {"endgame_pieces": 0}
    mind.thinker.new_game()
    assert mind.think(Game.from_position(game.position), Limit(depth=24), **options).info.score.is_decisive
    for depth in (2, 4, 8, 12):
        assert not mind.think(game, Limit(depth=depth), **options).info.score.is_decisive
