import math

import pytest

from crownhead.engine import Game, Info, Limit, Move, Score, Side
from crownhead.lab.match.players import Player, Reply
from crownhead.lab.match.referee import Referee
from crownhead.lab.match.time_control import MatchClock
from crownhead.protocol import EngineTerminatedError
from tests.support.matches import settings

WHITE, BLACK = Side
LONG_GAME = ("turkish", "W:Wa2,b2,a3,Ka1:Bg7,h7,h6,Kh8")


class Scripted(Player):
    """Plays quiet moves to new positions, and claims whatever time and score it is given."""

    def __init__(self, seconds=0.0, score=None, fails=None, plays=None):
        self.seconds, self.score, self.fails, self.plays = seconds, score, fails, plays
        self.calls, self.limits = [], []

    def called(self, name):
        self.calls.append(name)
        if name == self.fails:
            raise EngineTerminatedError("gone")

    def begin(self, game, side, limit):
        self.called("begin")

    def observe(self, game, seconds):
        self.called("observe")

    def end(self, game, winner):
        self.called("end")

    def move(self, game, limit, patience):
        self.called("move")
        self.limits.append(limit)

        def dullness(move):
            after = game.position.play(move)
            return (
                after.must_capture(),
                after in game.positions,
                game.position.piece_at(move.origin).king,
                abs(move.origin - move.target),
            )

        score = None if self.score is None else Score(self.score)
        return Reply(self.plays or min(game.legal_moves(), key=dullness), self.seconds, Info(score=score))


def referee(white, black, game=None, limit=None, **changes):
    game = game or Game(*LONG_GAME)
    players, limits = {WHITE: white, BLACK: black}, dict.fromkeys(Side, limit or Limit())
    return Referee(game, players, limits, settings(variant=game.variant, **changes))


def test_players_hear_of_the_start_each_move_and_the_end():
    white, black = Scripted(), Scripted()
    assert referee(white, black, max_moves=1).play() == (None, "move cap", "1 moves each")
    assert (white.calls, black.calls) == (
        ["begin", "move", "observe", "end"],
        ["begin", "observe", "move", "end"],
    )


@pytest.mark.parametrize("hook", ["begin", "observe", "move"])
def test_a_fault_in_any_hook_is_that_players(hook):
    white = Scripted()
    evaluate = referee(white, Scripted(fails=hook))
    assert evaluate.play() == (WHITE, "crash", "gone")
    assert (evaluate.failed, white.calls[-1]) == ({BLACK}, "end")


@pytest.mark.parametrize("hook", ["observe", "end"])
def test_a_fault_after_the_last_move_changes_no_result(hook):
    evaluate = referee(Scripted(), Scripted(fails=hook), Game("turkish", "W:Wa2:Ba3,h7"))
    assert (evaluate.play().ending, evaluate.failed) == ("draw rule", {BLACK})


def test_a_players_move_is_not_trusted():
    assert referee(Scripted(plays=Move(1, 2)), Scripted()).play()[:2] == (BLACK, "illegal move")


def test_the_flag_falls_when_the_clock_is_spent():
    black = Scripted(seconds=0.5)
    evaluate = referee(Scripted(), black, limit=Limit(time=1, increment=0.125))
    assert evaluate.play() == (WHITE, "overstep", "took 0.500 s with 0.375 s allowed")
    assert [limit.time for limit in black.limits] == [1, 0.625, 0.25]


@pytest.mark.parametrize(
    ("limit", "margin", "allowances"),
    [
        (Limit(depth=3), None, [math.inf] * 4),
        (Limit(move_time=1), None, [1.25] * 4),
        (Limit(move_time=1), 0, [1] * 4),
        (Limit(time=3, moves=2), None, [3, 2, 4, 3]),
        (Limit(time=1), 2.5, [3.5, 2.5, 1.5, 0.5]),
        (Limit(time=4, move_time=2), None, [2.25, 2.25, 2, 1]),
    ],
)
def test_the_clock_over_moves_of_one_second(limit, margin, allowances):
    clock = MatchClock(limit, margin)
    for allowance in allowances:
        assert clock.allowance() == allowance
        assert (clock.limit().time or 0) >= 0
        clock.charge(1)


@pytest.mark.parametrize(
    ("white", "black", "winner", "ending", "plies"),
    [
        (3, -3, WHITE, "adjudication", 8),
        (-4, 5, BLACK, "adjudication", 8),
        (3, 3, None, "move cap", 82),
        (3, -2.9, None, "move cap", 82),
        (3, None, None, "move cap", 82),
        (0.1, -0.05, None, "adjudication", 80),
        (0.1, 0.2, None, "move cap", 82),
    ],
)
def test_adjudication_needs_both_to_agree(white, black, winner, ending, plies):
    evaluate = referee(
        Scripted(score=white), Scripted(score=black), adjudicate_win=3, adjudicate_draw=0.1, max_moves=41
    )
    assert (*evaluate.play()[:2], len(evaluate.replies)) == (winner, ending, plies)


def test_scores_decide_nothing_unless_asked():
    assert referee(Scripted(score=9), Scripted(score=-9), max_moves=10).play().ending == "move cap"
