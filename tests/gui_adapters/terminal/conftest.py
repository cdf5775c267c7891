import sys

import pexpect
import pytest

from tests.support.commands import CROWNHEAD


@pytest.fixture
def spawn():
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    children = []

    def start(*flags):
        arguments = [*CROWNHEAD[1:], "play", "--text", *flags]
        children.append(pexpect.spawn(CROWNHEAD[0], arguments, encoding="utf-8", timeout=120))
        children[-1].delaybeforesend = None
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)
