"""Child processes, and the lines of text that go to and from them."""

from .children import Command, split_command, take_standard_input

__all__ = ["Command", "split_command", "take_standard_input"]
