"""Gradient descent on the network in floating point: cross-entropy loss, and Adam.

Each thread has its own batches and gradient, and steps the one shared model with no lock (Hogwild).
"""

import math

import numpy as np

from crownhead.engine.compiler import (
    VECTOR_BYTES,
    Record,
    Vector,
    count,
    entry,
    inline,
    kernel,
    layout,
    load_vector,
    lowest,
    prefetch,
    read_word,
    store_vector,
    viewer,
)
from crownhead.engine.kernels import (
    BANDS,
    BANK_UNITS,
    HEAD_PARTS,
    KINDS,
    LEADS,
    MOST_BANKS,
    STAGES,
    king_case,
    lead_case,
    piece_kind,
)

from .chance import random_below
from .games import TARGET_ONE

BATCH = 1024
SAMPLE_BYTES = 32

# All weights are rows of one matrix. Each bank has four kinds of piece on each square for each stage,
# and then these. Only the first bank's biases of the heads count.
ROWS_A_STAGE = 64 * KINDS
INPUT_BIAS_ROW = STAGES * ROWS_A_STAGE
FIRST_HEAD_ROW = INPUT_BIAS_ROW + 1
HEAD_BIAS_ROW = FIRST_HEAD_ROW + 2 * HEAD_PARTS
ROWS = HEAD_BIAS_ROW + 1
LARGEST_WEIGHT = 2.0
"""Keeps the sum over a full board inside 16 bits once it is quantised."""

_LANES = VECTOR_BYTES // 4
_MOMENTUM = np.float32(0.9)
_SMOOTHING = np.float32(0.999)
_PULL = np.float32(0.1)
"""Like weight decay, but towards the mean of the stages, so that one with few games leans on the others."""
_ZERO, _ONE, _TWO = np.float32(0), np.float32(1), np.float32(2)
_TINY = np.float32(1e-12)

_matrix = (np.float32, (MOST_BANKS * ROWS, BANK_UNITS))
MODEL = layout(
    samples=np.int64,
    sample_count=np.int64,
    symmetries=np.int64,
    man_value=np.float64,
    king_bonus=np.float64,
    rate=np.float32,
    decay=np.float32,
    band=(np.int64, 65),
    stage=(np.int64, 65),
    stages=np.int64,
    banks=np.int64,
    input_rows=np.int64,  # Those of each stage that the board uses.
    # By symmetry, the side that looks, and bit: the first of that square's four rows.
    square_rows=(np.int64, (2, 2, 64)),
    weights=_matrix,
    momentum=_matrix,
    variance=_matrix,
)
DESCENT = layout(
    model=np.int64,
    seed=np.int64,
    loss=np.float64,
    mean=(np.float32, BANK_UNITS),
    chosen=(np.int64, BATCH),
    active=(np.int64, (2, 65)),
    # By twice the bank plus the view.
    head=(np.float32, (2 * MOST_BANKS, BANK_UNITS)),
    units=(np.float32, (2 * MOST_BANKS, BANK_UNITS)),
    gradient=_matrix,
)
model_at, descent_at = viewer(MODEL), viewer(DESCENT)


@inline
def _list_inputs(descent: Record, own: int, other: int, kings: int, side: int) -> int:
    model = model_at(descent.model)
    symmetry = random_below(descent, model.symmetries)
    pieces, inputs = own | other, 1
    first = model.stage[count(pieces)] * ROWS_A_STAGE
    descent.active[0, 0] = descent.active[1, 0] = INPUT_BIAS_ROW
    while pieces:
        square = lowest(pieces)
        kind = piece_kind(square, other, kings)
        descent.active[0, inputs] = first + model.square_rows[symmetry, side, square] + kind
        descent.active[1, inputs] = first + model.square_rows[symmetry, side ^ 1, square] + (kind ^ 1)
        inputs += 1
        pieces &= pieces - 1
    return inputs


@inline
def _head_row(part: int, view: int) -> int:
    return FIRST_HEAD_ROW + 2 * part + view


@inline
def _add_slopes(descent: Record, row: int, start: int, slopes: Vector) -> None:
    store_vector(descent.gradient, row, start, load_vector(descent.gradient, row, start) + slopes)


@inline
def _forward(descent: Record, half: int, inputs: int, parts: tuple[int, int, int]) -> float:
    """The output of one view of one bank."""
    weights, view, first = model_at(descent.model).weights, half & 1, (half >> 1) * ROWS
    for start in range(0, BANK_UNITS, _LANES):
        sums = load_vector(weights, first + descent.active[view, 0], start)
        for index in range(1, inputs):
            sums = sums + load_vector(weights, first + descent.active[view, index], start)
        store_vector(descent.units, half, start, sums)
        head = load_vector(weights, first + _head_row(parts[0], view), start)
        for part in parts[1:]:
            head = head + load_vector(weights, first + _head_row(part, view), start)
        store_vector(descent.head, half, start, head)
    output = _ZERO
    for unit in range(BANK_UNITS):
        value = min(max(descent.units[half, unit], _ZERO), _ONE)
        output += value * value * descent.head[half, unit]
    return float(output)


@inline
def _backward(
    descent: Record, half: int, inputs: int, parts: tuple[int, int, int], error: np.float32
) -> None:
    """Turns `units` and `head` into their own slopes, and adds those to the rows that made them."""
    view, first = half & 1, (half >> 1) * ROWS
    for unit in range(BANK_UNITS):
        value = min(max(descent.units[half, unit], _ZERO), _ONE)
        slope = error * _TWO * value * descent.head[half, unit]
        descent.head[half, unit] = error * value * value
        descent.units[half, unit] = slope if value < _ONE else _ZERO
    for start in range(0, BANK_UNITS, _LANES):
        slopes = load_vector(descent.head, half, start)
        for part in parts:
            _add_slopes(descent, first + _head_row(part, view), start, slopes)
        slopes = load_vector(descent.units, half, start)
        for index in range(inputs):
            _add_slopes(descent, first + descent.active[view, index], start, slopes)


@inline
def _judge_sample(descent: Record, sample: int) -> tuple[float, int, tuple[int, int, int]]:
    """The error in the expected result, the number of active inputs, and the parts of the head."""
    own, other, kings, label = (
        read_word(sample),
        read_word(sample + 8),
        read_word(sample + 16),
        read_word(sample + 24),
    )
    model, inputs = model_at(descent.model), _list_inputs(descent, own, other, kings, label & 1)
    band = model.band[count(own | other)]
    parts = band, BANDS + lead_case(own, other), BANDS + LEADS + king_case(own, other, kings)
    logit = 0.0
    for half in range(2 * model.banks):
        logit += _forward(descent, half, inputs, parts)
    for part in parts:
        logit += model.weights[HEAD_BIAS_ROW, part]
    logit += (count(own) - count(other)) * model.man_value
    logit += (count(own & kings) - count(other & kings)) * model.king_bonus
    error = 1.0 / (1.0 + math.exp(-min(max(logit, -20.0), 20.0))) - (label >> 1) / TARGET_ONE
    return error, inputs, parts


@kernel
def _learn_sample(descent: Record, sample: int) -> None:
    error, inputs, parts = _judge_sample(descent, sample)
    descent.loss += error * error
    for part in parts:
        descent.gradient[HEAD_BIAS_ROW, part] += error
    for half in range(2 * model_at(descent.model).banks):
        _backward(descent, half, inputs, parts, np.float32(error))


@kernel
def _step(descent: Record, first: int) -> None:
    """Adam, for the bank whose rows start at `first`."""
    model = model_at(descent.model)
    rate, kept, largest = model.rate, _ONE - model.rate * model.decay, np.float32(LARGEST_WEIGHT)
    for place in range(ROWS):
        unused = place // ROWS_A_STAGE >= model.stages or place % ROWS_A_STAGE >= model.input_rows
        if place < INPUT_BIAS_ROW and unused:
            continue
        row = first + place
        for unit in range(BANK_UNITS):
            # The nudge keeps unused weights' averages away from denormal numbers, which are very slow.
            slope = descent.gradient[row, unit] + _TINY
            momentum = _MOMENTUM * model.momentum[row, unit] + (_ONE - _MOMENTUM) * slope
            variance = _SMOOTHING * model.variance[row, unit] + (_ONE - _SMOOTHING) * slope * slope
            weight = kept * model.weights[row, unit] - rate * momentum / np.sqrt(variance + np.float32(1e-6))
            model.weights[row, unit] = min(max(weight, -largest), largest)
            model.momentum[row, unit], model.variance[row, unit] = momentum, variance
            descent.gradient[row, unit] = _ZERO


@kernel
def _pull_stages_together(descent: Record, first: int) -> None:
    model = model_at(descent.model)
    share, pull = _ONE / np.float32(STAGES), model.rate * _PULL
    for input_row in range(first, first + model.input_rows):
        for unit in range(BANK_UNITS):
            descent.mean[unit] = _ZERO
        for row in range(input_row, first + INPUT_BIAS_ROW, ROWS_A_STAGE):
            for unit in range(BANK_UNITS):
                descent.mean[unit] += share * model.weights[row, unit]
        for row in range(input_row, first + INPUT_BIAS_ROW, ROWS_A_STAGE):
            for unit in range(BANK_UNITS):
                model.weights[row, unit] += pull * (descent.mean[unit] - model.weights[row, unit])


@entry
def descend_batches(address: int, batches: int) -> None:
    """Learn from random samples at the present rate, adding their squared errors to `loss`."""
    descent = descent_at(address)
    model = model_at(descent.model)
    for _ in range(batches):
        for index in range(BATCH):
            descent.chosen[index] = model.samples + SAMPLE_BYTES * random_below(descent, model.sample_count)
        for index in range(BATCH):
            prefetch(descent.chosen[(index + 4) % BATCH])
            _learn_sample(descent, descent.chosen[index])
        for first in range(0, model.banks * ROWS, ROWS):
            _step(descent, first)
            if model.stages > 1:
                _pull_stages_together(descent, first)


@entry
def add_errors(address: int, samples: int, sample_count: int) -> int:
    """The sum of the samples' squared errors, in units of which `TARGET_ONE` make 1. Nothing is learnt."""
    descent, total = descent_at(address), 0.0
    for index in range(sample_count):
        error = _judge_sample(descent, samples + SAMPLE_BYTES * index)[0]
        total += error * error
    return int(total * TARGET_ONE)
