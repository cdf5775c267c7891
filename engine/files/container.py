"""The file that networks and training data share: a header in JSON, named arrays, and a checksum."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import DataFileError

if TYPE_CHECKING:
    import numpy.typing as npt

_DIGEST_BYTES = 32


class Contents(NamedTuple):
    """What a file holds: a header that can be written as JSON, and named arrays."""

    header: dict[str, Any]
    arrays: dict[str, npt.NDArray[Any]]


class Format(NamedTuple):
    """A line `crownhead KIND VERSION`, a line of JSON, the arrays' bytes, and a SHA-256 of all that."""

    kind: str
    version: int
    most_bytes: int
    upgrades: tuple[Callable[[Contents], Contents], ...] = ()
    """From version 1 to 2, from 2 to 3, and so on."""

    def pack(self, header: dict[str, Any], arrays: dict[str, npt.NDArray[Any]]) -> bytes:
        """A whole file in the newest version, with its checksum."""
        stored = {name: array.astype(array.dtype.newbyteorder("<")) for name, array in arrays.items()}
        shapes = {name: [array.dtype.str, array.shape] for name, array in stored.items()}
        text = f"crownhead {self.kind} {self.version}\n{json.dumps(header | {'arrays': shapes})}\n"
        body = b"".join([text.encode(), *(array.tobytes() for array in stored.values())])
        return body + hashlib.sha256(body).digest()

    def unpack(self, content: bytes, source: object) -> Contents:
        """`source` names the content in errors."""
        import numpy as np  # The boards and the Hub handshake use this package, and must start without NumPy.

        body, digest = content[:-_DIGEST_BYTES], content[-_DIGEST_BYTES:]
        name, _, version = content[:80].partition(b"\n")[0].strip().rpartition(b" ")
        if name != f"crownhead {self.kind}".encode() or not version.isdigit():
            raise DataFileError(f"{source} is not a Crownhead {self.kind} file")
        if int(version) > self.version:
            raise DataFileError(
                f"{source} has {self.kind} format {int(version)}, which needs a newer Crownhead"
            )
        if hashlib.sha256(body).digest() != digest:
            raise DataFileError(f"{source} is damaged: its checksum does not match")
        try:
            _, text, data = body.split(b"\n", 2)
            header, arrays, start = json.loads(text), {}, 0
            for label, (dtype, shape) in header.pop("arrays").items():
                arrays[label] = np.frombuffer(data, dtype, math.prod(shape), start).reshape(shape)
                start += arrays[label].nbytes
            contents = Contents(header, arrays)
            for upgrade in self.upgrades[max(int(version), 1) - 1 :]:
                contents = upgrade(contents)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise DataFileError(f"{source} is damaged: {error}") from error
        return contents

    def read(self, path: Path) -> Contents:
        """A file's contents, upgraded to the newest version. Raises `DataFileError` if it is unfit."""
        try:
            if not path.is_file():
                raise DataFileError(f"there is no {self.kind} file {path}")
            if path.stat().st_size > self.most_bytes:
                raise DataFileError(f"{path} is too large to be a Crownhead {self.kind} file")
            return self.unpack(path.read_bytes(), path)
        except OSError as error:
            raise DataFileError(f"cannot read the {self.kind} file {path}: {error.strerror}") from error
