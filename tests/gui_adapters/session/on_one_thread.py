"""A program that uses the session as a browser would. Run it with the name of one of its functions."""

import _thread
import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path


def refuse(*arguments, **options):
    raise AssertionError("a browser has no threads, processes or signals")


threading.Thread.start = _thread.start_new_thread = subprocess.Popen.__init__ = refuse
os.fork = os.posix_spawn = os.system = signal.signal = refuse
sys.modules.update(psutil=None, termios=None)

from crownhead.engine import Position  # noqa: E402
from crownhead.gui_adapters.model.clock import TimeControl  # noqa: E402
from crownhead.gui_adapters.model.pairing import STEPS, SideChoice, Strength  # noqa: E402
from crownhead.gui_adapters.session import EngineProfile, Session  # noqa: E402
from crownhead.gui_adapters.session.commands import files  # noqa: E402
from crownhead.protocol.hub.server import InProcessServer  # noqa: E402
from tests.gui_adapters.support import Listener, begin  # noqa: E402

FOR_AN_HOUR = Strength(seconds=3600)
OUT_OF_BOOK = ("international", "W:W27,28,32,33,37,38,39,43,48:B3,8,12,13,14,18,19,23,24")


def settle(session):
    """Returns how many steps that took."""
    steps = 0
    while session.poll():
        steps += 1
    assert not session.snapshot().warnings
    return steps


def keeps_working(session):
    return all(session.poll() for _ in range(20))


def play_at_random(session, variant, chance):
    position = Position.from_fen(session.send("copy_fen"), variant)
    session.send("play", move=position.notation(chance.choice(position.legal_moves())))
    settle(session)


def whole_games_and_a_review(session):
    chance = random.Random(1)
    for variant, level, clock in (
        ("american", "hard", TimeControl()),
        ("frisian", "medium", TimeControl()),
        ("russian", "master", TimeControl(0.05, 0.02)),
    ):
        settle(begin(session, variant, strength=Strength(level), clock=clock))
        while not session.snapshot().result:
            play_at_random(session, variant, chance)
        assert len(session.snapshot().moves.items) > 10
    session.send("set_review_depth", depth="8")
    session.send("toggle_review")
    assert settle(session) > 1
    shown = session.snapshot()
    assert shown.review.finished and len(shown.review.marks) == len(shown.moves.items)
    assert any(shown.review.marks)


def every_level(session):
    for level in STEPS:
        begin(session, strength=Strength(level), side=SideChoice.WHITE, clock=TimeControl(0.1))
        settle(session)
        assert len(session.snapshot().moves.items) == 1, level


def commands_between_steps(session):
    begin(session, *OUT_OF_BOOK, strength=FOR_AN_HOUR, side=SideChoice.WHITE)
    for steps_first in (True, False):
        session.send("play", move="48-42")
        assert not steps_first or keeps_working(session)
        session.send("move_now")
        settle(session)
        assert len(session.snapshot().moves.items) == 2
        session.send("undo")

    session.send("play", move="48-42")
    assert keeps_working(session)
    session.send("undo")
    settle(session)
    assert not session.snapshot().moves.items

    session.send("hint")
    assert settle(session) > 10 and session.snapshot().board.arrows

    session.send("toggle_analysis")
    while len(session.snapshot().analysis.lines) < 3:
        assert session.poll()
    assert keeps_working(session)
    session.send("toggle_analysis")
    settle(session)


def tables_and_a_file(session):
    games = Path(os.environ["CROWNHEAD_HOME"], "games.pdn")
    games.write_text('[GameType "21"]\n1. 11-15 23-19 2. 8-11 22-17 *\n\n' * 1000)
    files.FIRST_SECONDS = files.READING_SECONDS = 0.001  # Or a quick machine would read it all at once.
    session.send("open_file", path=str(games))
    assert settle(session) > 1
    assert len(session.snapshot().game_list.rows) == 1000
    session.send("close_game_list")

    begin(session, "american", "B:WK18,K19:BK1")
    session.send("toggle_analysis")
    settle(session)  # The tables leave nothing to search, so this ends.
    assert session.snapshot().analysis.white_share == 1


if __name__ == "__main__":
    opened = Session(Listener(), EngineProfile(in_process=InProcessServer))
    opened.start()
    globals()[sys.argv[1]](opened)
    opened.close()
