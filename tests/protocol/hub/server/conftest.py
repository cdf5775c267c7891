import pytest

from tests.support.hub_process import HubProcess, set_param


@pytest.fixture(scope="session")
def shared_engine():
    with HubProcess() as engine:
        yield engine, engine.options()


@pytest.fixture
def engine(shared_engine):
    """An idle engine in its first state. Starting one for each test would take most of the time."""
    engine, defaults = shared_engine
    engine.answers("stop", *(set_param(*option) for option in defaults.items()), "pos start")
    engine.search("level depth=1", go="go analyze")
    engine.answers("new-game")
    return engine
