"""The quantised network: its file, and its weights in the order that the kernel reads them."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from .bitboards import bit_layout
from .container import Contents, Format
from .errors import DataFileError
from .kernels.state import ACTIVATION_ONE, BANDS, MAX_EVALUATION, OUTPUT_SHIFT, WIDTH
from .pieces import Side
from .position import Position
from .variants import VARIANT_NAMES, Variant

FORMAT = Format("network", version=1, most_bytes=16 << 20)
SHIPPED_FOLDER = Path(__file__).parent / "data"
KINDS = 4
"""Seen from one side: its man, the other's man, its king, the other's king."""


@dataclass(frozen=True, eq=False)
class Network:
    """Each side sees the board from its own end, through the same weights."""

    variant: Variant
    inputs: npt.NDArray[np.int16]
    """By square, kind of piece and hidden unit."""
    input_bias: npt.NDArray[np.int16]
    heads: npt.NDArray[np.int8]
    """By piece-count band, view (the mover's first) and hidden unit."""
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
        values: dict[str, Any] = {part.name: getattr(self, part.name) for part in fields(self)} | {
            "variant": self.variant.name
        }
        arrays = {name: values.pop(name) for name in _shapes(self.variant)}
        return FORMAT.pack(values, arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> Network:
        return _checked(FORMAT.unpack(content, "the network"), "the network")

    @classmethod
    def read(cls, path: Path) -> Network:
        return _checked(FORMAT.read(path), path)

    def evaluate(self, position: Position) -> int:
        """The plain definition of what the kernel computes, for the side to move."""
        pieces, last = position.pieces(), len(self.variant.board.squares)
        band = bands(self.variant)[len(pieces)]
        output = 0
        for view, side in enumerate((position.turn, position.turn.opponent)):
            sums = self.input_bias.astype(np.int64)
            for square, piece in pieces.items():
                seen = square - 1 if side is Side.WHITE else last - square
                sums += self.inputs[seen, (piece.side is not side) + 2 * piece.king]
            output += int(sums.clip(0, ACTIVATION_ONE) ** 2 @ self.heads[band, view])
        score = (output * self.output_scale >> OUTPUT_SHIFT) + int(self.head_bias[band])
        for piece in pieces.values():
            score += (self.man_value + piece.king * self.king_bonus) * (
                1 if piece.side is position.turn else -1
            )
        return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))

    def kernel_fields(self) -> dict[str, Any]:
        """Both views side by side, White's first, so that one row updates them together."""
        as_black = self.inputs[::-1, [1, 0, 3, 2]]
        rows = np.zeros((65, KINDS, 2 * WIDTH), np.int16)
        rows[list(bit_layout(self.variant).squares)] = np.concatenate([self.inputs, as_black], axis=2)
        return {
            "sums": np.tile(self.input_bias, 2),
            "boards": 0,
            "man_value": self.man_value,
            "king_bonus": self.king_bonus,
            "output_scale": self.output_scale,
            "band": bands(self.variant),
            "head_bias": self.head_bias,
            "heads": np.stack([self.heads, self.heads[:, ::-1]], axis=1).reshape(2 * BANDS, -1),
            "inputs": rows.reshape(-1, 2 * WIDTH),
        }


def bands(variant: Variant) -> npt.NDArray[np.int8]:
    """The output head for each number of pieces on the board."""
    share = (np.arange(65) - 1) * BANDS // (2 * variant.pieces_a_side)
    return share.clip(0, BANDS - 1).astype(np.int8)


def shipped_path(variant: Variant) -> Path:
    return SHIPPED_FOLDER / f"{variant.name}.network"


def load_network(variant: Variant, path: Path | None = None) -> Network:
    """The network in a file, which must suit the variant, or else the shipped one."""
    network = Network.read(path or shipped_path(variant))
    if network.variant is not variant:
        raise DataFileError(f"{path} is a network for {network.variant.title}, not {variant.title}")
    return network


def _shapes(variant: Variant) -> dict[str, tuple[int, ...]]:
    return {
        "inputs": (len(variant.board.squares), KINDS, WIDTH),
        "input_bias": (WIDTH,),
        "heads": (BANDS, 2, WIDTH),
        "head_bias": (BANDS,),
    }


def _checked(contents: Contents, source: object) -> Network:
    header, arrays = contents
    variant = VARIANT_NAMES.get(str(header.get("variant")))
    if variant is None or {name: array.shape for name, array in arrays.items()} != _shapes(variant):
        raise DataFileError(f"{source} is a network of a variant or a size that this Crownhead does not have")
    values: dict[str, Any] = {**header, **arrays, "variant": variant}
    try:
        network = Network(**values)
    except TypeError as error:
        raise DataFileError(f"{source} is damaged: its header is incomplete") from error
    if not _fits_the_kernel(network):
        raise DataFileError(f"{source} is damaged: it has values of the wrong kind or size")
    return network


def _fits_the_kernel(network: Network) -> bool:
    """The kernel checks nothing, and its sums would wrap round unseen."""
    numbers = (network.output_scale, network.man_value, network.king_bonus, network.units_per_man)
    arrays = (network.inputs, network.input_bias, network.heads, network.head_bias)
    if not (
        all(type(number) is int and abs(number) < 1 << 31 for number in numbers)
        and [array.dtype for array in arrays] == [np.int16, np.int16, np.int8, np.int32]
        and network.units_per_man > 0
        and isinstance(network.made, dict)
    ):
        return False
    by_square = np.sort(np.abs(network.inputs.astype(np.int64)).max(axis=1), axis=0)
    sums = by_square[-2 * network.variant.pieces_a_side :].sum(axis=0) + np.abs(
        network.input_bias.astype(int)
    )
    heads = network.heads.astype(np.int64).reshape(BANDS, -1)
    outputs = np.maximum(heads.clip(min=0).sum(axis=1), -heads.clip(max=0).sum(axis=1)) * ACTIVATION_ONE**2
    return bool(sums.max() < 1 << 15 and outputs.max() < 1 << 31)
