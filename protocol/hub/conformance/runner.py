"""Runs the checks in order, so that one fault does not show up as many."""

import contextlib
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ...process.line_pipe import printable
from .checks import CHECKS, Check, QuirkError
from .examination import Examination
from .probe import BreachError, Trial

_DETAIL_LENGTH = 400


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "FAILED"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    check: str
    status: Status
    detail: str


def check_engine(trial: Trial) -> Iterator[Finding]:
    """Raises `EngineTerminatedError` if the command cannot be started at all."""
    held: set[str | None] = {None}
    unsettled = False
    with contextlib.closing(Examination(trial)) as engine:
        for check in CHECKS:
            if check.needs not in held:
                yield Finding(check.name, Status.SKIPPED, f"needs {check.needs}")
                continue
            status, detail = _run(check, engine, restart=check.live and unsettled)
            if status is Status.OK:
                held.add(check.name)
            if check.live:
                unsettled = status is not Status.OK or engine.probe.ending is not None
            yield Finding(check.name, status, printable(detail, _DETAIL_LENGTH))


def _run(check: Check, engine: Examination, *, restart: bool) -> tuple[Status, str]:
    try:
        if restart:
            engine.restart(engine.trial.variant)
        return Status.OK, check.run(engine)
    except QuirkError as error:
        return Status.WARNING, str(error)
    except BreachError as error:
        return Status.FAILED, str(error)
