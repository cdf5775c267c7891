"""Writing games into PDN files. Every other game keeps its bytes, even after a crash."""

from __future__ import annotations

import datetime
import errno
import hashlib
import os
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from crownhead.engine import CrownheadError, Side
from crownhead.engine.files import append_whole, write_atomically
from crownhead.protocol import PdnGame
from crownhead.protocol.pdn import Span, count_games, result_text, spliced

from .game_record import GameRecord

ARCHIVE_NAME = "my-games.pdn"
MAX_FILE_BYTES = 256 * 1024 * 1024
COUNTED_BYTES = 256 * 1024
"""The games of a longer file are estimated from this much of it."""


class FileChangedError(CrownheadError):
    """The file is no longer the one that the game was read from."""


@dataclass(frozen=True)
class Source:
    """Where a game was read from, or last saved. Pasted text has no path."""

    path: Path | None
    digest: str
    span: Span
    damaged: bool = False


def cause_of(error: Exception) -> str:
    return error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_file(path: Path) -> bytes:
    if "\0" in str(path):
        raise CrownheadError("that is not a file's name")
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise CrownheadError(
            "it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not an ordinary file"
        )
    if status.st_size > MAX_FILE_BYTES:
        raise CrownheadError(f"it is over {MAX_FILE_BYTES >> 20} MB")
    return path.read_bytes()


def content_of(path: Path) -> bytes:
    """Nothing, if there is no such file yet."""
    try:
        return read_file(path)
    except FileNotFoundError:
        return b""


def games_in(content: bytes) -> tuple[int, bool]:
    """How many, and whether that is exact."""
    if len(content) <= COUNTED_BYTES:
        return count_games(content), True
    return count_games(content[:COUNTED_BYTES]) * len(content) // COUNTED_BYTES, False


def replace_game(source: Source, game: PdnGame) -> Source:
    """Raises `FileChangedError` if anything else has written to the file since."""
    assert source.path and not source.damaged
    content = content_of(source.path)
    if digest_of(content) != source.digest:
        raise FileChangedError(f"{source.path.name} has changed on disk since this game was opened")
    return _write(source.path, *spliced(content, source.span, game))


def append_game(path: Path, game: PdnGame) -> Source:
    """Raises `PdnError` for a file that is not text."""
    content = content_of(path)
    count_games(content[:1024])
    return _write(path, *spliced(content, None, game))


def replace_file(path: Path, digest: str, game: PdnGame) -> Source:
    """`digest` stands for the games that the player has agreed to lose."""
    if digest_of(content_of(path)) != digest:
        raise FileChangedError(f"{path.name} has changed on disk since its games were counted")
    return _write(path, *spliced(b"", None, game))


def archive(folder: Path, game: PdnGame) -> None:
    """In one write, so that two boards can share the file."""
    folder.mkdir(parents=True, exist_ok=True)
    content = content_of(path := folder / ARCHIVE_NAME)
    append_whole(path, spliced(content, None, game)[0][len(content) :])


def tags_of(record: GameRecord, engine_name: str) -> dict[str, str]:
    """Those of a game that was played here."""
    tags = {name: value for name, value in record.tags.items() if name != "ResultFormat"}
    if not tags:
        tags = {"Event": "Casual game", "Date": datetime.date.today().strftime("%Y.%m.%d")}
        tags |= {side.title(): side.title() for side in Side}
    if record.player:
        tags[record.player.title()] = "Player"
        tags[record.player.opponent.title()] = f"{engine_name} ({record.strength})"
    ending = record.ending
    return tags | {"Result": result_text(record.game.variant, ending.winner) if ending else "*"}


def _write(path: Path, content: bytes, span: Span) -> Source:
    # Replacing a file would otherwise cut a link to it, and pass over its permissions.
    target = path.resolve()
    mode = target.stat().st_mode if target.exists() else None
    if mode is not None and not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only")
    write_atomically(target, content)
    if mode is not None:
        with suppress(OSError):
            target.chmod(stat.S_IMODE(mode))
    return Source(path.absolute(), digest_of(content), span)
