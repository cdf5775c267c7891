import subprocess
import sys

import psutil
import pytest

from crownhead.engine import DrawRules, IllegalMoveError, Side, get_variant
from crownhead.gui_adapters.saving.scores import Result
from crownhead.gui_adapters.session import controller as controller_module
from crownhead.gui_adapters.session.controller import OUR_ENGINE, SLOW_START
from crownhead.gui_adapters.session.engine_thread import EngineProfile
from crownhead.gui_adapters.session.pairing import ChoiceError, SideChoice, Strength, Wishes
from tests.gui_adapters.table import WIN_IN_ONE, await_engine, begin, mock, poll_until
from tests.support.mock_engine import mock_command
from tests.support.waiting import wait_until

A_WIN = Result("american", "other engine", "wins")


def test_the_controller_loads_no_toolkit():
    code = (
        "import sys, crownhead.gui_adapters.terminal; print({'tkinter', 'PIL', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True) == "set()\n"


def test_the_first_game_is_american_with_casual_draws_and_the_player_to_move(open_controller):
    controller = open_controller()
    controller.start()
    assert controller.view.said == [
        "American draughts. You play Black against the computer (easy). Your turn."
    ]
    assert controller.record.game.draw_rules is DrawRules.CASUAL


def test_the_computer_opens_when_the_player_takes_the_other_side(open_controller):
    controller = begin(open_controller(), side=SideChoice.WHITE)
    with pytest.raises(IllegalMoveError, match="computer's turn"):
        controller.play("11-15")
    await_engine(controller)
    assert (controller.record.game.ply, controller.record.home_side) == (1, Side.WHITE)
    controller.undo()
    assert controller.view.said[-1] == "There is no move to undo."


def test_a_random_side_is_either():
    assert {SideChoice.RANDOM.settle(Side.WHITE) for _ in range(64)} == set(Side)


def test_moves_captures_and_crownings_are_announced(open_controller):
    controller = begin(open_controller(), "american", "B:W19,K27,5:B15,1", two_players=True)
    controller.play("15x31")
    assert controller.view.said[-2:] == [
        "New game. American draughts for two players. Black's turn. You must capture, with 15.",
        "Black jumps 15 to 31 by way of 24, taking 19 and the king on 27, and is crowned. "
        "Game over. Black wins: White cannot move.",
    ]


@pytest.mark.parametrize(("two_players", "left"), [(False, 0), (True, 1)])
def test_undo_takes_back_the_reply_too_unless_a_friend_made_it(open_controller, two_players, left):
    controller = begin(open_controller(), two_players=two_players)
    controller.play("11-15")
    controller.play("22-18") if two_players else await_engine(controller)
    controller.undo()
    assert controller.record.game.ply == left


@pytest.mark.parametrize("leave", ["undo", "resign", "new game"])
def test_an_answer_that_is_already_waiting_never_lands_on_another_position(open_controller, leave):
    controller = begin(open_controller())
    poll_until(controller, lambda: not controller._worker.busy)
    controller.play("11-15")
    wait_until(lambda: not controller.mailbox.empty())
    begin(controller) if leave == "new game" else getattr(controller, leave)()
    moves = controller.record.game.moves
    controller.poll()
    assert controller.record.game.moves == moves


def test_undo_while_the_engine_thinks_gets_the_answer_to_the_new_move(open_controller, tmp_path):
    log = tmp_path / "log"
    controller = begin(open_controller(mock("slow", delay=0.3, log=log)))
    controller.play("11-15")
    wait_until(lambda: log.exists() and "go think" in log.read_text())
    controller.undo()
    controller.play("9-13")
    await_engine(controller)
    direct = begin(open_controller())
    direct.play("9-13")
    await_engine(direct)
    assert controller.record.game.moves == direct.record.game.moves


@pytest.mark.parametrize("fault", ["crash", "illegal"])
def test_an_engine_that_fails_is_restarted_and_the_game_stands(open_controller, fault):
    controller = begin(open_controller(mock(fault, after=1)))
    for _ in range(2):
        controller.play(controller.record.game.legal_moves()[0])
        await_engine(controller)
    assert controller.record.game.ply == 4
    assert [warning.startswith("Restarting the engine") for warning in controller.view.warnings] == [True]


def test_an_engine_that_always_fails_is_given_up_until_the_player_asks_again(open_controller):
    controller = begin(open_controller(mock("crash")))
    controller.play("11-15")
    await_engine(controller)
    assert controller.stalled
    assert "failed 3 times" in controller.view.warnings[-1]
    with pytest.raises(IllegalMoveError, match="trying its engine again"):
        controller.play("9-13")
    assert controller.thinking
    controller.undo()
    assert controller.record.game.ply == 0


def test_a_slow_start_is_explained(open_controller, monkeypatch):
    monkeypatch.setattr(controller_module, "SLOW_START_SECONDS", 0.05)
    controller = begin(open_controller(mock("slow-start", delay=0.5)), side=SideChoice.WHITE)
    await_engine(controller)
    assert controller.view.said.count(SLOW_START) == 1


@pytest.mark.parametrize(
    ("strength", "line"),
    [
        (Strength("hard"), "level depth=6"),
        (Strength(depth=11), "level depth=11"),
        (Strength(seconds=2.5), "level move-time=2.5"),
    ],
)
def test_the_level_or_the_players_own_limit_reaches_the_engine(open_controller, tmp_path, strength, line):
    controller = begin(open_controller(mock(log=tmp_path / "log")), strength=strength, side=SideChoice.WHITE)
    await_engine(controller)
    assert line in (tmp_path / "log").read_text().splitlines()


def test_another_engine_plays_only_what_it_declares(open_controller):
    controller = open_controller(EngineProfile.ask(mock_command("international-only")))
    assert controller.record.game.variant.name == "international"
    with pytest.raises(ChoiceError, match="Mock does not play Turkish, only International"):
        controller.new_game_for(Wishes(variant=get_variant("turkish")))
    begin(controller, "turkish", two_players=True)


def test_a_beginners_hint_is_at_full_strength_and_a_killed_engine_comes_back(open_controller):
    # 33-28 gives a man away: 23x32 must follow, and then 38x16 takes both.
    fen = "W:W33,38,43,46,50:B21,23"
    controller = begin(open_controller(OUR_ENGINE), "international", fen, strength=Strength("beginner"))
    controller.ask_hint()
    await_engine(controller)
    first = controller.hint
    psutil.Process(controller._worker._engine.pid).kill()
    controller.play(first)
    await_engine(controller)
    assert (first.origin, first.target, controller.record.game.ply) == (33, 28, 2)


def test_a_hint_is_dropped_when_the_position_changes(open_controller):
    controller = begin(open_controller(), two_players=True)
    controller.ask_hint()
    wait_until(lambda: not controller.mailbox.empty())
    controller.play("11-15")
    controller.poll()
    assert controller.hint is None


def test_a_game_counts_once_through_undo_and_restart(open_controller):
    controller = begin(open_controller(), *WIN_IN_ONE)
    controller.play("14x23")
    controller.undo()
    again = open_controller()
    for board in (controller, again):
        board.play("14x23")
        assert board.view.said[-1].endswith("This game has been counted already.")
    assert open_controller().store.scores == {A_WIN: 1}


def test_resigning_is_a_loss_and_leaving_is_not(open_controller):
    controller = begin(open_controller())
    controller.play("11-15")
    begin(controller)
    assert not controller.store.scores
    controller.resign()
    assert controller.view.said[-1] == "Game over. The computer wins: Black resigned."
    assert open_controller().store.scores == {A_WIN._replace(verdict="losses"): 1}


def test_two_player_results_last_only_until_the_program_closes(open_controller):
    controller = begin(open_controller(), *WIN_IN_ONE, two_players=True)
    controller.play("14x23")
    assert controller.friendly_score == {Side.BLACK: 1}
    later = open_controller()
    assert not later.friendly_score and not later.store.scores


@pytest.mark.parametrize(("rules", "over"), [(DrawRules.CASUAL, True), (DrawRules.OFFICIAL, False)])
def test_the_draw_rules_are_a_setting(open_controller, rules, over):
    controller = begin(open_controller(), "american", "B:WK32,18:BK14", two_players=True, draw_rules=rules)
    controller.play("14x23")
    assert controller.view.said[-1].endswith("Game over. Draw: one king each.") is over


def test_two_boards_that_finish_the_same_saved_game_both_count(open_controller):
    first = begin(open_controller(), *WIN_IN_ONE)
    second = open_controller()
    first.play("14x23")
    second.resign()
    assert open_controller().store.scores == {A_WIN: 1, A_WIN._replace(verdict="losses"): 1}


@pytest.mark.parametrize(
    ("wishes", "resumes"),
    [
        (Wishes(), True),
        (Wishes(variant=get_variant("english"), strength=Strength("easy"), side=SideChoice.BLACK), True),
        (Wishes(side=SideChoice.WHITE), False),
        (Wishes(strength=Strength("hard")), False),
        (Wishes(variant=get_variant("russian")), False),
        (Wishes(two_players=True), False),
        (Wishes(draw_rules=DrawRules.OFFICIAL), False),
    ],
)
def test_flags_resume_a_game_that_they_describe(open_controller, wishes, resumes):
    begin(open_controller()).play("11-15")
    assert (open_controller().new_game_for(wishes) is None) is resumes


def test_browsing_is_not_disturbed_by_the_computers_move(open_controller):
    controller = begin(open_controller())
    controller.play("11-15")
    controller.show(0)
    await_engine(controller)
    assert (controller.line.ply, controller.record.game.ply) == (0, 2)
    with pytest.raises(IllegalMoveError, match="earlier position"):
        controller.play("9-13")
    controller.return_to_game()
    assert controller.line.position == controller.record.game.position
