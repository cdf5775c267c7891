"""How the process starts and ends, and how it treats its pipes and its terminal."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pexpect
import psutil
import pytest

from tests.support.commands import CROWNHEAD, run
from tests.support.hub_process import PATIENCE, HubProcess, infos

pytestmark = pytest.mark.windows

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a terminal")


@contextmanager
def piped(script):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(CROWNHEAD, bufsize=0, **pipes) as process:
        try:
            process.stdin.write(script)
            yield process
        finally:
            process.kill()


def test_a_script_needs_no_handshake_and_no_last_newline(tmp_path):
    script = "set-param name=variant value=russian\r\npos start\r\nlevel move-time=0.1\r\ngo think"
    result = run(stdin=script, cwd=tmp_path, timeout=PATIENCE)
    assert (result.returncode, result.stderr) == (0, "")
    assert re.fullmatch(r"done move=2\d-\d\d( ponder=\S+)?", result.stdout.splitlines()[-1])


def test_at_the_end_of_input_limited_searches_finish_and_others_stop():
    script = "level infinite\ngo analyze\nlevel time=600\ngo ponder\nlevel depth=9\ngo analyze\n"
    *_, last_info, last = lines = run("hub", stdin=script, timeout=PATIENCE).stdout.splitlines()
    assert sum(line.startswith("done move=") for line in lines) == 3
    assert last_info.startswith("info depth=9 ")
    assert last.startswith("done")


def test_it_gets_ready_while_its_input_is_open_and_idle():
    with HubProcess() as engine:
        assert engine.answers() == []


def test_quit_does_not_wait_for_the_search():
    with HubProcess() as engine:
        engine.send("level move-time=3600", "go analyze")
        engine.until("info")
        engine.send("quit")
        assert engine.process.wait(30) == 0


def test_the_handshake_ping_and_quit_do_not_wait_for_the_first_compile(tmp_path):
    with HubProcess(env={**os.environ, "CROWNHEAD_CACHE": str(tmp_path)}) as engine:
        engine.send("hub", "init", "ping")
        assert [line.command for line in engine.until("pong")][-2:] == ["wait", "pong"]
        engine.send("quit")
        assert engine.process.wait(30) == 0
    assert not list(tmp_path.rglob("*.code"))


@pytest.mark.parametrize("input_ends", [True, False])
def test_it_exits_once_nobody_holds_its_output(input_ends):
    # Pondering on a forced win writes nothing more, so only watching the pipe can end it.
    search = b"level move-time=3600\ngo analyze\n" if input_ends else b"pos fen=W:W28:B23\ngo ponder\n"
    with piped(search) as process:
        assert process.stdout.readline().startswith(b"info")
        if input_ends:
            process.stdin.close()
        process.stdout.close()
        assert process.wait(30) == 0
        assert process.stderr.read() == b""


@posix_only
def test_ctrl_c_ends_the_search_with_a_message():
    with HubProcess(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as engine:
        engine.send("level infinite", "go analyze")
        engine.until("info")
        engine.process.send_signal(signal.SIGINT)
        assert engine.until("error")[-1].pairs == {"message": "interrupted by Ctrl-C"}
        assert engine.process.wait(30) == 130


@posix_only
def test_a_person_at_a_terminal():
    with pexpect.spawn(CROWNHEAD[0], CROWNHEAD[1:], timeout=PATIENCE, encoding="utf-8") as terminal:
        terminal.sendline("pos start moves=32-29")
        terminal.expect_exact("cannot reach 29")
        terminal.send('pos start moves="32-28 19-23"\nlevel easy\ngo\n')
        terminal.expect_exact("done move=28x19x23")
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


@posix_only
def test_a_terminal_is_told_of_the_first_compile_and_can_interrupt_it(tmp_path):
    with pexpect.spawn(
        CROWNHEAD[0],
        CROWNHEAD[1:],
        timeout=PATIENCE,
        encoding="utf-8",
        env={**os.environ, "CROWNHEAD_CACHE": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as terminal:
        terminal.expect_exact("Compiling")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert "interrupted" in terminal.before
    assert "Traceback" not in terminal.before
    assert terminal.exitstatus == 130


def test_help_does_not_load_numba():
    loaded = run("hub", "--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in loaded
    assert not re.search("numba|numpy", loaded)


def test_the_log_has_both_directions_and_is_added_to(tmp_path):
    log = tmp_path / "hub.log"
    for _ in range(2):
        run("--log", log, stdin="ping\n")
    assert re.fullmatch(r"([\d-]+ [\d:.]+ > ping\n[\d-]+ [\d:.]+ < pong\n){2}", log.read_text())


def test_a_log_that_cannot_be_opened_is_named(tmp_path):
    result = run("--log", tmp_path / "missing" / "hub.log")
    assert result.returncode == 1
    assert re.fullmatch(r"Error: .*hub\.log: No such file or directory\n", result.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_ends_only_the_log():
    result = run("--log", "/dev/full", stdin="ping\nping\n")
    assert result.stdout.splitlines() == [
        'error message="logging to /dev/full has stopped: No space left on device"',
        "pong",
        "pong",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_is_lost_is_no_success():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(CROWNHEAD, input="ping", stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert result.stderr == "Error: cannot write the output: No space left on device\n"


@pytest.mark.lowest
def test_an_endless_line_takes_no_memory(engine):
    process = psutil.Process(engine.process.pid)
    before = process.memory_info().rss
    for _ in range(200):
        engine.process.stdin.write(b"x" * 1_000_000)
    assert process.memory_info().rss - before < 50_000_000
    assert [line.command for line in engine.answers("")] == ["error"]


def test_a_pause_before_go_is_not_on_the_clock(engine):
    engine.send("pos start", "level move-time=0.5")
    time.sleep(0.6)
    assert int(infos(engine.search(go="go analyze"))[-1]["depth"]) > 2
