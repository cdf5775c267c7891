"""A table's file: a container that holds the palette, then the codes, then the container's length."""

import contextlib
import hashlib
import mmap
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from ..errors import DataFileError
from ..files.container import Format
from ..files.storage import cache_folder, data_folder, replacing, write_atomically
from ..kernels.wdl import BLOCK_ENTRIES, LENGTH_SHIFT
from ..rules.variants import Variant
from .ending import RULE_SETS, Ending, WdlEnding

_FORMATS = {kind: Format(kind.suffix, version=1, most_bytes=1 << 20) for kind in (Ending, WdlEnding)}
_PAGE_BYTES = 4096
_TRAILER_BYTES = 8
_FIRST_LINE_BYTES = 80
_LARGE_BYTES = 64 << 20
"""A larger file's checksum is remembered until the file changes, so that the engine still starts quickly."""


@dataclass(frozen=True)
class Table:
    """Entry `i` is `palette[codes[i]]`, or `codes[i]` itself if those have four bytes.

    For a `WdlEnding`, the codes are where each block starts and then the tokens, which the palette explains.
    """

    ending: Ending
    codes: npt.NDArray[Any]
    palette: npt.NDArray[np.uint32]


def tables_folder(variant: Variant) -> Path:
    return data_folder() / "tables" / variant.name


def file_name(ending: Ending) -> str:
    return f"{ending.name}.{ending.suffix}"


def table_path(ending: Ending) -> Path:
    """Where the user's table for this ending is, or would be once built."""
    return tables_folder(ending.variant) / file_name(ending)


def _identity(ending: Ending) -> dict[str, object]:
    identity: dict[str, object] = {
        "variant": ending.variant.name,
        "ending": ending.name,
        "entries": ending.entries,
    }
    if not isinstance(ending, WdlEnding):
        identity["limits"] = {
            str(rules): [[rule.moves, rule.reset_by.value] for rule in ending.variant.draws(rules)]
            for rules in RULE_SETS
        }
    return identity


def write_table(table: Table, path: Path) -> None:
    codes = table.codes.data.cast("B")
    header = _identity(table.ending) | {"code_bytes": table.codes.itemsize, "codes_crc32": zlib.crc32(codes)}
    head = _FORMATS[type(table.ending)].pack(header, {"palette": table.palette})
    with replacing(path) as file:
        file.write(head + bytes(-len(head) % _PAGE_BYTES))
        file.write(codes)
        file.write(len(head).to_bytes(_TRAILER_BYTES, "little"))


def read_table(ending: Ending, path: Path, *, thorough: bool = False) -> Table:
    """Map a file and check it. Unless `thorough`, a large file that passed before is taken on trust."""
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if status.st_size else b""
    except OSError as error:
        raise DataFileError(f"cannot read the table {path}: {error.strerror}") from error
    if status.st_size < _LARGE_BYTES:
        return parse_table(ending, content, path)
    key = repr((path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode()
    stamp = cache_folder() / "checked" / hashlib.sha256(key).hexdigest()[:24]
    if not thorough and os.path.isfile(stamp):  # noqa: PTH113 (Path's own raises if the folder is closed)
        return parse_table(ending, content, path, trusted=True)
    with contextlib.suppress(OSError):
        stamp.unlink()
    table = parse_table(ending, content, path)
    with contextlib.suppress(OSError):
        write_atomically(stamp, b"")
    return table


def parse_table(
    ending: Ending, content: bytes | mmap.mmap, source: object, *, trusted: bool = False
) -> Table:
    """`source` names the content in errors."""
    head_bytes = int.from_bytes(content[-_TRAILER_BYTES:], "little")
    form = _FORMATS[type(ending)]
    header, arrays = form.unpack(content[: min(max(head_bytes, _FIRST_LINE_BYTES), form.most_bytes)], source)
    for name, expected in _identity(ending).items():
        if header.get(name) != expected:
            problem = "was built for other draw rules" if name == "limits" else "is another table"
            raise DataFileError(
                f"{source} {problem}, so it cannot serve as {ending.variant.name} {ending.name}"
            )
    start, code_bytes = head_bytes + -head_bytes % _PAGE_BYTES, header.get("code_bytes", 0)
    size, compressed = len(content) - start - _TRAILER_BYTES, isinstance(ending, WdlEnding)
    if (
        code_bytes not in ((1,) if compressed else (1, 2, 4))
        or "palette" not in arrays
        or not (size > 0 if compressed else size == code_bytes * ending.entries)
    ):
        raise DataFileError(f"{source} is damaged: it has the wrong length")
    codes = np.frombuffer(content, f"<u{code_bytes}", size // code_bytes, start)
    if any(content[head_bytes:start]) or not (trusted or zlib.crc32(codes.data) == header.get("codes_crc32")):
        raise DataFileError(f"{source} is damaged: its checksum does not match")
    # The kernels check no bounds, so every possible code gets a place in the palette.
    palette = np.zeros(0 if code_bytes == 4 else 256**code_bytes, np.uint32)
    stored = arrays["palette"].ravel()[: len(palette)]
    palette[: len(stored)] = stored
    if compressed and not _blocks_fit(ending, codes, palette):
        raise DataFileError(f"{source} is damaged: its blocks reach past its end")
    return Table(ending, codes, palette)


def _blocks_fit(ending: Ending, codes: npt.NDArray[Any], palette: npt.NDArray[np.uint32]) -> bool:
    """Whether no probe can read beyond the codes. They end in padding as long as any block's tokens."""
    index_bytes = 4 * -(-ending.entries // BLOCK_ENTRIES)
    return bool(
        index_bytes < len(codes)
        and int(codes[:index_bytes].view("<u4").max()) + BLOCK_ENTRIES <= len(codes)
        and (palette >> LENGTH_SHIFT).all()
    )
