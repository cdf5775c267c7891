import importlib.machinery
import importlib.util
import os
import shutil
import sys
import types

import pytest

from crownhead.gui_adapters.session import Session
from tests.gui_adapters.support import MOCK, Listener


@pytest.fixture
def open_session():
    """Opens sessions on the test's data folder, and closes them afterwards."""
    opened = []

    def open_one(engine=MOCK, options=None):
        opened.append(Session(Listener(), engine, options))
        return opened[-1]

    yield open_one
    for session in opened:
        session.close()


@pytest.fixture
def spoken(monkeypatch):
    """Stands in for prismatoid, and records each phrase with whether it interrupts."""
    phrases = []
    backend = types.SimpleNamespace(
        features=types.SimpleNamespace(supports_output=True),
        output=lambda text, interrupt: phrases.append((text, interrupt)),
    )
    prism = types.ModuleType("prism")
    prism.__spec__ = importlib.machinery.ModuleSpec("prism", None)
    prism.Context = lambda: types.SimpleNamespace(create_best=lambda: backend)
    monkeypatch.setitem(sys.modules, "prism", prism)
    return phrases


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":
        pytest.skip("the window's tests work it through X11")
    missing = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]
    missing += [] if importlib.util.find_spec("_tkinter") else ["Tk"]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"the window's tests need {', '.join(missing)}"
        )
    from tests.gui_adapters.desk import start_display

    _server, name = start_display()
    return name


@pytest.fixture
def open_desk(display, spoken):
    from tests.gui_adapters.desk import Desk

    opened = []

    def open_one(engine=MOCK, *options, animate=False, file=None):
        opened.append(Desk(display, engine, *options, file=file))
        opened[-1].session.send("prefer", name="animate", on=animate)
        return opened[-1]

    yield open_one
    for desk in opened:
        desk.close()
