"""What the boards' tests share: a view that listens, engines, and positions."""

import time

from crownhead.engine import Game, get_variant
from crownhead.gui_adapters.saving.store import Store
from crownhead.gui_adapters.session.engine_thread import EngineProfile
from crownhead.gui_adapters.session.pairing import Pairing
from crownhead.gui_adapters.session.record import Record
from tests.support.mock_engine import mock_command

WIN_IN_ONE = ("american", "B:W18:B14,1")
"""Black's only move, 14x23, takes the last piece."""
TWO_ROUTES = ("russian", "W:WKh4:Ba7,e7,d4,f4,d2,f2")
"""Two captures run from h4 to d8: straight there, or round by e1, c3 and f6."""
SHARED_END = ("turkish", "W:WKh4:Bb8,e7,c5,g4")
"""Two captures end on a8, by e4 and e8 or by c4 and c8."""
TAKE_THE_MOST = ("international", "W:W32,45:B28,19,40,1")
"""32x14 takes two pieces, and 45x34 would take one."""
BLUNDER = ("1-5 23-18 14x23", "B:W23,30,31:B1,2,14")
"""American moves and the position that they start from. The second gives a man away."""


def mock(*faults, **options):
    return EngineProfile(mock_command(*faults, **options), "Mock")


MOCK = mock()


class Listener:
    def __init__(self):
        self.said, self.warnings, self.moves = [], [], []
        self.announce, self.warn = self.said.append, self.warnings.append

    def moved(self, before, move, jumps_shown):
        self.moves.append((move, jumps_shown))

    def refresh(self):
        pass


def begin(controller, variant="american", fen=None, **choices):
    variant = get_variant(variant)
    controller.new_game(Pairing(variant, **choices), Game(variant, fen) if fen else None)
    return controller


def save_game(folder, variant, fen, **choices):
    """Leave a game in the data folder for a board to resume."""
    record = Record.begin(Pairing(get_variant(variant), **choices), Game(variant, fen))
    Store(folder, print).keep_game(record)


def poll_until(controller, condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"the condition never came true: {controller.view.said[-3:]}"
        controller.poll(0.02)


def await_engine(controller):
    poll_until(controller, lambda: not controller.waiting)
