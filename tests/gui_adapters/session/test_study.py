from crownhead.engine import Side
from crownhead.gui_adapters.session import OUR_ENGINE
from tests.gui_adapters.support import BLUNDER, WIN_IN_ONE, await_engine, begin, mock, poll_until, state_of


def played(session, moves, fen=None):
    begin(session, fen=fen, two_players=True)
    for move in moves.split():
        session.send("play", move=move)
    return session


def test_moves_tried_in_analysis_leave_the_game_alone(open_session):
    session = played(open_session(), "11-15 22-18")
    moves = state_of(session).record.game.moves
    session.send("show", ply=0)
    session.send("toggle_analysis")
    session.send("play", move="11-15")
    assert state_of(session).cursor.branch is None
    for move in ("23-19", "8-11"):
        session.send("play", move=move)
    assert (state_of(session).cursor.branch, state_of(session).cursor.ply) == (1, 3)
    session.send("undo")
    session.send("undo")
    assert (state_of(session).cursor.branch, state_of(session).cursor.ply) == (None, 1)
    session.send("undo")
    assert state_of(session).cursor.ply == 0
    assert state_of(open_session()).record.game.moves == state_of(session).record.game.moves == moves


def test_the_computer_can_move_while_its_game_is_analysed(open_session):
    session = begin(open_session())
    session.send("play", move="11-15")
    session.send("toggle_analysis")
    await_engine(session)
    poll_until(session, lambda: state_of(session).study.lines)
    assert state_of(session).study.lines[0].pv[0] in state_of(session).record.game.legal_moves()


def test_a_win_tried_in_analysis_is_not_counted(open_session):
    session = begin(open_session(), *WIN_IN_ONE)
    session.send("toggle_analysis")
    session.send("play", move="14x23")
    assert state_of(session).study.verdict_of_rules == "Black wins: White has no pieces left"
    assert state_of(session).study.score.men == -100
    assert not state_of(session).store.scores


def test_analysis_gives_three_lines_from_whites_side(open_session):
    session = played(open_session(OUR_ENGINE), "", fen="B:W29,30:B1-12")
    session.send("toggle_analysis")
    poll_until(session, lambda: len(state_of(session).study.lines) == 3)
    assert state_of(session).cursor.position.turn is Side.BLACK
    assert all(line.score.men < -1 for line in state_of(session).study.lines)


def test_a_review_marks_a_blunder_and_names_the_better_move(open_session):
    session = played(open_session(OUR_ENGINE), *BLUNDER)
    session.send("toggle_review")
    poll_until(session, lambda: not state_of(session).study.reviewing)
    assert state_of(session).study.mark_at(1) == "??"
    session.send("show", ply=2)
    assert "Blunder: better was" in state_of(session).view.said[-1]
    session.send("undo")
    assert state_of(session).study.review is None


def test_a_review_survives_its_engine(open_session):
    session = played(open_session(mock("crash", after=1)), "11-15 23-18")
    session.send("toggle_review")
    poll_until(session, lambda: not state_of(session).study.reviewing)
    assert "failed 3 times" in state_of(session).view.warnings[-1]
    assert state_of(session).record.game.ply == 2
