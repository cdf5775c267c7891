"""NumPy records that Python fills and kernels use in place, found by their address."""

from typing import Any

import numpy as np
import numpy.typing as npt

ALIGNMENT = 64
"""Bytes in a cache line, and in the widest vector register."""

Record = Any
"""Kernels read a record's fields as attributes, which no static type can describe."""


def aligned_zeros(count: int, dtype: npt.DTypeLike) -> npt.NDArray[Any]:
    """An array of zeros that starts on a cache line."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % ALIGNMENT
    return raw[start : start + size].view(dtype)


def layout(**fields: Any) -> np.dtype[np.void]:
    """A record type. Each field is a type, or a type and a shape. Large fields start on a cache line."""
    formats = [np.dtype(field) for field in fields.values()]
    offsets, end = [], 0
    for field in formats:
        end += -end % (ALIGNMENT if field.itemsize >= ALIGNMENT else 8)
        offsets.append(end)
        end += field.itemsize
    size = end + -end % (ALIGNMENT if end > ALIGNMENT else 8)
    return np.dtype(
        {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}, align=True
    )


class Block:
    """One zeroed record. Python reads it as `block["name"]`, and a kernel is given its `address`."""

    def __init__(self, dtype: np.dtype[np.void]) -> None:
        self._memory = aligned_zeros(1, dtype)
        self._record = self._memory[0]
        self.address: int = self._memory.ctypes.data
        self._owners: dict[str, object] = {}

    def __getitem__(self, field: str) -> Any:
        return self._record[field]

    def __setitem__(self, field: str, value: Any) -> None:
        self._record[field] = value

    def point(self, field: str, address: int, owner: object) -> None:
        """Store an address, and keep the owner of that memory alive for as long as kernels may follow it."""
        self[field], self._owners[field] = address, owner


class Integer:
    """A field of a block's record as a typed attribute of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, block: Block, owner: type) -> int:
        return int(block[self._name])

    def __set__(self, block: Block, value: int) -> None:
        block[self._name] = value


class Flag(Integer):
    """A field that is either zero or not."""

    def __get__(self, block: Block, owner: type) -> bool:
        return bool(super().__get__(block, owner))
