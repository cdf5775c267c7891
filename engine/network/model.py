"""The quantised network: what it computes, and its weights in the order that the kernel reads them."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from ..compiler import Record, aligned_zeros
from ..errors import DataFileError
from ..kernels.bitboards import bit_layout
from ..kernels.state import (
    ACTIVATION_ONE,
    BANDS,
    BANK,
    BANK_UNITS,
    HEADS,
    KINDS,
    LARGEST_LEAD,
    LEADS,
    MAX_EVALUATION,
    OUTPUT_SHIFT,
    STAGES,
    SUM_ROWS,
)
from ..rules.pieces import Side
from ..rules.position import Position
from ..rules.variants import Variant
from .file import FORMAT, checked_fields, pack_fields, shipped_path

_LARGEST_HEAD = (1 << 15) - 1
_LARGEST_HEAD_SUM = (1 << 32) // ACTIVATION_ONE**2 - BANK_UNITS  # Rounding adds up to a half to each weight.


@dataclass(frozen=True, eq=False)
class Network:
    """Each side sees the board from its own end, through the same weights."""

    variant: Variant
    inputs: npt.NDArray[np.int16]
    """By stage of the game, square, kind of piece and hidden unit."""
    input_bias: npt.NDArray[np.int16]
    heads: npt.NDArray[np.int16]
    """By part (bands, leads, then cases of kings), view (the mover's first) and hidden unit."""
    head_bias: npt.NDArray[np.int32]
    output_scale: int
    man_value: int
    king_bonus: int
    """With `man_value`, a plain material count that is added to the network's output."""
    units_per_man: int
    """What losing a man costs in a level opening: the scale on which scores are reported."""
    made: dict[str, Any] = field(default_factory=dict)
    """How it was trained."""

    def to_bytes(self) -> bytes:
        """The network's file, in the newest format."""
        return pack_fields({part.name: getattr(self, part.name) for part in fields(self)})

    @classmethod
    def from_bytes(cls, content: bytes) -> Network:
        """As `read`, for a file's content."""
        return cls(**checked_fields(FORMAT.unpack(content, "the network"), "the network"))

    @classmethod
    def read(cls, path: Path) -> Network:
        """A file of any released version. Raises `DataFileError` unless it is a sound network."""
        return cls(**checked_fields(FORMAT.read(path), path))

    def evaluate(self, position: Position) -> int:
        """The plain definition of what the kernel computes, for the side to move."""
        pieces, last = position.pieces(), len(self.variant.board.squares)
        parts = self._parts_for(position)
        (head,), (divisor,) = _narrowed(self.heads[parts].sum(axis=0, dtype=np.int64)[None])
        inputs, output = self.inputs[stages(self.variant, len(self.inputs))[len(pieces)]], 0
        for view, side in enumerate((position.turn, position.turn.opponent)):
            sums = self.input_bias.astype(np.int64)
            for square, piece in pieces.items():
                seen = square - 1 if side is Side.WHITE else last - square
                sums += inputs[seen, (piece.side is not side) + 2 * piece.king]
            output += 2 * int(sums.clip(0, ACTIVATION_ONE) ** 2 // 2 @ head[view])
        score = (output * self.output_scale * int(divisor) >> OUTPUT_SHIFT) + int(self.head_bias[parts].sum())
        for piece in pieces.values():
            score += (self.man_value + piece.king * self.king_bonus) * (
                1 if piece.side is position.turn else -1
            )
        return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))

    def _parts_for(self, position: Position) -> list[int]:
        pieces = position.pieces().values()
        ours = [piece.king for piece in pieces if piece.side is position.turn]
        theirs = [piece.king for piece in pieces if piece.side is not position.turn]
        lead = max(-LARGEST_LEAD, min(LARGEST_LEAD, len(ours) - len(theirs)))
        return [
            bands(self.variant)[len(pieces)],
            BANDS + LARGEST_LEAD + lead,
            BANDS + LEADS + any(ours) + 2 * any(theirs),
        ]

    @property
    def width(self) -> int:
        """The hidden units for each side's view."""
        return len(self.input_bias)

    def install(self, record: Record) -> object:
        """Fill a worker's record of the network. Returns what must stay alive for as long as that is used."""
        banks, fields = self._for_the_kernel
        record["sums"][: len(banks) * SUM_ROWS] = np.tile(in_banks(self.input_bias), 2).repeat(
            SUM_ROWS, axis=0
        )
        for name, value in fields.items():
            record[name] = value
        return banks

    @cached_property
    def _for_the_kernel(self) -> tuple[npt.NDArray[np.void], dict[str, Any]]:
        """Both views side by side, White's first, so that one row updates them together."""
        banks = aligned_zeros(self.width // BANK_UNITS, BANK)
        squares = list(bit_layout(self.variant).squares)
        heads, divisors = _narrowed(every_head(self.heads.astype(np.int32)))
        for bank, inputs, its_heads in zip(banks, in_banks(self.inputs), in_banks(heads), strict=True):
            rows = bank["inputs"].reshape(STAGES, KINDS, -1, 2 * BANK_UNITS).swapaxes(1, 2)
            rows[: len(inputs), squares] = np.concatenate([inputs, inputs[:, ::-1, [1, 0, 3, 2]]], axis=3)
            bank["heads"] = np.stack([its_heads, its_heads[:, ::-1]], axis=1).reshape(2 * HEADS, -1)
        return banks, {
            "boards": 0,
            "banks": banks.ctypes.data,
            "further_banks": len(banks) - 1,
            "man_value": self.man_value,
            "king_bonus": self.king_bonus,
            "output_scale": 2 * self.output_scale * divisors,  # The kernel halves its squares.
            "band": bands(self.variant),
            "stage": stages(self.variant, len(self.inputs)),
            "head_bias": every_head(self.head_bias.astype(np.int64)),
        }


def in_banks(by_unit: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """A view of an array whose last axis is the hidden unit, by bank first and by unit of the bank last."""
    return np.moveaxis(by_unit.reshape(*by_unit.shape[:-1], -1, BANK_UNITS), -2, 0)


def every_head(parts: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """The sum for each choice of band, lead and case of kings."""
    by_band, by_lead, by_kings = np.split(parts, [BANDS, BANDS + LEADS])
    heads: npt.NDArray[Any] = by_band[:, None, None] + by_lead[:, None] + by_kings
    return heads.reshape(HEADS, *parts.shape[1:])


def _narrowed(heads: npt.NDArray[Any]) -> tuple[npt.NDArray[np.int16], npt.NDArray[np.int64]]:
    """Each head divided by just enough to keep its weights in 16 bits and a bank's sum in 32."""
    banks = in_banks(heads)
    sizes = np.abs(banks)
    largest = sizes.max(axis=(0, 2, 3))
    one_sided = (sizes.sum(axis=(2, 3)) + abs(banks.sum(axis=(2, 3)))).max(axis=0) // 2
    divisors = np.maximum(-(-largest // _LARGEST_HEAD), -(-one_sided // _LARGEST_HEAD_SUM)).clip(min=1)
    return np.rint(heads / divisors[:, None, None]).astype(np.int16), divisors.astype(np.int64)


def bands(variant: Variant) -> npt.NDArray[np.int8]:
    """The band for each number of pieces on the board."""
    share = (np.arange(65) - 1) * BANDS // (2 * variant.pieces_a_side)
    return share.clip(0, BANDS - 1).astype(np.int8)


def stages(variant: Variant, count: int) -> npt.NDArray[np.int8]:
    """Which of so many stages each number of pieces on the board is in."""
    return bands(variant) // np.int8(BANDS // count)


def load_network(variant: Variant, path: Path | None = None) -> Network:
    """The network in a file, which must suit the variant, or else the shipped one."""
    network = Network.read(path or shipped_path(variant))
    if network.variant is not variant:
        raise DataFileError(f"{path} is a network for {network.variant.title}, not {variant.title}")
    return network
