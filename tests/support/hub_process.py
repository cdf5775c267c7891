"""The engine as a real process, line by line, with none of our own client in between."""

import queue
import subprocess
import tempfile
import threading

from crownhead.protocol.hub.syntax import parse_line
from tests.support.commands import CROWNHEAD

PATIENCE = 200
"""Seconds. The first answer may have to wait for a compile on a busy machine."""


class HubProcess:
    def __init__(self, *arguments, command=CROWNHEAD, **options):
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            **options,
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        with self._stderr, self.process.stdin:
            self._stderr.seek(0)
            assert self._stderr.read() == b""

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                if line.strip():
                    self._lines.put(line.decode())
        self._lines.put(None)

    def send(self, *lines):
        for_the_pipe = (line if isinstance(line, bytes) else line.encode() for line in lines)
        self.process.stdin.write(b"\n".join(for_the_pipe) + b"\n")
        self.process.stdin.flush()

    def read(self):
        text = self._lines.get(timeout=PATIENCE)
        assert text is not None, "the engine has exited"
        return parse_line(text)

    def until(self, command):
        """Every line up to and including the next one with this command."""
        lines = [self.read()]
        while lines[-1].command != command:
            lines.append(self.read())
        return lines

    def answers(self, *lines):
        """All that the engine says to these lines, which must start no search."""
        # Unlike `ping`, `init` always waits for its turn.
        self.send(*lines, "init")
        return self.until("ready")[:-1]

    def search(self, *lines, go="go think"):
        self.send(*lines, go)
        return self.until("done")

    def move(self, *lines):
        """The move of a search that must give no error."""
        answer = self.search(*lines)
        assert not errors(answer)
        return answer[-1].pairs["move"]

    def options(self):
        declared = (line.pairs for line in self.answers("hub") if line.command == "param")
        return {pairs["name"]: pairs["value"] for pairs in declared}


def errors(lines):
    return [line.pairs["message"] for line in lines if line.command == "error"]


def infos(lines):
    return [line.pairs for line in lines if line.command == "info"]


def set_param(name, value):
    return f'set-param name={name} value="{value}"'
