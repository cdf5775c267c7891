import re

import pytest

from crownhead.engine import get_variant
from crownhead.protocol.hub.conformance import findings as module
from crownhead.protocol.hub.conformance.checks import CHECKS
from crownhead.protocol.hub.conformance.raw_link import CheckSettings
from tests.support.commands import run
from tests.support.mock_engine import mock_command

BASICS = ("handshake", "init", "search")


def statuses(output):
    return {name: status for status, name in re.findall(r"^(\w+) +(.+?)  ", output, re.MULTILINE)}


@pytest.fixture
def check(monkeypatch):
    """Runs only some checks, as each costs a start or a search."""

    def findings(command, *names, timeout=30, start_timeout=30, time_margin=30, variant="international"):
        wanted = [each for each in CHECKS if each.name in (*BASICS, *names)]
        monkeypatch.setattr(module, "CHECKS", wanted)
        limits = {"timeout": timeout, "start_timeout": start_timeout, "time_margin": time_margin}
        settings = CheckSettings(command=command, folder=None, variant=get_variant(variant), **limits)
        return {each.check: f"{each.status}: {each.detail}" for each in module.check_engine(settings)}

    return findings


@pytest.mark.windows
def test_crownhead_passes_every_check():
    result = run("check-engine", "--time-margin", 20, "--timeout", 60, timeout=280)
    assert statuses(result.stdout) == {each.name: "ok" for each in CHECKS}, result.stdout
    assert result.returncode == 0


def test_a_failure_sets_the_exit_code_and_skips_what_depends_on_it():
    result = run("check-engine", "--", *mock_command("crash"))
    found = statuses(result.stdout)
    assert [name for name in found if found[name] == "FAILED"] == ["search"]
    assert (found["depth"], found["quit"], found["stderr"]) == ("skipped", "ok", "warning")
    assert "exited with code 3: out of cheese" in result.stdout
    assert result.returncode == 1


def test_a_command_that_cannot_start_is_an_error():
    result = run("check-engine", "no-such-engine hub")
    assert (result.returncode, result.stdout) == (1, "")
    assert "cannot start no-such-engine" in result.stderr


@pytest.mark.parametrize(
    ("fault", "after", "name", "finding"),
    [
        ("refuses", 0, "init", "FAILED: it sent 'error message=\"no weights\"' for `init`"),
        ("illegal", 0, "search", "FAILED: 1-1 is illegal"),
        ("garbled", 0, "search", "FAILED: 'e2e4' is not a Hub move"),
        ("no-move", 0, "search", "FAILED: 'done' has no move"),
        ("twice", 0, "search", "FAILED: it sent 'done move="),
        ("bad-lines", 0, "info and ponder moves", "FAILED: depth is not a whole number"),
        ("noisy", 0, "info and ponder moves", "FAILED: 'info pv=\"unclosed'"),
        ("impatient", 0, "ponder hit", "warning: it ended `go ponder` unasked"),
        ("crash", 1, "finished position", "FAILED: the engine exited with code 3"),
    ],
)
def test_a_wrong_answer_is_found(check, fault, after, name, finding):
    assert check(mock_command(fault, after=after), name)[name].startswith(finding)


@pytest.mark.parametrize(
    ("fault", "after", "name", "finding"),
    [
        ("mute", 0, "handshake", "no `wait` within"),
        ("never-ready", 0, "init", "no `ready` within"),
        ("no-pong", 0, "ping", "no `pong` within"),
        ("flood", 0, "search", "no `done` within"),
        ("endless", 1, "stop in analysis", "no `done` within"),
        ("immortal", 0, "quit", "it still runs after"),
    ],
)
def test_a_missing_answer_is_found(check, fault, after, name, finding):
    found = check(mock_command(fault, after=after), name, timeout=3, start_timeout=3)
    assert found[name].startswith(f"FAILED: {finding}")


def test_a_late_move_fails_and_the_next_check_gets_a_fresh_engine(check):
    found = check(mock_command("slow", after=1, delay=0.5), "move time", "forced move", time_margin=0.1)
    assert re.fullmatch(r"FAILED: it took .* s with 0.2 s allowed", found["move time"])
    assert found["forced move"].startswith("ok")


def test_a_variant_must_be_declared(check):
    found = check(mock_command("international-only"), variant="turkish")
    assert found["init"] == "FAILED: it does not declare the variant turkish"
    found = check(mock_command(), "forced move", "finished position", variant="turkish")
    assert all(finding.startswith("ok") for finding in found.values())
