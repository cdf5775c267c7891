"""The quantised network: what it computes, and its weights in the order that the kernel reads them."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from ..errors import DataFileError
from ..kernels.bitboards import bit_layout
from ..kernels.state import (
    ACTIVATION_ONE,
    BANDS,
    HEADS,
    KINDS,
    LARGEST_LEAD,
    LEADS,
    MAX_EVALUATION,
    OUTPUT_SHIFT,
    STAGE_ROWS,
    STAGES,
    WIDTH,
)
from ..rules.pieces import Side
from ..rules.position import Position
from ..rules.variants import Variant
from .file import FORMAT, checked_fields, pack_fields, shipped_path

_LARGEST_HEAD = (1 << 15) // ACTIVATION_ONE
_LARGEST_HEAD_SUM = (1 << 31) // ACTIVATION_ONE**2 - WIDTH  # Rounding adds up to a half to each weight.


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
            output += int(sums.clip(0, ACTIVATION_ONE) ** 2 @ head[view])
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

    def kernel_fields(self) -> dict[str, Any]:
        """Both views side by side, White's first, so that one row updates them together."""
        as_black = self.inputs[:, ::-1, [1, 0, 3, 2]]
        rows = np.zeros((STAGES, STAGE_ROWS // KINDS, KINDS, 2 * WIDTH), np.int16)
        squares = list(bit_layout(self.variant).squares)
        rows[: len(self.inputs), squares] = np.concatenate([self.inputs, as_black], axis=3)
        heads, divisors = _narrowed(every_head(self.heads.astype(np.int32)))
        return {
            "sums": np.tile(self.input_bias, 2),
            "boards": 0,
            "man_value": self.man_value,
            "king_bonus": self.king_bonus,
            "output_scale": self.output_scale * divisors,
            "band": bands(self.variant),
            "stage": stages(self.variant, len(self.inputs)),
            "head_bias": every_head(self.head_bias.astype(np.int64)),
            "heads": np.stack([heads, heads[:, ::-1]], axis=1).reshape(2 * HEADS, -1),
            "inputs": rows.reshape(-1, 2 * WIDTH),
        }


def every_head(parts: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """The sum for each choice of band, lead and case of kings."""
    by_band, by_lead, by_kings = np.split(parts, [BANDS, BANDS + LEADS])
    heads: npt.NDArray[Any] = by_band[:, None, None] + by_lead[:, None] + by_kings
    return heads.reshape(HEADS, *parts.shape[1:])


def _narrowed(heads: npt.NDArray[Any]) -> tuple[npt.NDArray[np.int16], npt.NDArray[np.int64]]:
    """Each head divided by just enough to keep the kernel's products in 16 bits and their sum in 32.

    One divisor for all would leave most weights two or three bits, as a few rare heads have large ones.
    """
    sizes = np.abs(heads)
    largest, one_sided = sizes.max(axis=(1, 2)), (sizes.sum(axis=(1, 2)) + abs(heads.sum(axis=(1, 2)))) // 2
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
