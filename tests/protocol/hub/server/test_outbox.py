"""The pacing that keeps py-draughts, which overlooks lines that arrive together, from hanging."""

import os
import threading

import pytest

from crownhead.protocol.hub.server import outbox as module
from crownhead.protocol.hub.server.outbox import Outbox
from crownhead.protocol.hub.server.pipes import unread_bytes
from tests.support.waiting import wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="only POSIX clients wait with select")


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    outbox = Outbox(writing, lambda line: None)
    writer = threading.Thread(target=outbox.write_all)
    writer.start()
    yield outbox, reading
    outbox.close()
    writer.join()
    os.close(reading)
    os.close(writing)


def test_the_last_line_waits_until_the_others_are_read(pipe, monkeypatch):
    outbox, reading = pipe
    looks = []
    monkeypatch.setattr(module, "unread_bytes", lambda end: looks.append(end) or unread_bytes(end))
    outbox.send("info")
    outbox.send_last("done", patience=60)
    wait_until(lambda: len(looks) > 2 or unread_bytes(reading) > len("info\n"))
    assert [os.read(reading, 99), os.read(reading, 99)] == [b"info\n", b"done\n"]


def fall_behind(outbox, reading):
    outbox.send("info")
    outbox.send_last("done", patience=0.004)
    wait_until(lambda: unread_bytes(reading) == len("info\ndone\n"))


def test_a_slow_reader_is_not_waited_for_but_is_woken_if_it_stays_silent(pipe):
    outbox, reading = pipe
    fall_behind(outbox, reading)
    assert os.read(reading, 99) == b"info\ndone\n"
    assert os.read(reading, 99) == b"\n"


def test_a_client_that_speaks_is_not_woken(pipe, monkeypatch):
    outbox, reading = pipe
    monkeypatch.setattr(module, "_SILENCE_BEFORE_WAKING", 0.01)
    fall_behind(outbox, reading)
    timeouts, wait = [], outbox._changed.wait
    monkeypatch.setattr(outbox._changed, "wait", lambda timeout: timeouts.append(timeout) or wait(timeout))
    outbox.client_spoke()
    os.read(reading, 99)
    wait_until(lambda: None in timeouts)  # The writer has nothing more to do by itself.
    assert unread_bytes(reading) == 0
