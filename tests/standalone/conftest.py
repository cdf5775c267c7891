"""These tests take the zip that CROWNHEAD_ZIP names, and use it as somebody with no Python would."""

import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.gui_adapters.conftest import display  # noqa: F401

_KEPT_VARIABLES = ("SYSTEMROOT", "TEMP", "TMP", "HOME", "USERPROFILE", "CROWNHEAD_HOME")


def listing(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="session")
def archive():
    return Path(os.environ.get("CROWNHEAD_ZIP") or pytest.skip("CROWNHEAD_ZIP names no zip")).absolute()


@pytest.fixture(scope="session")
def unpacked(archive, tmp_path_factory):
    """Read-only. That does not stop an administrator, so nothing may have changed at the end either."""
    parent = tmp_path_factory.mktemp("zip") / "Мои шашки и игры"
    if sys.platform == "win32":
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(parent)
    else:
        subprocess.run(["unzip", "-q", archive, "-d", parent], check=True)
    before = listing(parent)
    for path in before:
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    yield parent / "crownhead"
    for path in before:
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
    assert listing(parent) == before


@pytest.fixture
def program(unpacked):
    return unpacked / ("crownhead.exe" if sys.platform == "win32" else "crownhead")


@pytest.fixture
def bare_environment(home, tmp_path):
    """No program can be found by name."""
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    return kept | {"PATH": str(tmp_path / "nothing"), "CROWNHEAD_CACHE": str(tmp_path / "cache")}


@pytest.fixture
def crownhead(program, bare_environment, tmp_path):
    """Runs a command in the test's folder, and returns all that it printed."""

    def run(*words, typed="", exit_code=0, **variables):
        done = subprocess.run(
            [program, *map(str, words)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=bare_environment | variables,
        )
        assert done.returncode == exit_code and "Traceback" not in done.stderr, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run
