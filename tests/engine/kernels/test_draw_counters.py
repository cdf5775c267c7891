"""The search's draw counters and repetitions, against `Game.outcome`."""

import random
from functools import cache

import pytest

from crownhead.engine import DrawRules, Game, Termination, compiler
from crownhead.engine.kernels.state import CROWNS_SHIFT, MAX_PLY, TARGET_SHIFT
from crownhead.engine.rules.game import draw_counters
from crownhead.engine.search.driver.worker import Worker, load_search
from tests.engine.kernels.probes import BY_REPETITION, BY_RULE, draws_at_placed
from tests.engine.rules.test_draws import black_holds_the_diagonal, black_off_the_diagonal, shuffle

pytestmark = pytest.mark.kernels

worker_for = cache(Worker)

ENDINGS = {
    "american": ["W:WK29,K30:BK3,K4", "W:WK31,29:BK3", "W:WK29:BK4"],
    "international": ["W:WK47,K48:BK3,K4", "W:WK47,K48,49:BK3", "W:WK47,6:BK3", "W:WK47:BK3"],
    "russian": [
        "W:WKc1,e1:BKd8",
        "W:WKc1,Ke1,Kg1:BKd8",
        "W:WKc1,e1,g1:BKh8",
        "W:WKc1,Ke1:BKd8,Kf8",
        "W:WKc1,Ke1,g1:BKd8,Kf8,b8",
        "W:WKc1,Ke1,g1,a1:BKd8,Kf8,b8,a7",
        "W:WKc1:BKd8",
    ],
    "turkish": ["W:WKa1,Kb1:BKh8", "W:WKa1,h2:BKd8,b7", "W:Wa2:Bh7", "W:Wa4,c3:Ba6,b6", "W:WKa1:Bh7"],
}
ENDINGS["brazilian"] = ENDINGS["russian"]
ENDINGS |= {
    "frisian": ["W:WK47,K48:BK3", "W:WK47:BK3", "W:WK47,K48:BK1,K5"],
    "killer": ["W:WK47,K48:BK3", "W:WK47:BK3"],
    "italian": ENDINGS["american"],
    "spanish": ["W:WK2,K3:BK30,K31", "W:WK2:BK30"],
    "pool": ["W:WK30,K31,K32:BK2", "W:WK30,K31:BK2,K3", "W:WK30:BK2"],
    "czech": ["W:WKc1,Ke1:BKd8,Kf8", "W:WKc1:BKd8"],
}

each_rule_set = pytest.mark.parametrize(
    ("variant", "rules"), [(name, rules) for name in ENDINGS for rules in DrawRules]
)


def compiled_draws(game, root):
    """What the search sees at each ply after `root`, when it is given the game only up to there."""
    load_search()
    compiler.load(draws_at_placed)
    worker, so_far = worker_for(game.variant, game.draw_rules), game.copy()
    while so_far.ply > root:
        so_far.undo()
    worker.set_root(so_far)
    layout, positions, seen = worker.layout, game.positions[root:], []
    for ply, move in enumerate(game.moves[root : root + MAX_PLY], 1):
        code = layout.bits[move.origin] | layout.bits[move.target] << TARGET_SHIFT
        code |= move.crowns << CROWNS_SHIFT
        kings = layout.encode(positions[ply - 1])[2]
        worker.place(layout.encode(positions[ply]))
        seen.append(draws_at_placed(worker.address, ply, kings, code, layout.mask(move.captured)))
    return seen


def plain_outcomes(game):
    replay, outcomes = Game.from_position(game.start, draw_rules=game.draw_rules), []
    for move in game.moves:
        replay.play(move)
        outcomes.append(replay.outcome())
    return outcomes


def assert_same_draws(game, roots):
    """Returns the reasons of the draws by rule that came up."""
    outcomes, positions = plain_outcomes(game), game.positions
    for root in roots:
        for ply, seen in enumerate(compiled_draws(game, root), root + 1):
            ending = outcomes[ply - 1] and outcomes[ply - 1].termination
            # Inside the search the second time is enough: what was good once would be good again.
            repeats = ending is Termination.REPETITION or positions[ply] in positions[root:ply]
            assert bool(seen & BY_REPETITION) == repeats, (game, root, ply)
            if ending is not Termination.REPETITION:
                assert bool(seen & BY_RULE) == (ending is Termination.DRAW_RULE), (game, root, ply)
    return {each.reason for each in outcomes if each and each.termination is Termination.DRAW_RULE}


@each_rule_set
def test_every_rule_at_its_boundary_and_past_it(variant, rules):
    reasons = set()
    for fen in ENDINGS[variant]:
        game = Game(variant, fen, draw_rules=rules)
        running = [2 * rule.moves for rule, plies in draw_counters(game) if plies is not None]
        if not running or (min(running) and "K" not in fen):
            continue
        limit = min(running)
        if fen.endswith("Kh8") and game.variant.board.dark_only:
            shuffle(game, min(limit, 10) + 3, black_holds_the_diagonal)
        elif limit and not any(rule.needs_long_diagonal for rule in game.variant.draws(rules)):
            shuffle(game, limit + 3)
        elif limit:
            shuffle(game, limit + 3, black_off_the_diagonal)
        else:
            game.play(game.legal_moves()[0])
        roots = {0, limit // 2, limit - 2, limit - 1, limit, limit + 1}
        reasons |= assert_same_draws(game, [root for root in roots if 0 <= root < game.ply])
    assert reasons == {rule.reason for rule in game.variant.draws(rules)}


@each_rule_set
def test_endings_played_at_random(variant, rules):
    """Men move, crown and are taken here, which starts and restarts the counters."""
    chance = random.Random(f"{variant} {rules}")
    for fen in ENDINGS[variant] * 2:
        game = Game(variant, fen, draw_rules=rules)
        while game.ply < 70 and game.legal_moves():
            moves = game.legal_moves()
            undoing = [m for m in moves if game.ply > 1 and m.target == game.moves[-2].origin]
            game.play(chance.choice(undoing if undoing and chance.random() < 0.4 else moves))
        assert_same_draws(game, [0, *chance.sample(range(game.ply), 2)])


@pytest.mark.parametrize(
    ("variant", "fen", "cycle"),
    [
        ("american", "W:WK29,K30:BK3,K4", "29-25 4-8 25-29 8-4"),
        ("turkish", "W:Wa2,h2:Ba7,h7", "a2-b2 a7-b7 b2-a2 b7-a7"),
    ],
)
def test_the_third_time_in_the_game_draws_and_the_second_does_not(variant, fen, cycle):
    game = Game(variant, fen)
    for move in cycle.split() * 2:
        game.play(move)
    assert [compiled_draws(game, root)[0] for root in range(8)] == [0] * 7 + [BY_REPETITION]


def test_a_win_on_the_last_allowed_move_stands():
    game = Game("international", "B:WK46,K47:BK16")
    for move in ["16-11", "47-42", "11-6", "42-48", "6-1", "48-43", "1-6", "43-49", "6-28", "46x23"]:
        game.play(move)
    assert compiled_draws(game, 0) == [0] * 10
