"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import io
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
_NARROW_TAG = re.compile(rb'\[\w{1,99} "')
"""A file that starts so is not wide, even if a NUL has strayed into it."""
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
    _require_text(first)
    blocks = chain([first], _blocks(file))
    if encoding := encoding or wide_encoding(first):
        return _decoded(blocks, encoding)
    return (game.decode(_narrow_encoding(game)) for game in _games(blocks))


def encoded_blocks(content: bytes) -> Iterator[tuple[str, str]]:
    """The same text, each block with the encoding that gives its bytes back."""
    _require_text(content)
    blocks = _blocks(io.BytesIO(content))
    if wide := wide_encoding(content):
        yield from ((text, wide) for text in _decoded(blocks, wide))
    else:
        for game in _games(blocks):
            encoding = _narrow_encoding(game)
            yield game.decode(encoding), encoding


def wide_encoding(content: bytes) -> str | None:
    """UTF-16 or UTF-32, with its byte order. It cannot be cut at single bytes, so its start decides."""
    if b"\0" not in content[:1024].rstrip(b"\0") or _NARROW_TAG.match(content):
        return None
    found = _encoding_of(content[:1024], _WIDE + _NARROW)
    if found in ("utf_16", "utf_32"):
        return f"{found}_{'be' if content.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else 'le'}"
    return found if found in _WIDE else None


def encoding_near(content: bytes, start: int) -> str:
    """That of the first text outside ASCII from `start` on, or else in the whole file, or else UTF-8."""
    if wide := wide_encoding(content):
        return wide
    if content.isascii():
        return "utf_8"
    accent = re.compile(rb"[\x80-\xff]")
    found = accent.search(content, start) or accent.search(content)
    assert found
    line = content.rfind(b"\n", 0, found.start()) + 1
    games = _games(_blocks(io.BytesIO(content[line : found.start() + BLOCK_SIZE])))
    return _narrow_encoding(next(game for game in games if not game.isascii()))


def _require_text(first: bytes) -> None:
    for mark, kind in _NOT_TEXT.items():
        if first.startswith(mark):
            raise PdnError(f"this is {kind}, not plain text")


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


def _narrow_encoding(game: bytes) -> str:
    return "ascii" if game.isascii() else _encoding_of(_sample(game), _NARROW)


def _sample(game: bytes) -> bytes:
    """The words alone, twice: moves, short texts and doubled accents ("één") mislead charset-normalizer."""
    words = b"".join(line for line in game.splitlines(keepends=True) if not line.isascii())
    return re.sub(rb"([\xe0-\xff])\1+", rb"\1 ", words.replace(b"\0", b"")) * 2
