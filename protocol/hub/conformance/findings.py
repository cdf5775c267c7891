"""Runs the checks in order, so that one fault does not show up as many."""

import contextlib
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from crownhead.engine.text import printable

from .checks import CHECKS, Check, QuirkError
from .engine_under_test import EngineUnderTest
from .raw_link import CheckSettings, ViolationError

_DETAIL_LENGTH = 400


class Status(StrEnum):
    """How a check came out."""

    OK = "ok"
    WARNING = "warning"
    FAILED = "FAILED"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    """One check's result, with a line on what it saw."""

    check: str
    status: Status
    detail: str


def check_engine(settings: CheckSettings) -> Iterator[Finding]:
    """A finding for each check, as it ends. Raises `EngineTerminatedError` if the engine cannot start."""
    passed: set[str | None] = {None}
    needs_restart = False
    with contextlib.closing(EngineUnderTest(settings)) as engine:
        for check in CHECKS:
            if check.needs not in passed:
                yield Finding(check.name, Status.SKIPPED, f"needs {check.needs}")
                continue
            status, detail = _run(check, engine, restart=check.live and needs_restart)
            if status is Status.OK:
                passed.add(check.name)
            if check.live:
                needs_restart = status is not Status.OK or engine.link.exit_reason is not None
            yield Finding(check.name, status, printable(detail, _DETAIL_LENGTH))


def _run(check: Check, engine: EngineUnderTest, *, restart: bool) -> tuple[Status, str]:
    try:
        if restart:
            engine.restart(engine.settings.variant)
        return Status.OK, check.run(engine)
    except QuirkError as error:
        return Status.WARNING, str(error)
    except ViolationError as error:
        return Status.FAILED, str(error)
