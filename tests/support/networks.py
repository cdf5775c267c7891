"""Networks made from a seed, so that no test depends on how good the shipped ones are."""

import hashlib
import math
from functools import cache

import numpy as np

from crownhead.engine.kernels.state import BANK_UNITS, HEAD_PARTS
from crownhead.engine.network import KINDS, Network

MAN = 100


@cache
def seeded_network(variant, seed=1, stages=1, width=BANK_UNITS):
    """A material count, plus noise worth a fraction of a man."""

    def noise(name, largest, dtype, *shape):
        # NumPy does not promise the same random numbers in every release.
        stream = hashlib.shake_256(f"{name} {seed}".encode()).digest(2 * math.prod(shape))
        return (np.frombuffer(stream, "<i2") % (2 * largest + 1) - largest).astype(dtype).reshape(shape)

    return Network(
        variant=variant,
        inputs=noise("inputs", 60, np.int16, stages, len(variant.board.squares), KINDS, width),
        input_bias=noise("input bias", 200, np.int16, width),
        heads=noise("heads", 4200, np.int16, HEAD_PARTS, 2, width),
        head_bias=noise("head bias", 3, np.int32, HEAD_PARTS),
        output_scale=26,
        man_value=MAN,
        king_bonus=MAN // 2,
        units_per_man=MAN,
        made={"seed": seed},
    )


def network_file(variant, folder):
    path = folder / f"{variant.name}.network"
    if not path.exists():
        path.write_bytes(seeded_network(variant).to_bytes())
    return path
