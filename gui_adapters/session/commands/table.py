"""The table of commands. `@command()` enters a function under its own name.

The function takes the state, and then arguments that are annotated with JSON's types.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Flag, auto
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from crownhead.engine import CrownheadError
from crownhead.engine.errors import excerpt

from ..state import SessionState

F = TypeVar("F", bound=Callable[..., object])
T = TypeVar("T")


class CommandError(CrownheadError):
    """A view has sent a command that does not exist, does not apply, or has the wrong arguments."""


class Mode(Flag):
    GAME = auto()
    SETUP = auto()
    ANY = GAME | SETUP


@dataclass(frozen=True)
class SessionCommand:
    function: Callable[..., object]
    signature: inspect.Signature
    mode: Mode
    enabled: Callable[[SessionState], object]
    """Whether it would do something now. If not it may still be sent, and says why where that helps."""
    uses_files: bool
    """It names a file or shows what one holds, so only a view on this device may offer it."""

    def applies(self, state: SessionState) -> bool:
        return (Mode.SETUP if state.editor else Mode.GAME) in self.mode

    def run(self, state: SessionState, arguments: Mapping[str, object]) -> object:
        name = self.function.__name__
        if not self.applies(state):
            raise CommandError(f"{name} cannot be used {'during' if state.editor else 'outside'} set-up")
        try:
            self.signature.bind(state, **arguments)
        except TypeError as error:
            raise CommandError(f"{name}: {error}") from None
        for argument, value in arguments.items():
            if not _fits(value, self.signature.parameters[argument].annotation):
                raise CommandError(f"{name}: {argument} cannot be {type(value).__name__}")
        return self.function(state, **arguments)


COMMANDS: dict[str, SessionCommand] = {}


def command(
    mode: Mode = Mode.GAME,
    *,
    enabled: Callable[[SessionState], object] = lambda _: True,
    uses_files: bool = False,
) -> Callable[[F], F]:
    def enter(function: F) -> F:
        assert function.__name__ not in COMMANDS, "two commands have one name"
        signature = inspect.signature(function, eval_str=True)
        COMMANDS[function.__name__] = SessionCommand(function, signature, mode, enabled, uses_files)
        return function

    return enter


def find_command(name: str) -> SessionCommand:
    if name not in COMMANDS:
        raise CommandError(f"there is no command {excerpt(name)}")
    return COMMANDS[name]


def read_argument(read: Callable[[Any], T], value: object) -> T:
    """Turn a JSON value into one of ours, such as a `Side`."""
    try:
        return read(value)
    except ValueError as error:
        raise CommandError(str(error)) from None


def _fits(value: object, annotation: Any) -> bool:
    if isinstance(annotation, UnionType):
        return any(_fits(value, each) for each in get_args(annotation))
    if isinstance(value, bool):
        return annotation is bool
    return isinstance(value, int | float if annotation is float else get_origin(annotation) or annotation)
