from crownhead.engine import Side
from crownhead.gui_adapters.session.controller import OUR_ENGINE
from tests.gui_adapters.table import BLUNDER, WIN_IN_ONE, await_engine, begin, mock, poll_until


def played(controller, moves, fen=None):
    begin(controller, fen=fen, two_players=True)
    for move in moves.split():
        controller.play(move)
    return controller


def test_moves_tried_in_analysis_leave_the_game_alone(open_controller):
    controller = played(open_controller(), "11-15 22-18")
    moves = controller.record.game.moves
    controller.show(0)
    controller.set_analysing(True)
    controller.play("11-15")
    assert controller.line.branch is None
    for move in ("23-19", "8-11"):
        controller.play(move)
    assert (controller.line.branch, controller.line.ply) == (1, 3)
    controller.undo()
    controller.undo()
    assert (controller.line.branch, controller.line.ply) == (None, 1)
    controller.undo()
    assert controller.line.ply == 0
    assert open_controller().record.game.moves == controller.record.game.moves == moves


def test_the_computer_can_move_while_its_game_is_analysed(open_controller):
    controller = begin(open_controller())
    controller.play("11-15")
    controller.set_analysing(True)
    await_engine(controller)
    poll_until(controller, lambda: controller.study.lines)
    assert controller.study.lines[0].pv[0] in controller.record.game.legal_moves()


def test_a_win_tried_in_analysis_is_not_counted(open_controller):
    controller = begin(open_controller(), *WIN_IN_ONE)
    controller.set_analysing(True)
    controller.play("14x23")
    assert controller.study.verdict_of_rules == "Black wins: White has no pieces left"
    assert controller.study.score.men == -100
    assert not controller.store.scores


def test_analysis_gives_three_lines_from_whites_side(open_controller):
    controller = played(open_controller(OUR_ENGINE), "", fen="B:W29,30:B1-12")
    controller.set_analysing(True)
    poll_until(controller, lambda: len(controller.study.lines) == 3)
    assert controller.line.position.turn is Side.BLACK
    assert all(line.score.men < -1 for line in controller.study.lines)


def test_a_review_marks_a_blunder_and_names_the_better_move(open_controller):
    controller = played(open_controller(OUR_ENGINE), *BLUNDER)
    controller.review()
    poll_until(controller, lambda: not controller.study.reviewing)
    assert controller.study.mark_at(1) == "??"
    controller.show(2)
    assert "Blunder: better was" in controller.view.said[-1]
    controller.undo()
    assert controller.study.review is None


def test_a_review_survives_its_engine(open_controller):
    controller = played(open_controller(mock("crash", after=1)), "11-15 23-18")
    controller.review()
    poll_until(controller, lambda: not controller.study.reviewing)
    assert "failed 3 times" in controller.view.warnings[-1]
    assert controller.record.game.ply == 2
