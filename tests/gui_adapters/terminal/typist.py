"""Typing into the real terminal game."""

import shlex

from crownhead.gui_adapters.session.session import SLOW_START
from tests.support.commands import run
from tests.support.mock_engine import mock_command


def engine(*faults, **options):
    return "--engine", shlex.join(mock_command(*faults, **options))


def piped(lines, *flags):
    result = run("play", "--text", *flags, stdin=lines.replace("; ", "\n") + "\n")
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.replace(f"{SLOW_START}\n", "")  # Said only on a busy machine.


def ask(child, line):
    """What is said between a line and the next prompt."""
    child.sendline(line)
    child.expect_exact("\n> ")
    return child.before + "\n"
