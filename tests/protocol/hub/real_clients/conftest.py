"""Other people's clients, each run as a program of its own. They all import as `draughts`."""

import json
import os
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest
from filelock import FileLock

from crownhead.engine import Game
from tests.support.commands import run

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture(scope="session")
def executable():
    """The installed `crownhead`, with its kernels compiled: py-draughts allows 10 seconds for a start."""
    assert "ready" in run(stdin="init\n", timeout=250).stdout
    return shutil.which("crownhead", path=sysconfig.get_path("scripts"))


@pytest.fixture(scope="session")
def python_with(pytestconfig, tmp_path_factory):
    """Gives the Python of a virtual environment that holds one requirement, kept in pytest's cache."""
    cache = getattr(pytestconfig, "cache", None)
    root = cache.mkdir("clients") if cache else tmp_path_factory.mktemp("clients")

    def python_with(requirement):
        folder = root / requirement.replace("==", "-")
        python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        complete = folder / "complete"
        with FileLock(f"{folder}.lock"):
            if not (complete.exists() and python.exists()):
                try:
                    venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
                    install = [python, "-m", "pip", "install", "--no-compile", "--retries=1", requirement]
                    subprocess.run(install, capture_output=True, check=True, timeout=200)
                except subprocess.SubprocessError as error:
                    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
                    give_up(f"could not install {requirement}: {error.stderr or error}")
                complete.touch()
        return python

    return python_with


@pytest.fixture
def play_with(executable, tmp_path):
    """Runs one of `programs`, and returns its reports once our rules have replayed each game."""

    def play_with(python, program, *arguments):
        command = [python, "-I", PROGRAMS / program, executable, *arguments]
        result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=280)
        assert (result.returncode, result.stderr) == (0, "")
        reports = [json.loads(line) for line in result.stdout.splitlines()]
        for report in reports:
            assert report["over"]
            assert_follows_our_rules(report["variant"], report["positions"])
        return reports

    return play_with


def assert_follows_our_rules(variant, positions):
    """Positions are in Hub's form. These clients show the first mover as White, even in American."""
    position = Game(variant).position
    position = type(position).from_pieces(position.pieces(), "white", variant)
    assert positions[0] == "W" + position.cells
    for text in positions[1:]:
        children = {child.cells: child for child in map(position.play, position.legal_moves())}
        position = children[text[1:]]
