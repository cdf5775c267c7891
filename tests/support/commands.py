"""Running the installed `crownhead` as a real process."""

import subprocess
import sys

CROWNHEAD = [sys.executable, "-P", "-m", "crownhead.cli"]


def run(*arguments, stdin="", timeout=120, **options):
    command = [*CROWNHEAD, *map(str, arguments)]
    # Not in text mode, where the input would gain carriage returns on Windows.
    ran = subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=timeout, **options)
    ran.stdout, ran.stderr = (output.decode().replace("\r\n", "\n") for output in (ran.stdout, ran.stderr))
    return ran
