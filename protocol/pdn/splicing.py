"""Where each game lies among a file's bytes, and putting one in without touching the others."""

from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from .decoding import encoded_blocks, encoding_near, wide_encoding
from .game_text import GameText, split_games
from .inference import choose_variants
from .model import PdnError, PdnGame
from .reader import parse_pdn
from .replay import Replay
from .tokens import TokenKind, Tokens
from .writer import format_pdn

CONTEXT_BYTES = 4096
"""How much of its neighbours a game is read back with."""


class Span(NamedTuple):
    start: int
    end: int


class _Block(NamedTuple):
    characters_before: int
    bytes_before: int
    text: str
    encoding: str


class _Offsets:
    """Turns places in the text into places in the bytes. They must be asked for in order."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._blocks: deque[_Block] = deque()

    def text(self) -> Iterator[str]:
        characters = size = 0
        for text, encoding in encoded_blocks(self._content):
            self._blocks.append(_Block(characters, size, text, encoding))
            characters, size = characters + len(text), size + len(text.encode(encoding))
            yield text

    def byte_at(self, character: int) -> int:
        blocks = self._blocks
        while len(blocks) > 1 and blocks[1].characters_before <= character:
            blocks.popleft()
        characters, size, text, encoding = blocks[0]
        return size + len(text[: character - characters].encode(encoding))


def read_spans(content: bytes) -> Iterator[tuple[Replay, Span]]:
    """Each game as `read_pdn` finds it, with its bytes' place."""
    offsets = _Offsets(content)
    for replay in choose_variants(split_games(Tokens(offsets.text())), None):
        yield replay, Span(offsets.byte_at(replay.text.start), offsets.byte_at(replay.text.end))


def skim_spans(content: bytes) -> Iterator[tuple[GameText, Span]]:
    """The same games and places many times sooner, with their tags and source but no usable moves."""
    offsets = _Offsets(content)
    for text in split_games(Tokens(offsets.text()), skim=True):
        yield text, Span(offsets.byte_at(text.start), offsets.byte_at(text.end))


def count_games(content: bytes) -> int:
    """Damaged ones too. No move is played."""
    return sum(1 for _ in skim_spans(content))


def spliced(content: bytes, span: Span | None, game: PdnGame) -> tuple[bytes, Span]:
    """The file with this game in place of the span, or else at its end, and the game's new span.

    It takes on the file's encoding and line ends where it reads back the same in them. Raises `PdnError` if
    there is no way to write it that does.
    """
    start, end = span or (len(content), len(content))
    before, after = content[:start], content[end:]
    text, own = format_pdn(game).rstrip(), encoding_near(content, start)
    expected = next(parse_pdn(text))
    near = before[-CONTEXT_BYTES:].decode(own, "replace").lstrip("\ufeff")
    is_dos = "\r\n" in near or "\r\n".encode(own) in content[start : start + CONTEXT_BYTES]
    ends_seen = near[len(near.rstrip()) :].count("\n")
    gap = "\n" * max((1 if span else 2) - ends_seen, 0) if near.strip() else ""
    kept = "".join(f"{line}\n" for line in _unwritten(content[start:end].decode(own, "replace")))
    # They stay inside the game, since lines before its tags are decoded with the game before.
    text = text.replace('"]\n\n', f'"]\n{kept}\n', 1)
    encodings = [own] if wide_encoding(content) else [own, "utf_8"]
    # A game before it that has only tags needs a terminator, or it would take this one's.
    for stop, encoding, line_end in product(("", "*\n\n"), encodings, ("\r\n", "\n") if is_dos else ("\n",)):
        parts = (gap + stop, text, "" if span else "\n\n")
        lead, body, tail = (part.replace("\n", line_end).encode(encoding, "replace") for part in parts)
        if _reads_back(before + lead, body, tail + after[:CONTEXT_BYTES], expected):
            first = start + len(lead)
            return b"".join((before, lead, body, tail, after)), Span(first, first + len(body))
    raise PdnError("the game would not read back the same beside its neighbours in this file")


def _unwritten(text: str) -> Iterator[str]:
    """What a `PdnGame` has no place for, as `%` lines: those lines themselves, and a tag's second value."""
    tags: dict[str, str] = {}
    for token in Tokens(iter([text])):
        if token.kind is TokenKind.IGNORED and token.value == "%":
            yield token.source[token.source.index("%") :]
        elif token.kind is TokenKind.TAG and tags.setdefault(token.name, token.value) != token.value:
            yield f"% {' '.join(token.source.split())}"


def _reads_back(before: bytes, body: bytes, after: bytes, expected: PdnGame) -> bool:
    wide = wide_encoding(before[:1024] + body)
    line_end = "\n".encode(wide or "ascii")
    if len(before) > CONTEXT_BYTES:
        before = before[-CONTEXT_BYTES:].partition(line_end)[2]
        before = "\ufeff".encode(wide) + before if wide else before
    if len(after) >= CONTEXT_BYTES:
        after = after.rpartition(line_end)[0]
    span = Span(len(before), len(before) + len(body))
    return any(at == span and read.game == expected for read, at in read_spans(before + body + after))
