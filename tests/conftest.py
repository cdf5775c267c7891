import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every child that a test sends one.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CROWNHEAD_HOME", str(folder))
    return folder


@pytest.fixture
def mind(tmp_path):
    from tests.support.thinking import Mind  # Most tests have no need of Numba.

    return Mind(tmp_path)
