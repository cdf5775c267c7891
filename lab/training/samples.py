"""Labelled positions, and their way from one variant's board to another's."""

import numpy as np
import numpy.typing as npt

from crownhead.engine import CrownheadError, Variant
from crownhead.engine.kernels import bit_layout

Samples = npt.NDArray[np.int64]
"""One row for each position, as the game kernel writes it: three bitboards and a label."""


def same_squares(variant: Variant, other: Variant) -> dict[int, int]:
    """Each square's number on the other variant's board, which must be the same or its mirror image."""
    board, theirs = variant.board, other.board
    if (board.size, board.dark_only) != (theirs.size, theirs.dark_only):
        raise CrownheadError(f"what was learnt in {other.title} does not fit the {variant.title} board")
    places = {square: board.coordinates(square) for square in board.squares}
    return {
        square: theirs.square_at(row, column) or theirs.square_at(row, board.size - 1 - column) or 0
        for square, (row, column) in places.items()
    }


def carried_over(samples: Samples, source: Variant, variant: Variant) -> Samples:
    """Another variant's samples on this one's board. The labels stay those of the other's rules."""
    bits, their_bits = bit_layout(variant).bits, bit_layout(source).bits
    moved = np.zeros_like(samples)
    moved[:, 3] = samples[:, 3]
    for square, theirs in same_squares(variant, source).items():
        moved[:, :3] |= (samples[:, :3] >> their_bits[theirs] & 1) << bits[square]
    return moved
