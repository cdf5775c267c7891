"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from .model import PdnError

BLOCK_SIZE = 1 << 16
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NARROW = ["utf_8", "cp1251", "cp1252", "latin_1"]
_GAME_START = re.compile(rb"(?<=[^\]\s])(?=[ \t]{0,9}[\r\n]\s{0,99}\[)|(?=\xef\xbb\xbf)")
"""Before tags that follow no tag, or a byte order mark. There a joined file may change its encoding."""
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
}


def text_blocks(file: IO[bytes] | IO[str], encoding: str | None) -> Iterator[str]:
    """A file's text, some at a time."""
    first = file.read(BLOCK_SIZE)
    if isinstance(first, str):
        return chain([first], _blocks(file))
    for mark, kind in _NOT_TEXT.items():
        if first.startswith(mark):
            raise PdnError(f"this is {kind}, not plain text")
    blocks = chain([first], _blocks(file))
    if not encoding and b"\0" in first[:1024].rstrip(b"\0"):
        # Wide text cannot be cut at single bytes, so its start speaks for all of it.
        found = _encoding_of(first[:1024], _WIDE + _NARROW)
        encoding = found if found in _WIDE else None
    return _decoded(blocks, encoding) if encoding else map(_game_text, _games(blocks))


def _blocks(file: IO[Any]) -> Iterator[Any]:
    while block := file.read(BLOCK_SIZE):
        yield block


def _encoding_of(sample: bytes, encodings: list[str]) -> str:
    """The likeliest encoding. Latin-1 fits any bytes, so there always is one."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        sample,
        steps=1,
        chunk_size=len(sample),
        threshold=math.inf,
        cp_isolation=encodings,
        preemptive_behaviour=False,
    )
    # Valid UTF-8 is no accident, however odd its words, and Latin-1 is the last resort.
    names = [match.encoding for match in matches]
    return min(names, key=lambda name: (name != "utf_8" or b"\0" in sample, name == "latin_1"))


def _decoded(blocks: Iterator[bytes], encoding: str) -> Iterator[str]:
    try:
        "".encode(encoding)
    except LookupError:
        raise PdnError(f"there is no text encoding called {encoding!r}") from None
    try:
        yield from codecs.iterdecode(blocks, encoding)
    except UnicodeError as error:
        raise PdnError(f"the file is not {encoding} text: {getattr(error, 'reason', error)}") from None


def _games(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """A game at a time, since collections are often joined from files of several encodings."""
    rest = b""
    for block in blocks:
        *games, rest = _GAME_START.split(rest + block)
        yield from games
        if len(rest) > BLOCK_SIZE:
            cut = max(rest.rfind(b"\n"), rest.rfind(b"\r")) + 1
            # An endless line is cut before the first byte of a UTF-8 character.
            cut = cut or next((n for n in range(-1, -5, -1) if rest[n] & 0xC0 != 0x80), len(rest))
            yield rest[:cut]
            rest = rest[cut:]
    yield rest


def _game_text(game: bytes) -> str:
    return game.decode("ascii" if game.isascii() else _encoding_of(_sample(game), _NARROW))


def _sample(game: bytes) -> bytes:
    """The words alone, twice: moves, short texts and doubled accents ("één") mislead charset-normalizer."""
    words = b"".join(line for line in game.splitlines(keepends=True) if not line.isascii())
    return re.sub(rb"([\xe0-\xff])\1+", rb"\1 ", words) * 2
