"""Gradient descent on the network in floating point: cross-entropy loss, and Adam."""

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
    HEAD_PARTS,
    KINDS,
    LEADS,
    STAGES,
    WIDTH,
    king_case,
    lead_case,
    piece_kind,
)

from .chance import random_below
from .games import TARGET_ONE

BATCH = 1024
SAMPLE_BYTES = 32

# All weights are rows of one matrix: for each stage, four kinds of piece on each square, and then these.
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

_matrix = (np.float32, (ROWS, WIDTH))
LEARNER = layout(
    samples=np.int64,
    sample_count=np.int64,
    seed=np.int64,
    symmetries=np.int64,
    man_value=np.float64,
    king_bonus=np.float64,
    rate=np.float32,
    decay=np.float32,
    loss=np.float64,
    band=(np.int64, 65),
    stage=(np.int64, 65),
    stages=np.int64,
    input_rows=np.int64,  # Those of each stage that the board uses.
    mean=(np.float32, WIDTH),
    # By symmetry, the side that looks, and bit: the first of that square's four rows.
    square_rows=(np.int64, (2, 2, 64)),
    chosen=(np.int64, BATCH),
    active=(np.int64, (2, 65)),
    head=(np.float32, (2, WIDTH)),
    units=(np.float32, (2, WIDTH)),
    weights=_matrix,
    gradient=_matrix,
    momentum=_matrix,
    variance=_matrix,
)
learner_at = viewer(LEARNER)


@inline
def _list_inputs(learner: Record, own: int, other: int, kings: int, side: int) -> int:
    symmetry = random_below(learner, learner.symmetries)
    pieces, inputs = own | other, 1
    first = learner.stage[count(pieces)] * ROWS_A_STAGE
    learner.active[0, 0] = learner.active[1, 0] = INPUT_BIAS_ROW
    while pieces:
        square = lowest(pieces)
        kind = piece_kind(square, other, kings)
        learner.active[0, inputs] = first + learner.square_rows[symmetry, side, square] + kind
        learner.active[1, inputs] = first + learner.square_rows[symmetry, side ^ 1, square] + (kind ^ 1)
        inputs += 1
        pieces &= pieces - 1
    return inputs


@inline
def _head_row(part: int, view: int) -> int:
    return FIRST_HEAD_ROW + 2 * part + view


@inline
def _add_slopes(learner: Record, row: int, start: int, slopes: Vector) -> None:
    store_vector(learner.gradient, row, start, load_vector(learner.gradient, row, start) + slopes)


@inline
def _forward(learner: Record, view: int, inputs: int, parts: tuple[int, int, int]) -> float:
    for start in range(0, WIDTH, _LANES):
        sums = load_vector(learner.weights, learner.active[view, 0], start)
        for index in range(1, inputs):
            sums = sums + load_vector(learner.weights, learner.active[view, index], start)
        store_vector(learner.units, view, start, sums)
        head = load_vector(learner.weights, _head_row(parts[0], view), start)
        for part in parts[1:]:
            head = head + load_vector(learner.weights, _head_row(part, view), start)
        store_vector(learner.head, view, start, head)
    output = _ZERO
    for unit in range(WIDTH):
        value = min(max(learner.units[view, unit], _ZERO), _ONE)
        output += value * value * learner.head[view, unit]
    return float(output)


@inline
def _backward(
    learner: Record, view: int, inputs: int, parts: tuple[int, int, int], error: np.float32
) -> None:
    """Turns `units` and `head` into their own slopes, and adds those to the rows that made them."""
    for unit in range(WIDTH):
        value = min(max(learner.units[view, unit], _ZERO), _ONE)
        slope = error * _TWO * value * learner.head[view, unit]
        learner.head[view, unit] = error * value * value
        learner.units[view, unit] = slope if value < _ONE else _ZERO
    for start in range(0, WIDTH, _LANES):
        slopes = load_vector(learner.head, view, start)
        for part in parts:
            _add_slopes(learner, _head_row(part, view), start, slopes)
        slopes = load_vector(learner.units, view, start)
        for index in range(inputs):
            _add_slopes(learner, learner.active[view, index], start, slopes)


@inline
def _judge_sample(learner: Record, sample: int) -> tuple[float, int, tuple[int, int, int]]:
    """The error in the expected result, the number of active inputs, and the parts of the head."""
    own, other, kings, label = (
        read_word(sample),
        read_word(sample + 8),
        read_word(sample + 16),
        read_word(sample + 24),
    )
    inputs = _list_inputs(learner, own, other, kings, label & 1)
    band = learner.band[count(own | other)]
    parts = band, BANDS + lead_case(own, other), BANDS + LEADS + king_case(own, other, kings)
    logit = _forward(learner, 0, inputs, parts) + _forward(learner, 1, inputs, parts)
    for part in parts:
        logit += learner.weights[HEAD_BIAS_ROW, part]
    logit += (count(own) - count(other)) * learner.man_value
    logit += (count(own & kings) - count(other & kings)) * learner.king_bonus
    error = 1.0 / (1.0 + math.exp(-min(max(logit, -20.0), 20.0))) - (label >> 1) / TARGET_ONE
    return error, inputs, parts


@kernel
def _learn_sample(learner: Record, sample: int) -> None:
    error, inputs, parts = _judge_sample(learner, sample)
    learner.loss += error * error
    for part in parts:
        learner.gradient[HEAD_BIAS_ROW, part] += error
    _backward(learner, 0, inputs, parts, np.float32(error))
    _backward(learner, 1, inputs, parts, np.float32(error))


@kernel
def _step(learner: Record) -> None:
    rate, kept, largest = learner.rate, _ONE - learner.rate * learner.decay, np.float32(LARGEST_WEIGHT)
    for row in range(ROWS):
        unused = row // ROWS_A_STAGE >= learner.stages or row % ROWS_A_STAGE >= learner.input_rows
        if row < INPUT_BIAS_ROW and unused:
            continue
        for unit in range(WIDTH):
            # The nudge keeps unused weights' averages away from denormal numbers, which are very slow.
            slope = learner.gradient[row, unit] + _TINY
            momentum = _MOMENTUM * learner.momentum[row, unit] + (_ONE - _MOMENTUM) * slope
            variance = _SMOOTHING * learner.variance[row, unit] + (_ONE - _SMOOTHING) * slope * slope
            weight = kept * learner.weights[row, unit] - rate * momentum / np.sqrt(
                variance + np.float32(1e-6)
            )
            learner.weights[row, unit] = min(max(weight, -largest), largest)
            learner.momentum[row, unit], learner.variance[row, unit] = momentum, variance
            learner.gradient[row, unit] = _ZERO


@kernel
def _pull_stages_together(learner: Record) -> None:
    share, pull = _ONE / np.float32(STAGES), learner.rate * _PULL
    for first in range(learner.input_rows):
        for unit in range(WIDTH):
            learner.mean[unit] = _ZERO
        for row in range(first, INPUT_BIAS_ROW, ROWS_A_STAGE):
            for unit in range(WIDTH):
                learner.mean[unit] += share * learner.weights[row, unit]
        for row in range(first, INPUT_BIAS_ROW, ROWS_A_STAGE):
            for unit in range(WIDTH):
                learner.weights[row, unit] += pull * (learner.mean[unit] - learner.weights[row, unit])


@entry
def descend_batches(address: int, batches: int) -> None:
    """Learn from random samples at the present rate, adding their squared errors to `loss`."""
    learner = learner_at(address)
    for _ in range(batches):
        for index in range(BATCH):
            learner.chosen[index] = learner.samples + SAMPLE_BYTES * random_below(
                learner, learner.sample_count
            )
        for index in range(BATCH):
            prefetch(learner.chosen[(index + 4) % BATCH])
            _learn_sample(learner, learner.chosen[index])
        _step(learner)
        if learner.stages > 1:
            _pull_stages_together(learner)


@entry
def add_errors(address: int, samples: int, sample_count: int) -> int:
    """The sum of the samples' squared errors, in units of which `TARGET_ONE` make 1. Nothing is learnt."""
    learner, total = learner_at(address), 0.0
    for index in range(sample_count):
        error = _judge_sample(learner, samples + SAMPLE_BYTES * index)[0]
        total += error * error
    return int(total * TARGET_ONE)
