"""The kernel starts from an earlier position's sums, so it is held to the plain definition over sequences."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead.engine import VARIANTS, Game, Position, compiler
from crownhead.engine.kernels.evaluation import NOWHERE
from crownhead.engine.kernels.state import (
    ACTIVATION_ONE,
    MAX_EVALUATION,
    MAX_PLY,
    OUTPUT_SHIFT,
    STAGES,
)
from crownhead.engine.network import WIDTHS, Network, load_network, model
from crownhead.engine.search.driver.worker import Worker
from tests.engine.kernels.probes import evaluate_placed, quiesce_placed
from tests.support.networks import seeded_network
from tests.support.strategies import games, positions

pytestmark = [pytest.mark.kernels, pytest.mark.lowest]


def staged_network(variant):
    return seeded_network(variant, stages=STAGES)


def assert_equal_over(sequence, network, worker=None):
    compiler.load(evaluate_placed)
    worker = worker or Worker(network.variant)
    worker.use_network(network)
    chance = random.Random(1)
    for position in sequence:
        known, kept = chance.choice((0, 1, MAX_PLY)), chance.choice((NOWHERE, 0, 1, MAX_PLY))
        worker.place(worker.layout.encode(position))
        assert evaluate_placed(worker.address, known, kept) == network.evaluate(position), position


@given(games(max_plies=40))
@settings(max_examples=25)
def test_along_a_game_and_back(game):
    assert_equal_over([*game.positions, *game.positions[::-3]], staged_network(game.variant))


@pytest.mark.parametrize("source", [seeded_network, staged_network, load_network])
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
@given(data=st.data())
@settings(max_examples=4)
def test_over_unrelated_positions(variant, source, data):
    assert_equal_over(data.draw(st.lists(positions([variant]), min_size=10, max_size=20)), source(variant))


@pytest.mark.parametrize("width", WIDTHS[1:])
@given(games(max_plies=40))
@settings(max_examples=4)
def test_a_file_sets_the_width(width, game):
    network = Network.from_bytes(seeded_network(game.variant, stages=STAGES, width=width).to_bytes())
    assert network.width == width
    assert_equal_over([*game.positions, *game.positions[::-3]], network)


def test_workers_share_one_copy_of_the_weights():
    network = seeded_network(VARIANTS[0])
    first, second = Worker(network.variant), Worker(network.variant)
    for worker in (first, second):
        worker.use_network(network)
    assert first["network"]["banks"] == second["network"]["banks"] != 0


def test_a_new_network_keeps_nothing_of_the_old():
    start = Position.start()
    worker = Worker(start.variant)
    first, second = (seeded_network(start.variant, seed, STAGES) for seed in (1, 2))
    assert first.evaluate(start) != second.evaluate(start)
    for network in (first, second):
        assert_equal_over([start], network, worker)


@pytest.mark.parametrize("weight", [127, 32767, -32768])
@pytest.mark.parametrize("width", [WIDTHS[0], WIDTHS[-1]])
def test_the_largest_heads_do_not_overflow(weight, width):
    sound = seeded_network(VARIANTS[0], width=width)
    network = replace(sound, heads=np.full_like(sound.heads, weight), input_bias=sound.input_bias + 2000)
    network = replace(network, output_scale=1)
    start = Position.start(network.variant)
    exact = 3 * weight * 2 * width * ACTIVATION_ONE**2 / 2**OUTPUT_SHIFT
    assert network.evaluate(start) == pytest.approx(exact, abs=width / 12)
    assert_equal_over([start], network)


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_fitting_the_heads_to_the_kernel_hardly_moves_a_score(variant, monkeypatch):
    """Rounding them to 8 bits moves it by 2 or 3, which costs as much as hours of training."""
    network, game, chance = load_network(variant), Game(variant=variant), random.Random(1)
    while game.ply < 60 and game.legal_moves():
        game.play(chance.choice(game.legal_moves()))
    scores = np.array([network.evaluate(position) for position in game.positions])
    monkeypatch.setattr(model, "_narrowed", lambda heads: (heads, [1]))
    assert np.mean((scores - [network.evaluate(position) for position in game.positions]) ** 2) < 0.7


def test_no_evaluation_reaches_a_proven_score():
    lopsided = [Position.from_fen(f"{turn}:W31-50:B1") for turn in "WB"]
    network = replace(seeded_network(lopsided[0].variant), man_value=1000)
    assert [network.evaluate(position) for position in lopsided] == [MAX_EVALUATION, -MAX_EVALUATION]
    assert_equal_over(lopsided, network)


@pytest.mark.parametrize("fen", ["W:W21,22,23:B1,2", "W:W21,22,23:B1,18", "W:W29:B25"])
def test_the_last_ply_is_evaluated_and_not_called_a_draw(fen):
    """The second has a capture pending, and the third no other move."""
    compiler.load(quiesce_placed)
    position = Position.from_fen(fen, "american")
    network, worker = seeded_network(position.variant), Worker(position.variant)
    worker.use_network(network)
    worker.place(worker.layout.encode(position))
    assert quiesce_placed(worker.address, MAX_PLY) == network.evaluate(position) != 0
