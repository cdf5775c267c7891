"""Child processes, and the lines of text that go to and from them."""

from .children import Command, split_command, take_standard_input
from .line_pipe import printable

__all__ = ["Command", "printable", "split_command", "take_standard_input"]
