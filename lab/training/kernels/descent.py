"""Gradient descent on the network in floating point: weighted cross-entropy loss, and Adam.

Each thread has its own batches and gradient, and steps the one shared model with no lock (Hogwild).
Samples go through in groups of one stage, a vector of units at a time, so that the weights that
they share stay in the first-level cache.
"""

import math

import numpy as np

from crownhead.engine.compiler import (
    VECTOR_BYTES,
    Record,
    bit,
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
_LEAST_WEIGHT = 0.1
"""Level positions decide games, so they weigh most. The rest must still show the way to finish."""
_ZERO, _ONE, _TWO = np.float32(0), np.float32(1), np.float32(2)
_TINY = np.float32(1e-12)

_VIEWS = 64
"""Each sample of a group is seen from both sides, and each such view is one bit of a word."""
_GROUP = _VIEWS // 2
_SUMS = 2 * _VIEWS
"""Each view has two sums of rows: its hidden units, and `_VIEWS` further on its head."""
_PADDED_UNITS = BANK_UNITS + 16
"""Rows a power of two apart would compete for a few sets of the cache."""

_matrix = (np.float32, (MOST_BANKS * ROWS, _PADDED_UNITS))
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
    group=(np.int64, _GROUP),
    errors=(np.float64, _GROUP),  # Weighted.
    # The rows of each sum, and the other way round: the rows in use, and the views that use each.
    terms=(np.int32, (_SUMS, 65)),
    term_count=(np.int64, _SUMS),
    used=(np.int64, ROWS + 1),
    used_count=np.int64,
    users=(np.int64, ROWS),
    sums=(np.float32, (MOST_BANKS * _SUMS, _PADDED_UNITS)),
    gradient=_matrix,
)
model_at, descent_at = viewer(MODEL), viewer(DESCENT)


@inline
def _add_term(descent: Record, total: int, place: int, row: int) -> None:
    descent.terms[total, place], descent.used[descent.used_count] = row, row
    descent.used_count += descent.users[row] == 0
    descent.users[row] |= bit(total)


@inline
def _head_parts(model: Record, sample: int) -> tuple[int, int, int]:
    own, other, kings = read_word(sample), read_word(sample + 8), read_word(sample + 16)
    band = model.band[count(own | other)]
    return band, BANDS + lead_case(own, other), BANDS + LEADS + king_case(own, other, kings)


@inline
def _stage(model: Record, sample: int) -> int:
    stage: int = model.stage[count(read_word(sample) | read_word(sample + 8))]
    return stage


@inline
def _list_terms(descent: Record, member: int) -> None:
    model, sample = model_at(descent.model), descent.group[member]
    own, other, kings = read_word(sample), read_word(sample + 8), read_word(sample + 16)
    side, symmetry = read_word(sample + 24) & 1, random_below(descent, model.symmetries)
    first, parts = _stage(model, sample) * ROWS_A_STAGE, _head_parts(model, sample)
    for turned in range(2):
        view, pieces = 2 * member + turned, own | other
        descent.term_count[view], descent.term_count[_VIEWS + view] = 1 + count(pieces), len(parts)
        _add_term(descent, view, 0, INPUT_BIAS_ROW)
        for place in range(1, 1 + count(pieces)):
            square = lowest(pieces)
            row = first + model.square_rows[symmetry, side ^ turned, square]
            _add_term(descent, view, place, row + (piece_kind(square, other, kings) ^ turned))
            pieces &= pieces - 1
        for place in range(len(parts)):
            _add_term(descent, _VIEWS + view, place, FIRST_HEAD_ROW + 2 * parts[place] + turned)


@inline
def _add_up_terms(descent: Record, bank: int, first: int, end: int) -> None:
    weights = model_at(descent.model).weights
    for start in range(0, BANK_UNITS, _LANES):
        for total in range(first, end):
            sums = load_vector(weights, bank * ROWS + descent.terms[total, 0], start)
            for place in range(1, descent.term_count[total]):
                sums = sums + load_vector(weights, bank * ROWS + descent.terms[total, place], start)
            store_vector(descent.sums, bank * _SUMS + total, start, sums)


@inline
def _expected_result(descent: Record, member: int) -> float:
    """From 0 to 1, once the sums are made."""
    model, sample = model_at(descent.model), descent.group[member]
    own, other, kings = read_word(sample), read_word(sample + 8), read_word(sample + 16)
    output = _ZERO
    for half in range(2 * model.banks):
        units = (half >> 1) * _SUMS + 2 * member + (half & 1)
        for unit in range(BANK_UNITS):
            value = min(max(descent.sums[units, unit], _ZERO), _ONE)
            output += value * value * descent.sums[units + _VIEWS, unit]
    logit = float(output)
    for part in _head_parts(model, sample):
        logit += model.weights[HEAD_BIAS_ROW, part]
    logit += (count(own) - count(other)) * model.man_value
    logit += (count(own & kings) - count(other & kings)) * model.king_bonus
    return 1.0 / (1.0 + math.exp(-min(max(logit, -20.0), 20.0)))


@kernel
def _forward(descent: Record, size: int) -> float:
    """The sum of the squared errors of the group's first `size` samples."""
    for index in range(descent.used_count):
        descent.users[descent.used[index]] = 0
    descent.used_count, squares = 0, 0.0
    for member in range(size):
        _list_terms(descent, member)
    for bank in range(model_at(descent.model).banks):
        _add_up_terms(descent, bank, 0, 2 * size)
        _add_up_terms(descent, bank, _VIEWS, _VIEWS + 2 * size)
    for member in range(size):
        expected = _expected_result(descent, member)
        error = expected - (read_word(descent.group[member] + 24) >> 1) / TARGET_ONE
        descent.errors[member] = error * (_LEAST_WEIGHT + 4.0 * expected * (1.0 - expected))
        squares += error * error
    return squares


@inline
def _backward(descent: Record, bank: int, size: int) -> None:
    """Turn the sums into their own slopes, and add those to the rows that made them."""
    for view in range(2 * size):
        units, error = bank * _SUMS + view, np.float32(descent.errors[view >> 1])
        for unit in range(BANK_UNITS):
            value = min(max(descent.sums[units, unit], _ZERO), _ONE)
            slope = error * _TWO * value * descent.sums[units + _VIEWS, unit]
            descent.sums[units + _VIEWS, unit] = error * value * value
            descent.sums[units, unit] = slope if value < _ONE else _ZERO
    for start in range(0, BANK_UNITS, _LANES):
        for index in range(descent.used_count):
            row = descent.used[index]
            first, users = bank * _SUMS + _VIEWS * (row >= FIRST_HEAD_ROW), descent.users[row]
            slopes = load_vector(descent.gradient, bank * ROWS + row, start)
            while users:
                slopes = slopes + load_vector(descent.sums, first + lowest(users), start)
                users &= users - 1
            store_vector(descent.gradient, bank * ROWS + row, start, slopes)


@kernel
def _learn_group(descent: Record, size: int) -> None:
    model = model_at(descent.model)
    descent.loss += _forward(descent, size)
    for member in range(size):
        for part in _head_parts(model, descent.group[member]):
            descent.gradient[HEAD_BIAS_ROW, part] += descent.errors[member]
    for bank in range(model.banks):
        _backward(descent, bank, size)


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
            prefetch(descent.chosen[index])
        for stage in range(model.stages):
            size = 0
            for index in range(BATCH):
                descent.group[size] = descent.chosen[index]
                size += _stage(model, descent.chosen[index]) == stage
                if size == _GROUP:
                    _learn_group(descent, size)
                    size = 0
            _learn_group(descent, size)
        for first in range(0, model.banks * ROWS, ROWS):
            _step(descent, first)
            if model.stages > 1:
                _pull_stages_together(descent, first)


@entry
def add_errors(address: int, samples: int, sample_count: int) -> int:
    """The sum of the samples' squared errors, in units of which `TARGET_ONE` make 1. Nothing is learnt."""
    descent, total = descent_at(address), 0.0
    for first in range(0, sample_count, _GROUP):
        for member in range(_GROUP):
            descent.group[member] = samples + SAMPLE_BYTES * (first + member)
        total += _forward(descent, min(_GROUP, sample_count - first))
    return int(total * TARGET_ONE)
