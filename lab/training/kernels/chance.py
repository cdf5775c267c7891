"""Random numbers that depend only on a seed, in any record that has a `seed` field."""

from crownhead.engine.compiler import Record, inline, mix, shift_down

_STEP = 0x2545_F491_4F6C_DD1D
_SALT = 0x6C8E_9CF5_7093_2BD5
_SEED_MASK = (1 << 62) - 1


@inline
def random_below(owner: Record, bound: int) -> int:
    owner.seed = (owner.seed & _SEED_MASK) + _STEP
    return shift_down(mix(owner.seed, owner.seed ^ _SALT), 32) * bound >> 32
